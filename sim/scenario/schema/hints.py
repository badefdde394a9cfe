"""Marks on the models' types, which tell `shapes` and editors what a validator takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import AfterValidator, BeforeValidator


@dataclass(frozen=True)
class Verbatim:
    """Every character counts, as in a path or a map, so nothing is normalised out."""


@dataclass(frozen=True)
class SetKeys:
    """The keys of a table that is checked elsewhere than in the models."""

    keys: tuple[str, ...]


@dataclass(frozen=True)
class Usually:
    """Words that it takes, among other texts."""

    words: tuple[str, ...]

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> dict[str, Any]:
        return {**handler(core), "examples": list(self.words)}


@dataclass(frozen=True)
class Checked:
    validator: AfterValidator | BeforeValidator

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return self.validator.__get_pydantic_core_schema__(source, handler)


@dataclass(frozen=True)
class Words(Checked):
    """The only texts that will do. A whole number in `between` may do instead."""

    words: tuple[str, ...]
    between: tuple[int, int] | None = None

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> dict[str, Any]:
        words = {"type": "string", "enum": list(self.words)}
        if self.between is None:
            return words
        least, most = self.between
        return {"anyOf": [{"type": "integer", "minimum": least, "maximum": most}, words]}


@dataclass(frozen=True)
class Chief(Checked):
    """A table that may be written as the value of this key alone."""

    key: str

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> dict[str, Any]:
        table = handler(core)
        return {"anyOf": [dict(handler.resolve_ref_schema(table)["properties"][self.key]), table]}


@dataclass(frozen=True)
class OrList:
    """It may also be written as a list of texts. `as_table` makes a table of that."""

    as_table: Callable[[Any], Any] | None = None

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> dict[str, Any]:
        return {"anyOf": [handler(core), {"type": "array", "items": {"type": "string"}}]}


@dataclass(frozen=True)
class OneOrList:
    """A list of one may be written as its item alone."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        listed = BeforeValidator(lambda own: own if isinstance(own, list) else [own])
        return listed.__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> dict[str, Any]:
        many = handler(core)
        return {"anyOf": [many["items"], many]}
