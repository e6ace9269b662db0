"""Markdown, with pipe tables and Pandoc's mathematics, scripts, footnotes, captions and front matter."""

import re
from itertools import pairwise
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from nullbound.ingest.containers.blocks import Block, Citation, year_in
from nullbound.ingest.containers.markup import pandoc
from nullbound.ingest.containers.markup.html import add_html
from nullbound.ingest.containers.outline import Outline, clean

_FRONT_MATTER = re.compile(r"---\n(\w[\w-]*+:.{0,20000}?)\n(?:---|\.\.\.)\n", re.S)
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
    """Rewrite what CommonMark lacks, but not within code."""
    lines, parts, at = [f"{line}\n" for line in text.split("\n")], [], 0
    with parser.reset_rules():
        parser.disable("inline")
        code = [token.map for token in parser.parse(text) if token.type == "fence" and token.map]
    for start, end in [*code, (len(lines), len(lines))]:
        parts += [pandoc.rewritten("".join(lines[at:start])), *lines[start:end]]
        at = end
    return "".join(parts)


def _keep_indents(tokens: list[Token], lines: list[str]) -> None:
    """The parser trims cells, so give each row's label the padding that was typed before it."""
    for row, cell in pairwise(tokens):
        if row.type == "tr_open" and row.map and cell.attrGet("style") in (None, "text-align:left"):
            lead = re.match(r"\s*+\| ?(\s*+)", lines[row.map[0]])
            if lead and lead[1] and cell.type == "td_open":
                cell.attrSet("style", f"padding-left:{len(lead[1])}em")
