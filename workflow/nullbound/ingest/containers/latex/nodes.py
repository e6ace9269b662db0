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
    **{
        "percent": "%",
        "upchi": "χ",
        "quad": "\u2003",
        "qquad": "\u2003" * 2,
        "enspace": "\u2002",
        "par": "\n\n",
    },
    **dict.fromkeys(("\\", "newline", "tabularnewline"), "\n"),
    **dict.fromkeys(("ref", "autoref", "cref", "Cref", "eqref", "pageref"), "#"),
    **dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "displaystyle", "textstyle"), ""),
    **dict.fromkeys(("rm", "it", "bf", "em", "thinspace", "xspace", "maketitle", "today"), ""),
}
# Commands by their arguments, in the library's notation. Of these the last argument is the text.
_KEPT = {
    **dict.fromkeys(("num", "mbox", "text", "textnormal", "textup", "textsf", "texttt", "bm"), "[{"),
    **dict.fromkeys(
        ("operatorname", "textsubscript", "added", "makecell", "thead", "shortstack", "mathit"), "[{"
    ),
    **dict.fromkeys(
        ("textcolor", "scalebox", "rotatebox", "parbox", "href", "hypertarget", "hyperlink"), "[{{"
    ),
    **{"resizebox": "*{{{", "multicolumn": "{{{", "multirow": "[{[{[{", "ensuremath": "{"},
}
_DROPPED = {
    **dict.fromkeys(("vspace", "phantom", "cline", "label", "includegraphics", "sout", "deleted"), "*[{"),
    **dict.fromkeys(
        ("DIFdel", "DIFdelFL", "st", "thanks", "sisetup", "hhline", "Xhline", "arrayrulecolor"), "[{"
    ),
    "specialrule": "{{{",
    **dict.fromkeys(("todo", "rowcolor", "cellcolor", "color", "bibliography", "bibliographystyle"), "*[{"),
    **dict.fromkeys(("toprule", "midrule", "bottomrule", "addlinespace"), "["),
    **dict.fromkeys(("setlength", "setcounter", "fontsize", "rule"), "[{{"),
    **dict.fromkeys(("captionsetup", "noalign", "SetCell", "SetRow", "author", "linespread"), "[{"),
}
# Of these, the text is made of their arguments in braces.
_FORMS = {
    **dict.fromkeys(("SI", "qty"), "{0} {1}"),
    **{"numrange": "{0} to {1}", "SIrange": "{0} to {1} {2}", "qtyrange": "{0} to {1} {2}"},
    "replaced": "{0}{1:.0}",  # the second is the text that was replaced
}
_RAISED = dict.fromkeys(("textsuperscript", "tnote", "sym"), "{")
_CITES = dict.fromkeys(
    ("cite", "citep", "citet", "citealp", "parencite", "textcite", "autocite", "citeA"), "*[[{"
)
_ASIDES = dict.fromkeys(("footnote", "footnotetext", "tablefootnote", "caption"), "*[{")
_OTHERS = dict.fromkeys((*LEVELS, *INCLUDES, "hspace", "abstract", "title", "date", "journal"), "*[{")
_ENVIRONMENTS = {
    **dict.fromkeys(("tabular", "tablenotes", "threeparttable", "sidewaystable", "Highlighting"), "["),
    **dict.fromkeys(("minipage", "adjustbox", "subtable", "subfigure", "multicols", "spacing"), "[{"),
}

_SYNTAX = latexwalker.get_default_latex_context_db()
_SYNTAX.add_context_category(
    "results",
    macros=[
        macrospec.MacroSpec(name, arguments)
        for name, arguments in (
            (_KEPT | _DROPPED | _RAISED | _CITES | _ASIDES | _OTHERS)
            | {name: "[" + "{" * form.count("{") for name, form in _FORMS.items()}
        ).items()
    ],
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
        if name in _SIGNS or name in _DROPPED:
            return _SIGNS.get(name, "")
        if name in _KEPT or name in _RAISED:
            return self.last_argument(node) if name in _KEPT else raised(self.last_argument(node))
        if name in _FORMS:
            texts = [self.text([each]) for each in arguments_of(node) if each.latex_verbatim()[:1] != "["]
            return _FORMS[name].format(*texts, "", "", "")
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
