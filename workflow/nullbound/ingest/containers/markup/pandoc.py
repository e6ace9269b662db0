"""What Pandoc adds to Markdown, rewritten as pipe tables and HTML."""

import re
from itertools import pairwise

_DASHES = r" {0,3}-{2,}+(?: ++-{2,}+)++ *+\n"  # a run of them marks each column
_FULL_RULE = r" {0,3}-{4,}+ *+\n"
_MULTILINE = re.compile(
    rf"(?m)^{_FULL_RULE}(?P<head>(?:.+\n){{1,9}}?)(?P<rule>{_DASHES})"
    rf"(?P<body>(?:(?!{_FULL_RULE}|{_DASHES}).*\n)++){_FULL_RULE}"
)
_SIMPLE = re.compile(
    rf"(?:\A|(?<=\n\n))(?P<head>.+\n)?(?P<rule>{_DASHES})(?P<body>(?:(?!{_DASHES}|:::).+\n)++)(?:{_DASHES})?"
)
_GRID = re.compile(r"(?m)^\+[-=:+]+\+ *\n(?:[|+].*\n)+")
# Any other text with such rules is left to the reader of printouts.
_RULED = re.compile(r"^ {0,3}(?:-{2,}+(?: ++-{2,}+)++|\+[-=:]++\+[-=:+]*+) *+$|^\| ++\|-{4,}+\|", re.M)
_MATH = re.compile(r"\$\$([^$]{1,500}+)\$\$|(?<!\\)\$(?!\s)([^$]{1,300}+)(?<![\s\\])\$(?![0-9])")
_AS_HTML = [
    (re.compile(pattern, re.M), html)
    for pattern, html in (
        (r"^:{3,}.*", ""),  # the fences of a division
        (r"""\{(?:(?:[#.][\w:.-]++|[\w-]++="[^"]*+"|-)\s?)++\}""", ""),  # attributes
        # Two hyphens are a dash, but after a negative number the second may be a minus sign.
        (r"(?<![-−–\d.])(\d*\.?\d++%?)--(?=\.?\d)", r"\1–"),
        (r"(?<=[\w%)] )--(?= )", "–"),
        (r"(?<=[=(\s])--(?=\.?\d)", "−"),
        (r"^\[\^[^\]\s]{1,40}\]:(.*+(?:\n(?!\[\^).++)*+)", r"\n<fn>\n\n\1\n\n</fn>\n"),
        (r"\[\^[^\]\s]{1,40}\]", ""),
        (r"\[(?:[^\[\]@]{0,40}\s)?-?@[^\[\]]{1,300}\]", r"<cite>\g<0></cite>"),
        (
            r"^!\[(.{1,2000})\]\([^()]*+\)$",
            r"<figure><figcaption>\n\n\1\n\n</figcaption></figure>",
        ),
        (r"(?<!\[)\^([-−\w,*†]{1,12}+)\^", r"<sup>\1</sup>"),
        (r"(?<!~)~([\w,.()]{1,16}+)~(?!~)", r"<sub>\1</sub>"),
        (r"\A {0,3}(?:Table)?: (.++(?:\n[^|\n].*+)*+)", r"<figcaption>\n\n\1\n\n</figcaption>"),
        # A line that goes on with a result must not be taken for a quotation or an item of a list.
        (r"(?<=[^=][=<])[ \t]{0,9}\n|(?:(?<=\bp)|(?<=\bp[*_]))\n(?=>)", " "),
    )
]


def rewritten(text: str) -> str:
    """The text must hold no fenced code, in which `$` and `^` are themselves."""
    text = re.sub(r"(?m)^[ \t]{1,9}$", "", text)  # a longer run of spaces is a table's empty row
    text = _GRID.sub(_grid_table, _SIMPLE.sub(_dashed_table, _MULTILINE.sub(_dashed_table, text)))
    return "".join(map(_paragraph, re.split(r"(?<=\n\n)(?=[^\n])", text)))


def _dashed_table(table: re.Match[str]) -> str:
    starts = [run.start() for run in re.finditer("-+", table["rule"])][1:]
    head, body = table["head"] or "", table["body"]
    if any(re.match(r"\S\S", line[at - 1 :]) for line in (head + body).split("\n") for at in starts):
        return table[0]  # a word lies across two columns, so the dashes do not mark them
    # In a multiline table, empty lines part the rows.
    is_multiline = table.re is _MULTILINE and "\n\n" in body
    rows = [head] * bool(head) + body.strip("\n").split("\n\n" if is_multiline else "\n")
    edges = list(pairwise([0, *starts, None]))
    return _pipe_table([[[line[a:b] for a, b in edges] for line in row.splitlines()] for row in rows])


def _grid_table(table: re.Match[str]) -> str:
    rows = [row.splitlines() for row in re.split(r"(?m)^\+.*\n", table[0]) if row]
    cells = [[line.rstrip().split("|")[1:-1] for line in row] for row in rows]
    is_even = len({len(line) for row in cells for line in row}) == 1
    # A program that draws such a box has no rules between the rows of the body.
    return _pipe_table(cells) if is_even and len(rows) > 2 and re.search(r"\+:?=", table[0]) else table[0]


def _pipe_table(rows: list[list[list[str]]]) -> str:
    """Each row is given as lines of cells."""
    texts = [
        [
            " ".join(part.strip().removesuffix("\\") for part in cell).strip()
            for cell in zip(*row, strict=True)
        ]
        for row in rows
        if row
    ]
    lines = ["|".join(re.sub(r"\\?\|", r"\|", text) for text in row) for row in texts]
    lines.insert(1, "|".join("-" * len(texts[0])))
    return "\n" + "".join(f"|{line}|\n" for line in lines) + "\n"


def _paragraph(paragraph: str) -> str:
    if _RULED.search(paragraph):
        return f"````\n{paragraph.rstrip()}\n````\n\n"
    paragraph = _MATH.sub(_math, paragraph)
    for pattern, html in _AS_HTML:
        paragraph = pattern.sub(html, paragraph)
    return paragraph


def _math(formula: re.Match[str]) -> str:
    from nullbound.ingest.containers.latex.nodes import to_text

    return to_text(f"${formula[1] or formula[2]}$").replace("*", r"\*")
