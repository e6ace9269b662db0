"""LaTeX to nodes, and nodes to plain text. Nothing is run, and no other file is opened."""

import re
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from nullbound.ingest.containers.glyphs import raised
from nullbound.ingest.containers.outline.cites import cited

Node = Any  # the library has no annotations
LEVELS = ("chapter", "section", "subsection", "subsubsection", "paragraph")
INCLUDES = ("input", "include", "subfile")
MAX_RUN = 5000

_RUN = re.compile(rf"[^\\{{}}$]{{1,{MAX_RUN}}}")
_NUMBERS_IN_A_ROW = re.compile(r"(?<=\d\})(?=\{\.?\d)")  # arguments of an unknown command must not join
_SIGNS = {
    **{"lt": "<", "gt": ">", "le": "≤", "ge": "≥", "textless": "<", "textgreater": ">", "textminus": "−"},
    **{"percent": "%", "upchi": "χ", "quad": "\u2003", "qquad": "\u2003" * 2, "enspace": "\u2002"},
    **{"par": "\n\n", "\\": "\n", "newline": "\n", "tabularnewline": "\n"},
    **dict.fromkeys(("ref", "autoref", "cref", "Cref", "eqref", "pageref"), "#"),
}
# Commands, with their arguments in the library's notation and the text that those in braces make.
_COMMANDS = [
    ("num mbox text textnormal textup textsf texttt bm mathit operatorname textsubscript", "[{", "{0}"),
    ("added makecell thead shortstack", "[{", "{0}"),
    ("ensuremath", "{", "{0}"),
    ("replaced", "[{{", "{0}"),
    ("textcolor scalebox rotatebox parbox href hypertarget hyperlink", "[{{", "{1}"),
    ("resizebox multicolumn", "*{{{", "{2}"),
    ("multirow", "[{[{[{", "{2}"),
    ("SI qty", "[{{", "{0} {1}"),
    ("numrange", "[{{", "{0} to {1}"),
    ("SIrange qtyrange", "[{{{", "{0} to {1} {2}"),
    ("left right big Big bigl bigr displaystyle textstyle rm it bf em thinspace xspace", "", ""),
    ("maketitle today", "", ""),
    ("toprule midrule bottomrule addlinespace", "[", ""),
    ("sout st deleted DIFdel DIFdelFL todo phantom label includegraphics author thanks", "*[{", ""),
    ("vspace cline hhline Xhline noalign rowcolor cellcolor color arrayrulecolor SetCell SetRow", "*[{", ""),
    ("bibliography bibliographystyle captionsetup sisetup linespread", "*[{", ""),
    ("setlength setcounter fontsize rule", "[{{", ""),
    ("specialrule", "{{{", ""),
]
_FORMS = {name: form for names, _, form in _COMMANDS for name in names.split()}
_RAISED = ("textsuperscript", "tnote", "sym")
_CITES = ("cite", "citep", "citet", "citealp", "parencite", "textcite", "autocite", "citeA")
_ASIDES = ("footnote", "footnotetext", "tablefootnote", "caption")
_ARGUMENTS = {
    **{name: arguments for names, arguments, _ in _COMMANDS for name in names.split()},
    **dict.fromkeys(_RAISED, "{"),
    **dict.fromkeys(_CITES, "*[[{"),
    **dict.fromkeys((*_ASIDES, *LEVELS, *INCLUDES, "hspace", "abstract", "title", "date", "journal"), "*[{"),
}
_ENVIRONMENTS = {
    **dict.fromkeys(("tabular", "tablenotes", "threeparttable", "sidewaystable", "Highlighting"), "["),
    **dict.fromkeys(("minipage", "adjustbox", "subtable", "subfigure", "multicols", "spacing"), "[{"),
}

_SYNTAX = latexwalker.get_default_latex_context_db()
_SYNTAX.add_context_category(
    "results",
    macros=[macrospec.MacroSpec(name, arguments) for name, arguments in _ARGUMENTS.items()],
    environments=[macrospec.EnvironmentSpec(name, arguments) for name, arguments in _ENVIRONMENTS.items()],
    specials=[macrospec.SpecialsSpec("^", macrospec.MacroStandardArgsParser("{"))],
    prepend=True,
)


def parse(source: str) -> list[Node]:
    # The library's time grows with the square of a run of plain text, so an empty group ends a long one.
    source = _RUN.sub(lambda run: run[0] + "{}" if len(run[0]) == MAX_RUN else run[0], source)
    source = _NUMBERS_IN_A_ROW.sub(" ", source)
    walker = latexwalker.LatexWalker(source, latex_context=_SYNTAX, tolerant_parsing=True)
    return list(walker.get_latex_nodes()[0])


def arguments_of(node: Node) -> list[Node]:
    return [each for each in getattr(getattr(node, "nodeargd", None), "argnlist", None) or () if each]


def required_of(node: Node) -> list[Node]:
    return [each for each in arguments_of(node) if each.latex_verbatim()[:1] not in ("[", "*")]


class Converter(latex2text.LatexNodes2Text):
    """Makes text of nodes. Footnotes, captions and included files go to `asides`, by their command."""

    def __init__(self) -> None:
        super().__init__()
        self.asides: list[tuple[str, str]] = []
        self._in_math = False

    def text(self, nodes: list[Node]) -> str:
        return str(self.nodelist_to_text(nodes))

    def last_argument(self, node: Node) -> str:
        return self.text(arguments_of(node)[-1:])

    def math_node_to_text(self, node: Node) -> str:
        outer, self._in_math = self._in_math, True
        text = self.text(node.nodelist)
        self._in_math = outer
        return text

    def environment_node_to_text(self, node: Node) -> str:
        return self.text(node.nodelist)

    def specials_node_to_text(self, node: Node) -> str:
        if node.specials_chars == "^":
            return raised(self.last_argument(node))
        return str(super().specials_node_to_text(node))

    def macro_node_to_text(self, node: Node) -> str:
        name = node.macroname
        if name in _SIGNS:
            return _SIGNS[name]
        if name in _FORMS:
            texts = [self.text([each]) for each in required_of(node) if _FORMS[name]]
            return _FORMS[name].format(*texts, "", "", "")
        if name in _RAISED:
            return raised(self.last_argument(node))
        if name in _CITES:
            return cited(f"[{self.last_argument(node)}]")
        if name in _ASIDES:
            self.asides.append((name, self.last_argument(node)))
            return ""
        if name in INCLUDES:
            self.asides.append(
                (name, "".join(each.latex_verbatim() for each in arguments_of(node)).strip("{}"))
            )
            return ""
        if name == "hspace":
            ems = re.fullmatch("([1-9])em", self.last_argument(node))
            return "\u2003" * (int(ems[1]) if ems else 1)
        if node.nodeargd is None or (self._in_math and self.latex_context.get_macro_spec(name) is None):
            return "\ufffd"  # it may stand for a sign or a digit
        try:
            return str(super().macro_node_to_text(node))
        except (AttributeError, IndexError, KeyError, TypeError, ValueError):
            return "\ufffd"  # the library fails in these ways on a command that lacks its arguments


def body_of(source: str) -> str:
    return source.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]


def to_text(source: str) -> str:
    return Converter().text(parse(source))
