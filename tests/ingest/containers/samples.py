"""Writes small documents in each format, and picks blocks out of what is read."""

import docx
from docx.shared import Pt

from ingest.containers.opening import blocks_in
from nullbound.ingest.containers.blocks import Grid, Notice, Passage


def write(folder, suffix, source):
    path = folder / f"paper.{suffix}"
    if suffix == "pdf":
        from weasyprint import HTML

        HTML(string=source).write_pdf(path)
    elif suffix == "docx":
        source.save(path)
    else:
        path.write_text(source, encoding="utf-8")
    return path


def read(folder, suffix, source):
    return blocks_in(write(folder, suffix, source))


def passages(blocks):
    return [block for block in blocks if isinstance(block, Passage)]


def texts(blocks):
    return [block.text for block in passages(blocks)]


def grids(blocks):
    return [block for block in blocks if isinstance(block, Grid)]


def reasons(blocks):
    return [block.reason for block in blocks if isinstance(block, Notice)]


def cells(grid):
    return [[cell.text for cell in row] for row in grid.rows]


def holding(blocks, words):
    (found,) = [block for block in passages(blocks) if words in block.text]
    return found


# A table is given as rows of (text, columns, rows, indent), without the cells that a merged one covers.


def html_table(rows):
    def cell(text, columns, down, indent):
        text = text.replace("&", "&amp;").replace("<", "&lt;")
        return f'<td colspan="{columns}" rowspan="{down}">{"&#8195;" * indent}{text}</td>'

    return "".join(f"<tr>{''.join(cell(*each) for each in row)}</tr>" for row in rows)


def places(rows):
    """Each cell with its row and column."""
    covered = set()
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            while (y, x) in covered:
                x += 1
            covered |= {(y + down, x + across) for down in range(cell[2]) for across in range(cell[1])}
            yield y, x, cell


def width(rows):
    return sum(cell[1] for cell in rows[0])


def as_html(rows, caption, note):
    table = f"<table><caption>Table 1. {caption}</caption>{html_table(rows)}</table>"
    return f"<h2>Results</h2>{table}<p>{note}</p>"


def as_jats(rows, caption, note):
    return (
        "<article><body><sec><title>Results</title><table-wrap><label>Table 1</label>"
        f"<caption><p>{caption}</p></caption><table>{html_table(rows)}</table>"
        f"<table-wrap-foot><p>{note}</p></table-wrap-foot></table-wrap></sec></body></article>"
    )


def as_markdown(rows, caption, note):
    lines = ["| " + " | ".join("  " * indent + text for text, _, _, indent in row) + " |" for row in rows]
    return "\n".join(
        ["# Results", f"Table 1. {caption}\n", lines[0], "|-" * width(rows) + "|", *lines[1:], "", note]
    )


def as_latex(rows, caption, note):
    laid = [[""] * width(rows) for _ in rows]
    for y, x, (text, columns, down, indent) in places(rows):
        text = r"\quad " * indent + text.replace("%", r"\%").replace("&", r"\&").replace("<", "$<$")
        text = rf"\multirow{{{down}}}{{*}}{{{text}}}" if down > 1 else text
        text = rf"\multicolumn{{{columns}}}{{c}}{{{text}}}" if columns > 1 else text
        laid[y][x : x + columns] = [text] + [None] * (columns - 1)
    body = "".join(" & ".join(cell for cell in row if cell is not None) + " \\\\\n" for row in laid)
    return (
        rf"\section{{Results}}\begin{{table}}[ht]\centering\caption{{{caption}}}\label{{t}}"
        rf"\resizebox{{\textwidth}}{{!}}{{\begin{{tabular}}{{@{{}}l*{{9}}{{>{{$}}c<{{$}}}}}}\toprule {body}"
        rf"\bottomrule\end{{tabular}}}} {note}\end{{table}}"
    )


def as_word(rows, caption, note):
    document = docx.Document()
    document.add_heading("Results")
    document.add_paragraph(f"Table 1. {caption}")
    table = document.add_table(len(rows), width(rows))
    for y, x, (text, columns, down, indent) in places(rows):
        cell = table.cell(y, x).merge(table.cell(y + down - 1, x + columns - 1))
        cell.text = text
        cell.paragraphs[0].paragraph_format.left_indent = Pt(9 * indent)
    document.add_paragraph(note)
    return document


WRITERS = {"html": as_html, "xml": as_jats, "md": as_markdown, "tex": as_latex, "docx": as_word}
