"""What TeX does before it sees structure: it drops comments and expands the document's own commands."""

import re
from dataclasses import dataclass

from nullbound.errors import InputError

VERBATIM = ("verbatim", "Verbatim", "lstlisting", "alltt", "Soutput")
MAX_GROWTH = 20  # of the source, by expansion
MAX_DEPTH = 30

_VERBATIM = rf"\\begin\{{(?P<verbatim>{'|'.join(VERBATIM)})\}}(?P<printed>.*?)(?:\\end\{{(?P=verbatim)\}}|\Z)"
_COMMENT = re.compile(
    rf"{_VERBATIM}|(?P<kept>\\[\\%]|\\(?:url|href)\{{[^{{}}]*+\}})|%[^\n]*+(?:\n[ \t]*+(?!\n))?", re.S
)
_COMMAND = re.compile(r"\\(?:([A-Za-z]++)\*?|.)", re.S)
_DEFINITION = re.compile(
    r"\s*+\{?\\(?P<name>[A-Za-z]++)\}?\s*+"
    r"(?:\[(?P<count>[0-9])\]|(?P<places>\{(?:m ?)++\}(?=\s*+\{)|(?:#[1-9])*+))"
    r"(?:\[(?P<usual>[^\]]*+)\])?"
)
_DEFINERS = (
    *("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "def"),
    *("DeclareMathOperator", "NewDocumentCommand"),
)
_OPTION = re.compile(r"\s*+\[([^\[\]]{0,200}+)\]")
_TOKEN = re.compile(r"\s*+(\\[A-Za-z]++|\\.|\S|\Z)", re.S)
_BRACE = re.compile(r"\\.|[{}]", re.S)
# The arguments that lay out columns need not be balanced, as in >{$}c<{$}, so no parser can be shown them.
_TABULAR = re.compile(
    r"\s*+\{(?:(?P<widths>tabular[*xy]|xltabular|NiceTabular[*X])|(?:super|x|Nice)?[tT]abular|longtable\*?"
    r"|(?:long)?tabu)\}(?:\s*+to\s[^{}]*+)?"
)
# The package tabularray takes a table's caption and notes among its options.
_TABULARRAY = re.compile(r"\s*+\{(?:tall|long)?tblr\}(?:\[(?P<options>(?:[^\[\]]|\[[^\[\]]*+\])*+)\])?")
_WORDS_OF_TABLE = re.compile(r"\b(?:(?P<caption>caption)|(?:note|remark)\{[^{}]*+\})\s*=(?=\s*\{)")
_RULE_OPTION = re.compile(r"(?:\[[^\[\]]*+\])?(?:\(\w{0,2}\))?")
# What a long table repeats on each page follows its first head.
_HEAD_ENDS = ("endfirsthead", "endhead")
_REPEATED = re.compile(r"(?:(?!\\end\{).){0,5000}\\end(?:head|foot)\b", re.S)
_BARE_FILE = re.compile(r"\s++([\w./-]++)")
_FI = re.compile(r"\\(?:fi|else)\b|\Z")


@dataclass
class _Command:
    count: int
    usual: str | None  # of an optional first argument
    body: str


class Expander:
    """`printouts` collects verbatim text, for which `\\printout` is left in the source."""

    def __init__(self) -> None:
        self.printouts: list[str] = []
        self._commands: dict[str, _Command] = {}
        self._room = 0

    def source(self, text: str) -> str:
        self._room = MAX_GROWTH * len(text) + 100_000
        return self._expand(_COMMENT.sub(self._uncommented, text), 0)

    def _uncommented(self, match: re.Match[str]) -> str:
        if match["verbatim"]:
            self.printouts.append(match["printed"])
            return rf"\begin{{printout}}{len(self.printouts)}\end{{printout}}"
        return (match["kept"] or "").replace("%", r"\%") if len(match[0]) > 2 else match["kept"] or ""

    def _expand(self, text: str, depth: int) -> str:
        self._room -= len(text) + 1
        if self._room < 0 or depth > MAX_DEPTH:
            raise InputError("its own commands expand without end; supply the PDF")
        parts, at = [], 0
        while command := _COMMAND.search(text, at):
            parts.append(text[at : command.start()])
            replacement, at = self._replace(command, depth)
            parts.append(replacement)
        return "".join([*parts, text[at:]])

    def _replace(self, command: re.Match[str], depth: int) -> tuple[str, int]:
        """What stands for the command, and where the text goes on."""
        text, name, at = command.string, command[1], command.end()
        if name in _DEFINERS and (new := _DEFINITION.match(text, at)):
            body, at = argument_at(text, new.end())
            # One that uses TeX's internals, or itself, only restyles a command that is better left as it is.
            is_readable = name != "NewDocumentCommand" or new["places"]  # its other kinds of argument are not
            if is_readable and not re.search(rf"\\(?:[A-Za-z]*@|if|(?:old)?{new['name']}\b)", body):
                count = int(new["count"] or len(re.findall("[#m]", new["places"] or "")))
                self._commands[new["name"]] = _Command(count, new["usual"], body)
            return "", at
        if name in self._commands:
            body, at = _call(self._commands[name], text, command.end(1))
            return self._expand(body, depth + 1), at
        if name == "input" and (bare := _BARE_FILE.match(text, at)):
            return rf"\input{{{bare[1]}}}", bare.end()
        if name in ("tbl", "processtable"):  # publishers' commands for a caption, and then its table
            return r"\caption", at
        if name == "iffalse":
            return "", next(_FI.finditer(text, at)).end()
        if name in _HEAD_ENDS and (head := _REPEATED.match(text, at)):
            return "", head.end()
        if name == "cmidrule":
            return "", argument_at(text, next(_RULE_OPTION.finditer(text, at)).end())[1]
        if name in ("begin", "end") and (array := _TABULARRAY.match(text, at)):
            if name == "end":
                return r"\end{tabular}\end{table}", array.end()
            words = self._expand(_words_of_table(array["options"] or ""), depth + 1)
            return rf"\begin{{table}}{words}\begin{{tabular}}[c]", argument_at(text, array.end())[1]
        if name in ("begin", "end") and (tabular := _TABULAR.match(text, at)):
            at = tabular.end()
            for _ in range(0 if name == "end" else 2 if tabular["widths"] else 1):
                option = _OPTION.match(text, at)
                at = argument_at(text, option.end() if option else at)[1]
            return rf"\{name}{{tabular}}" + ("[c]" if name == "begin" else ""), at
        return command[0], at


def _words_of_table(options: str) -> str:
    return " ".join(
        (r"\caption{%s}" if key["caption"] else "%s") % argument_at(options, key.end())[0]
        for key in _WORDS_OF_TABLE.finditer(options)
    )


def _call(command: _Command, text: str, at: int) -> tuple[str, int]:
    arguments = []
    if command.usual is not None:
        option = _OPTION.match(text, at)
        arguments, at = ([option[1]], option.end()) if option else ([command.usual], at)
    while len(arguments) < command.count:
        argument, at = argument_at(text, at)
        arguments.append(argument)
    return re.sub("#([1-9])", lambda place: "".join(arguments[int(place[1]) - 1 :][:1]), command.body), at


def argument_at(text: str, at: int) -> tuple[str, int]:
    """The next token, or the contents of the next group, and where it ends."""
    token = next(_TOKEN.finditer(text, at))
    depth = 0
    for brace in _BRACE.finditer(text, token.start(1)) if token[1] == "{" else ():
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return text[token.end() : brace.start()], brace.end()
    if token[1] == "{":
        line = text[token.start(1) :][:40].partition("\n")[0]
        raise InputError(f"the brace that opens {line!r} is never closed; mend it, or supply the PDF")
    return token[1], token.end()
