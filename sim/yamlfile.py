"""Reading YAML into plain dicts, lists, text and numbers, and writing what reads back the same.

The values are built straight from the parser's events. That is several times as fast as PyYAML's
own composer, which also recurses in C and so can crash on deep nesting.

Unquoted words are read as YAML 1.2 reads them. Under PyYAML's YAML 1.1, the name `No` would be
false, `010` would be 8 and `1:30` would be 90.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sim import limits
from sim.errors import InputError, quoted

WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}(\.[0-9]{0,30})?|(\.[0-9]{1,30}))([eE][-+]?[0-9]{1,2})?")
MERGE = "<<"
TAGS = ("str", "int", "float", "bool", "null", "timestamp")


def load_yaml(text: str) -> Any:
    """The one document in the text, or None. Keys are always text, and tags make no objects."""
    import yaml

    parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        return Builder().build(iter(parser(text).get_event, None))
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        fault = getattr(error, "problem", None) or "a character that it does not allow"
        number = mark.line + 1 if mark else line_of(text)
        tabbed = "".join(text.split("\n")[number - 1 : number]).lstrip(" ").startswith("\t")
        cure = (
            "Indent with spaces, not tabs." if tabbed else "Check the indentation and the quotes."
        )
        raise InputError(f"this is not valid YAML ({fault}). {cure}", f"line {number}") from None


def dump_yaml(value: object) -> str:
    """With quotes round any text that `load_yaml` would take for a number, such as "09"."""
    import yaml

    class Dumper(yaml.SafeDumper):
        pass

    def text(dumper: Dumper, own: str) -> yaml.Node:
        style = None if unquoted(own) == own else "'"
        return dumper.represent_scalar("tag:yaml.org,2002:str", own, style)

    Dumper.add_representer(str, text)
    return yaml.dump(value, Dumper=Dumper, sort_keys=False, allow_unicode=True)


def line_of(text: str) -> int:
    """The line of the first character that YAML forbids, for which its error gives no line."""
    import yaml

    forbidden = yaml.reader.Reader.NON_PRINTABLE.search(text)
    return text.count("\n", 0, forbidden.start() if forbidden else 0) + 1


def unquoted(text: str) -> object:
    if len(text) <= 5 and text.lower() in WORDS:
        return WORDS[text.lower()]
    if number := NUMBER.fullmatch(text):
        return float(text) if number.lastindex else int(text)
    return text


@dataclass(slots=True)
class Open:
    """A list or a table whose end has not been reached."""

    value: Any
    anchor: str | None = None
    weight_before: int = 0
    key: str | None = None
    merged: dict[str, Any] = field(default_factory=dict)

    def add(self, value: object) -> None:
        if type(self.value) is list:
            self.value.append(value)
        elif self.key is None:
            raise InputError("a key must be plain text. Put it in quotes.")
        elif self.key == MERGE:
            self.merge(value)
        else:
            self.value[self.key] = value
        self.key = None

    def merge(self, value: object) -> None:
        for table in value if isinstance(value, list) else [value]:
            if not isinstance(table, dict):
                raise InputError("<< takes a table. Write it as <<: *name.")
            for key, inner in table.items():
                self.merged.setdefault(key, inner)


class Builder:
    """Weighs what it builds, since a few aliases can stand for more than memory holds."""

    def __init__(self) -> None:
        self.stack = [Open([])]
        self.anchors: dict[str, tuple[object, int]] = {}
        self.weight = 0
        self.repeated = 0

    def build(self, events: Iterable[Any]) -> Any:
        steps = {
            "ScalarEvent": self.scalar,
            "AliasEvent": self.alias,
            "MappingStartEvent": lambda event: self.begin({}, event),
            "SequenceStartEvent": lambda event: self.begin([], event),
            "MappingEndEvent": self.end,
            "SequenceEndEvent": self.end,
        }
        for event in events:
            try:
                if step := steps.get(type(event).__name__):
                    step(event)
            except InputError as error:
                raise InputError(error.problem, f"line {event.start_mark.line + 1}") from None
        documents = [document for document in self.stack[0].value if document is not None]
        if len(documents) > 1:
            raise InputError("this holds several YAML documents. Remove the --- between them.")
        return documents[0] if documents else None

    def scalar(self, event: Any) -> None:
        top, value = self.stack[-1], event.value
        if event.tag and event.tag.rpartition(":")[2] not in TAGS:
            raise InputError(f"the tag {quoted(event.tag)} is not read. Put the text in quotes.")
        weight = 1 + len(value)
        self.weight += weight
        if top.key is None and type(top.value) is dict:
            if value in top.value:
                raise InputError(f"the key {quoted(value)} is given twice. Keep one.")
            top.key = value
        else:
            if not event.style and not (event.tag or "").endswith(":str"):
                value = unquoted(value)
            top.add(value)
        if event.anchor:
            self.anchors[event.anchor] = value, weight

    def alias(self, event: Any) -> None:
        if event.anchor not in self.anchors:
            raise InputError(
                f"{quoted('*' + event.anchor)} names nothing that ends above it. Mark the value "
                "to repeat with &, or put this text in quotes."
            )
        value, weight = self.anchors[event.anchor]
        self.weight += weight
        self.repeated += weight
        if self.repeated > limits.REPEATED:
            raise InputError(
                f"the aliases repeat more than the limit of {limits.REPEATED:,} characters. "
                "Use fewer aliases."
            )
        self.stack[-1].add(self.copy(value, len(self.stack)))

    def copy(self, value: object, depth: int) -> object:
        """A copy, so that changing one use of an anchor leaves the others."""
        check_depth(depth)
        if isinstance(value, dict):
            return {key: self.copy(inner, depth + 1) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.copy(inner, depth + 1) for inner in value]
        return value

    def begin(self, value: object, event: Any) -> None:
        check_depth(len(self.stack))
        self.stack.append(Open(value, event.anchor, self.weight))
        self.weight += 1

    def end(self, event: Any) -> None:
        done = self.stack.pop()
        value = done.merged | done.value if done.merged else done.value
        if done.anchor:
            self.anchors[done.anchor] = value, self.weight - done.weight_before
        self.stack[-1].add(value)


def check_depth(depth: int) -> None:
    if depth > limits.NESTING:
        raise InputError(
            f"lists and tables are nested past the limit of {limits.NESTING} levels. Flatten them."
        )
