"""Markdown, with pipe tables and Pandoc's mathematics, scripts, footnotes, captions and front matter."""

import re
from itertools import pairwise
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from nullbound.ingest.containers.blocks import Block, Citation, year_in
from nullbound.ingest.containers.markup.html import add_html
from nullbound.ingest.containers.outline import Outline, clean

_FRONT_MATTER = re.compile(r"---\n(\w[\w-]*+:.{0,20000}?)\n(?:---|\.\.\.)\n", re.S)
_MATH = re.compile(r"\$\$([^$]{1,500}+)\$\$|(?<!\\)\$(?!\s)([^$]{1,300}+)(?<![\s\\])\$(?![0-9])")
# Pandoc's simple and grid tables line their columns up, as a printout does.
_RULED = re.compile(r"^ {0,3}(?:-{2,}+(?: ++-{2,}+)++|\+[-=:]++\+[-=:+]*+) *+$|^\| ++\|-{4,}+\|", re.M)
_PANDOC = [
    (re.compile(pattern, re.M), html)
    for pattern, html in (
        (r"^\[\^[^\]\s]{1,40}\]:(.*+(?:\n(?!\[\^).++)*+)", r"\n<fn>\n\n\1\n\n</fn>\n"),
        (r"\[\^[^\]\s]{1,40}\]", ""),
        (r"\[(?:[^\[\]@]{0,40}\s)?-?@[^\[\]]{1,300}\]", r"<cite>\g<0></cite>"),
        (
            r"^!\[(.{1,2000})\]\([^()]*+\)(?:\{.*\})?$",
            r"<figure><figcaption>\n\n\1\n\n</figcaption></figure>",
        ),
        (r"(?<!\[)\^([-−\w,*†]{1,12}+)\^", r"<sup>\1</sup>"),
        (r"(?<!~)~([\w,.()]{1,16}+)~(?!~)", r"<sub>\1</sub>"),
        (r"\A(?:Table)?: (.++(?:\n[^|\n].*+)*+)", r"<figcaption>\n\n\1\n\n</figcaption>"),
        # A line that goes on with a result must not be taken for a quotation or an item of a list.
        (r"(?<=[^=][=<])[ \t]{0,9}\n|(?:(?<=\bp)|(?<=\bp[*_]))\n(?=>)", " "),
    )
]
MAX_NESTING = 100_000  # the parser drops what lies deeper, so Python's own limit must come first


def read(path: Path, encoding: str) -> list[Block]:
    outline = Outline()
    text = _without_front_matter(path.read_text(encoding), outline)
    # A link's definition would swallow a line such as "[1]: p=.03".
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).disable("reference")
    parser.enable(["table", "strikethrough"])
    text = _with_pandoc_as_html(text, parser)
    tokens = parser.parse(text)
    _keep_indents(tokens, text.split("\n"))
    add_html(parser.renderer.render(tokens, parser.options, {}), outline)
    return outline.finish()


def _without_front_matter(text: str, outline: Outline) -> str:
    if (front := _FRONT_MATTER.match(text)) is None:
        return text
    try:
        fields = yaml.load(front[1], yaml.BaseLoader)
    except yaml.YAMLError:
        return text
    if not isinstance(fields, dict):
        return text
    given = {key: clean(value) for key, value in fields.items() if isinstance(value, str)}
    outline.citation = Citation(given.get("title"), year_in(given.get("year") or given.get("date")))
    outline.citation.journal = given.get("journal")
    abstract = f"<abstract>\n\n{given['abstract']}\n\n</abstract>\n\n" if "abstract" in given else ""
    return abstract + text[front.end() :]


def _with_pandoc_as_html(text: str, parser: MarkdownIt) -> str:
    """Rewrite what CommonMark lacks, but not within code, where `$` and `^` are themselves."""
    lines, parts, at = [f"{line}\n" for line in text.split("\n")], [], 0
    with parser.reset_rules():
        parser.disable("inline")
        code = [token.map for token in parser.parse(text) if token.type == "fence" and token.map]
    for start, end in [*code, (len(lines), len(lines))]:
        parts += [
            *map(_rewritten, re.split(r"(?<=\n\n)(?=[^\n])", "".join(lines[at:start]))),
            *lines[start:end],
        ]
        at = end
    return "".join(parts)


def _rewritten(paragraph: str) -> str:
    if _RULED.search(paragraph):
        return f"````\n{paragraph.rstrip()}\n````\n\n"
    paragraph = _MATH.sub(_math, paragraph)
    for pattern, html in _PANDOC:
        paragraph = pattern.sub(html, paragraph)
    return paragraph


def _math(formula: re.Match[str]) -> str:
    from nullbound.ingest.containers.latex.nodes import to_text

    return to_text(f"${formula[1] or formula[2]}$").replace("*", r"\*")


def _keep_indents(tokens: list[Token], lines: list[str]) -> None:
    """The parser trims cells, so give each row's label the padding that was typed before it."""
    for row, cell in pairwise(tokens):
        if row.type == "tr_open" and row.map and cell.attrGet("style") in (None, "text-align:left"):
            lead = re.match(r"\s*+\| ?(\s*+)", lines[row.map[0]])
            if lead and lead[1] and cell.type == "td_open":
                cell.attrSet("style", f"padding-left:{len(lead[1])}em")
