"""Which way each condition in the templates has gone. Coverage tools do not see into Jinja."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

from jinja2 import nodes

from nullbound.documents import html


@dataclass
class Branches:
    """A branch is a template's name, a condition's line and place on it, and whether it holds."""

    possible: set = field(default_factory=set)
    worded: set = field(default_factory=set)  # those that print or do something
    taken: set = field(default_factory=set)

    def watch(self, tree, name):
        for at, node in enumerate(list(tree.find_all((nodes.If, nodes.CondExpr)))):
            place = name, node.test.lineno, at
            otherwise = node.else_ and not node.elif_ if isinstance(node, nodes.If) else node.expr2
            self.possible |= {(*place, True), (*place, False)}
            self.worded |= {(*place, True), (*place, not otherwise)}
            node.test = nodes.Filter(
                node.test, "noted", [nodes.Const(place)], [], None, None, lineno=place[1]
            )
        return tree

    def note(self, value, place):
        self.taken.add((*place, bool(value)))
        return value


@contextmanager
def watching():
    """Our own templates are compiled afresh, with every condition passed through `Branches.note`."""
    branches, usual = Branches(), html._environment
    watched = usual.__wrapped__(None, "")
    watched.bytecode_cache, watched.optimized, watched.filters["noted"] = None, False, branches.note
    parse = watched._parse
    watched._parse = lambda source, name, path: branches.watch(
        parse(source, name, path), name
    ).set_environment(watched)
    with patch.object(html, "_environment", lambda own, version: usual(own, version) if own else watched):
        yield branches
