"""The keys of [abilities], and a sheet's list of those that it has."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationInfo,
    model_serializer,
    model_validator,
)

from sim import content, limits
from sim.engine.combat.contests import MANOEUVRES
from sim.errors import InputError, quoted, suggest
from sim.notation.text import fold, plain
from sim.scenario.schema.effects import ActionSpec, Modifiers
from sim.scenario.schema.hints import OrList
from sim.scenario.schema.spelling import as_whole
from sim.scenario.schema.values import ConditionName, Name, Text, one_of, refuse_first

PARAMETER = re.compile(r"\$([A-Za-z_]\w*)")
# A figure that is given with no name is for the first parameter.
FIRST = "value"
Parameters = dict[str, Any]
Kind = Literal[
    "rule", "condition", "feat", "trait", "rider", "attack", "opening", "power", "class", "effect"
]
ActionKind = Literal["free", "swift", "move", "standard", "full_round"]


def with_parameters(value: Any, parameters: Parameters) -> Any:
    """With each "$name" filled in. Where that is a whole value, it keeps its type."""
    if isinstance(value, dict):
        return {key: with_parameters(own, parameters) for key, own in value.items()}
    if isinstance(value, list):
        return [with_parameters(own, parameters) for own in value]
    if not isinstance(value, str):
        return value
    for name in PARAMETER.findall(value):
        if name not in parameters:
            cure = suggest(name, parameters, f"Give it parameters = {{ {name} = ... }}.")
            raise InputError(f"there is no parameter {quoted(name)}. {cure}")
    if whole := PARAMETER.fullmatch(value):
        return parameters[whole[1]]
    return PARAMETER.sub(lambda match: str(parameters[match[1]])[: limits.NAME_LENGTH], value)


class AbilitySpec(ActionSpec):
    """With `segments` it is an action, with `on` it answers an event, and else it is just held."""

    segments: Annotated[int, Field(ge=0, le=limits.SEGMENTS)] = 0
    # In the place of segments: the row of the action table that times it.
    takes: Literal["extraordinary", "spell_like", "supernatural", "turning"] | None = None
    about: Text = ""
    everyone: bool = False
    parameters: dict[Name, int | Text] = {}
    kind: Kind = "rule"
    safe: list[Annotated[str, one_of("a manoeuvre", MANOEUVRES)]] = []
    in_rounds: dict[
        Annotated[str, one_of("an action", tuple(content.table("actions")))], ActionKind
    ] = {}
    needs: Literal["mount", "melee", "pair", "weapon"] | None = None
    sheet_key: Literal["poison", "rend", "constrict", "sneak_attack"] | None = None
    told_as: Text = ""
    counted_as: Text = ""
    implies: list[ConditionName] = []
    replaces: list[ConditionName] = []
    worsens_to: ConditionName | None = None
    # As written, before its parameters were filled in.
    _written: dict[str, Any] = PrivateAttr(default_factory=dict)

    @model_validator(mode="wrap")
    @classmethod
    def fill_in(cls, written: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(written, dict):
            return validate(written)
        parameters = written.get("parameters")
        kept = {key: written[key] for key in ("parameters", "told_as") if key in written}
        others = {key: own for key, own in written.items() if key not in kept}
        filled = with_parameters(others, parameters if isinstance(parameters, dict) else {})
        spec = validate({**filled, **kept})
        spec._written = written
        return spec

    @model_serializer
    def as_written(self) -> dict[str, Any]:
        return self._written

    def given(self, figures: Parameters) -> dict[str, Any]:
        """Its keys, with a sheet's figures for its parameters."""
        parameters = dict(self.parameters)
        for typed, value in figures.items():
            name = next(iter(parameters), FIRST) if typed == FIRST else typed
            name = typed if typed in parameters else name
            if name not in parameters:
                cure = suggest(name, parameters) if parameters else "It has none: remove that."
                raise InputError(f"it has no parameter {quoted(name)}. {cure}")
            parameters[name] = value
        return {**self._written, "parameters": parameters}

    @property
    def is_used(self) -> bool:
        return "segments" in self.model_fields_set or self.takes is not None

    @property
    def is_held_only(self) -> bool:
        return not self.on and not self.is_used

    @property
    def lasts(self) -> bool:
        return not self.is_held_only and super().lasts

    @property
    def does_something(self) -> bool:
        return super().does_something or self.kind == "condition" or self.is_held_only

    def check_own_keys(self) -> None:
        super().check_own_keys()
        steps = self.do or self.blows or self.conditions or self.summons
        amounts = self.damage is not None or self.healing is not None
        held = self.gives or self.safe or self.modifiers != Modifiers()
        refuse_first(
            (self.on and self.is_used, "it has both `on` and `segments`. Make it two abilities."),
            (
                self.is_held_only and (steps or amounts or self.limit),
                "nothing sets it off. Give it `on`, for an event, or `segments`, for an action.",
            ),
            (
                self.is_held_only and not held and self.kind != "condition",
                "it does nothing. Give it `modify`, or `on` and `do`.",
            ),
            (
                self.kind != "condition" and (self.implies or self.replaces or self.worsens_to),
                "implies, replaces and worsens_to are for the shipped conditions. Remove them.",
            ),
        )

    def check_details(self) -> None:
        if self.kind != "condition":
            super().check_details()


def figures_in(text: str) -> Parameters:
    """From "1d4+1 rounds, DC 13": each part is a figure, with its name before it or after."""
    figures: Parameters = {}
    for part in filter(None, map(str.strip, text.split(","))):
        words = part.replace("=", " ").replace(":", " ").split()
        name = FIRST
        if len(words) > 1:
            name = words.pop(0 if words[0].isidentifier() else -1).lower()
        figures[name] = as_whole(" ".join(words))
    return figures


def by_name(abilities: Any) -> Any:
    """From a list such as ["riposte", "paralysis (1d4+1 rounds, DC 13)"], or one such text."""
    abilities = [abilities] if isinstance(abilities, str) else abilities
    if not isinstance(abilities, list) or not all(isinstance(own, str) for own in abilities):
        return abilities
    named: dict[str, Any] = {}
    for text in abilities:
        match = re.fullmatch(r"(.+?) ?\((.*)\)", plain(text))
        named[match[1] if match else text] = figures_in(match[2]) if match else True
    return named


def check_defined(name: str, info: ValidationInfo) -> str:
    known = (info.context or {}).get("ability")
    if known is not None and fold(name) not in known:
        cure = suggest(name, known, "Define it under [abilities.NAME].")
        raise InputError(f"there is no ability {quoted(name)}. {cure}")
    return name


def check_holding(value: Any) -> Any:
    figures = isinstance(value, dict) and all(type(own) in (int, str) for own in value.values())
    if not figures and not isinstance(value, bool):
        raise InputError(
            f"{quoted(value)} will not do. Write true, false, or its figures, as in {{ dc = 13 }}."
        )
    return value


HeldAbilities = Annotated[
    dict[
        Annotated[Name, AfterValidator(check_defined)],
        Annotated[bool | dict[str, int | str], BeforeValidator(check_holding)],
    ],
    Field(max_length=limits.ABILITIES),
    BeforeValidator(by_name),
    OrList(by_name),
]
