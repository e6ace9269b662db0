"""Settings: the defaults, then a study's own file, then overrides; each checked against the schema."""

import difflib
import math
import os
import re
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from nullbound.errors import InputError
from nullbound.ingest.containers.encoding import decode
from nullbound.notation import parse_model, parse_number, parse_rope
from nullbound.resources import DEFAULTS, load_yaml, schema

Layer = dict[str, Any]

STUDY_FILE = "study.yaml"
WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
NOTHING = ("", "~", "null")
MOST_BYTES = 1_000_000
UNPRINTABLE = re.compile("[\x00\ud800-\udfff]")
# These choose the files, whose checksums then speak for them.
SELECTION = ("files", "follow_links")
PRESENTATION = (
    "paper",
    "group_by",
    "reports",
    "rationale",
    "title",
    "description",
    "supplement",
    "authors",
    "affiliations",
    "anonymous",
    "style",
    "templates",
)


@dataclass(frozen=True)
class Settings:
    prior_null: float
    gamma: float
    bound_at: float | str
    threshold: float
    alpha: float
    model: str | None
    rope: str | None
    assumed_effect: float | None
    pool: bool
    family_size: int | None
    columns: dict[str, str | None]
    test: str | None
    alternative: str | None
    decimal: str | None
    encoding: str | None
    files: list[str]
    follow_links: bool
    paper: str | None
    group_by: list[str]
    reports: str
    rationale: str | None
    title: str | None
    description: str | None
    supplement: bool
    authors: list[str]
    affiliations: list[str]
    anonymous: bool
    style: str
    templates: str | None

    def analysis(self) -> Layer:
        """The settings that can change a number."""
        return {key: value for key, value in vars(self).items() if key not in PRESENTATION + SELECTION}


def combine(*layers: Layer) -> Settings:
    """Checked layers on top of the defaults; the later wins."""
    merged: Layer = {}
    for layer in (_defaults(), *layers):
        merged |= layer | {"columns": merged.get("columns", {}) | layer.get("columns", {})}
    return Settings(**{key: value for key, value in merged.items() if key not in ("studies", "out")})


@cache
def _defaults() -> Layer:
    return check(load_yaml(DEFAULTS), "config/config.yaml", DEFAULTS.parent)


def real_path(path: Path) -> Path:
    """With every link followed. Unlike `Path.resolve`, it bears a loop of links."""
    return Path(os.path.realpath(path))


class _RepeatedKeyError(yaml.MarkedYAMLError):
    pass


class _TextLoader(yaml.BaseLoader):
    """Every value is read as text, so `title: 2024` and `gamma: 5e-3` are what they look like."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping, seen = super().construct_mapping(node, deep), set()
        for key, _ in node.value:
            if key.value in seen:
                raise _RepeatedKeyError(problem=key.value, problem_mark=key.start_mark)
            seen.add(key.value)
        return mapping


def read_layer(path: Path) -> Layer:
    try:
        if path.exists() and (not path.is_file() or path.stat().st_size > MOST_BYTES):
            raise InputError("it is not a small text file, as a file of settings must be")
        content = yaml.load(decode(path.read_bytes()), _TextLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path.name}, line {mark.line + 1}" if mark else path.name
        raise InputError(f"{where}: {_yaml_fault(error)}") from None
    except (ValueError, OverflowError) as error:  # also an escape such as "\UFFFFFFFF"
        why = error if isinstance(error, InputError) else "it holds an escape that is no character; remove it"
        raise InputError(f"{path.name}: {why}") from None
    except RecursionError:
        raise InputError(
            f"{path.name}: it is nested too deeply; write one `key: value` on each line"
        ) from None
    except OSError as error:
        raise InputError(f"{path.name}: cannot be read ({error.strerror})") from None
    if not isinstance(content or {}, dict):
        raise InputError(f"{path.name}: expected lines of the form `key: value`")
    return check(content or {}, path.name, path.parent)


def _yaml_fault(error: yaml.YAMLError) -> str:
    if isinstance(error, _RepeatedKeyError):
        return f"`{error.problem}` is set twice; keep one of the two"
    if isinstance(error, yaml.reader.ReaderError):
        return f"character {error.position + 1:,} is a control character; remove it, and save as UTF-8 text"
    return "this is not valid YAML; indent with spaces, and quote text that holds a colon"


def parse_assignments(assignments: Iterable[str]) -> Layer:
    """`KEY=VALUE` arguments."""
    given: Layer = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set {assignment}: expected KEY=VALUE, such as gamma=0.05")
        given[key.strip()] = value.strip()
    return check(given, "--set", Path.cwd())


def check(given: Mapping[str, Any], source: str, folder: Path) -> Layer:
    """One source's settings, typed and validated. Paths in it are relative to `folder`."""
    layer: Layer = {}
    for key, value in _flattened(given):
        typed = _validated(key, value, source)
        repeated = layer.get(key, {}).keys() & typed if key == "columns" else layer.keys() & {key}
        if repeated - {"supplement"}:
            raise InputError(f"{source}: `{min(repeated)}` is set twice; keep one of the two")
        layer[key] = layer.get(key, {}) | typed if key == "columns" else typed

    if isinstance(layer.get("rope"), list):
        layer["rope"] = f"[{', '.join(map(str, layer['rope']))}]"
    for key, parse in (("model", parse_model), ("rope", parse_rope), ("encoding", _check_encoding)):
        try:
            _ = layer.get(key) and parse(layer[key])
        except InputError as error:
            raise InputError(f"{source}: `{key}` is {layer[key]!r}, which {error}") from None
    if layer.get("columns"):
        _check_columns(layer["columns"], source)
    if layer.get("templates"):
        layer["templates"] = str(real_path(folder / layer["templates"]))
    if layer.get("style", "").lower().endswith((".yaml", ".yml")):
        layer["style"] = str(real_path(folder / layer["style"]))
    return layer


def _validated(key: str, value: Any, source: str) -> Any:
    from jsonschema import Draft202012Validator

    properties = schema("settings.schema")["properties"]
    if key not in properties:
        raise InputError(f"{source}: there is no setting `{key[:80]}`{_suggestion(key[:80], properties)}")
    items = [*value, *value.values()] if isinstance(value, Mapping) else value
    items = items if isinstance(items, list | tuple) else [items]
    nested = any(isinstance(item, Mapping | list | tuple) for item in items)
    typed = None if nested else _typed(value, properties[key]["type"])
    if nested or not Draft202012Validator(properties[key]).is_valid(typed):
        shown = reprlib.repr(value) if nested else repr(value)
        raise InputError(f"{source}: `{key}` is {shown[:200]}, but must be {properties[key]['description']}")
    if key not in ("studies", "out") and any(UNPRINTABLE.search(str(item)) for item in items):
        raise InputError(f"{source}: `{key}` holds a NUL or half of a character; type its value again")
    return typed


def _check_columns(names: Iterable[str], source: str) -> None:
    from nullbound.results.record import input_columns  # slow to import, and seldom needed

    known = [*input_columns(), *schema("column_names")["names"]]
    for name in names:
        if name not in known:
            raise InputError(
                f"{source}: `columns` maps `{name}`, "
                f"which is not one of our columns{_suggestion(name, known)}"
            )


def _check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise InputError("is not a known text encoding, such as utf-8, cp1250 or shift_jis") from None


def _flattened(given: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    """Undo the two nested spellings: `columns.p`, and settings written under `supplement`."""
    for name, value in given.items():
        key, _, inner = str(name).partition(".")
        if inner:
            value = {inner: value}
        if key == "supplement" and (isinstance(value, Mapping) or value in (None, "")):
            yield key, True
            yield from ((str(inner), each) for inner, each in (value or {}).items())
        else:
            yield key, value


def _typed(value: Any, types: str | list[str]) -> Any:
    if isinstance(value, Mapping):
        return {key: None if inner is None or inner in NOTHING else inner for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(value)
    text = "" if value is None else str(value).strip()
    if text.lower() in NOTHING:
        return {} if "object" in types else [] if types == "array" else None
    if "boolean" in types:
        return WORDS.get(text.lower(), value)
    if "integer" in types:
        text = text.replace(",", "")
    if "number" in types or "integer" in types:
        with suppress(ValueError):
            if math.isfinite(number := parse_number(text)):
                return int(number) if "integer" in types and number.is_integer() else number
    return [part.strip() for part in text.split(";")] if types == "array" else text


def _suggestion(name: str, known: Iterable[str]) -> str:
    return f"; did you mean `{difflib.get_close_matches(name.lower(), list(known), 1, 0)[0]}`?"
