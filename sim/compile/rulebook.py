"""A scenario's abilities by name, its own over the shipped ones; and its conditions."""

from functools import cache, lru_cache
from typing import Any

from pydantic import ValidationError

from sim import content
from sim.compile.modifiers import flags_mask, modifiers_of, recurring_of
from sim.engine.core.stats import STATS
from sim.engine.state.effects import ConditionRule, ConditionTable
from sim.errors import InputError, located
from sim.notation.readings import Known
from sim.notation.text import fold
from sim.notation.wards import CONDITIONS, conditions_mask
from sim.scenario.rulesets import ruleset_named
from sim.scenario.schema.abilities import AbilitySpec, Parameters
from sim.scenario.schema.scenario import ScenarioSpec
from sim.scenario.schema.steps import lasting_problem
from sim.scenario.validation_errors import input_error_from
from sim.scenario.vocabulary import DEFINING, shipped_abilities, words_in


@cache
def shipped_ability(name: str) -> AbilitySpec:
    return AbilitySpec.model_validate(shipped_abilities()[name])


@cache
def shipped_names() -> dict[str, str]:
    return {fold(name): name for name in content.abilities()}


@lru_cache(maxsize=1024)
def shipped_with(name: str, figures: tuple[tuple[str, Any], ...]) -> AbilitySpec:
    return AbilitySpec.model_validate(shipped_ability(name).given(dict(figures)))


class Rulebook:
    """Abilities go by their folded names."""

    def __init__(self, scenario: ScenarioSpec, left_out: tuple[str, ...]) -> None:
        """`left_out` are the stats that Pathfinder's conditions do not change in its ruleset."""
        self.ruleset = ruleset_named(scenario.ruleset)
        self.own = {fold(name): spec for name, spec in scenario.abilities.items()}
        self.spellings = {**shipped_names(), **{fold(name): name for name in scenario.abilities}}
        self.known = known_words(scenario)
        self.left_out = left_out
        changed = {name: spec for name, spec in self.own.items() if name in CONDITIONS}
        self.conditions = self.table_with(changed) if changed else usual_table(self.left_out)

    def __contains__(self, name: str) -> bool:
        return name in self.spellings

    def __getitem__(self, name: str) -> AbilitySpec:
        return self.own.get(name) or shipped_ability(name)

    def place(self, name: str) -> str:
        return f"abilities.{self.spellings[name]}"

    def given(self, name: str, figures: Parameters) -> AbilitySpec:
        """With a sheet's figures for its parameters."""
        if not figures:
            return self[name]
        try:
            if name not in self.own:
                return shipped_with(name, tuple(figures.items()))
            return AbilitySpec.model_validate(self[name].given(figures), context=self.known)
        except ValidationError as error:
            fault = input_error_from(error, self.ruleset)
            where = ".".join(filter(None, (self.place(name), fault.place)))
            raise InputError(f"with these figures, {where}: {fault.problem}") from None

    def table_with(self, changed: dict[str, AbilitySpec]) -> ConditionTable:
        rules = {rule.name: rule for rule in usual_table(self.left_out).rules}
        for name, spec in changed.items():
            with located(self.place(name)):
                rules[name] = rule_of(name, spec, self.known, self.left_out)
        return ConditionTable(list(rules.values()))

    def passing(self) -> list[str]:
        """Those that anyone may come under in a fight, and that then answer events for it."""
        names = [*self.known["applied"], *(name for name in self.own if name in CONDITIONS)]
        return [name for name in dict.fromkeys(names) if name in self and self[name].on]


def known_words(scenario: ScenarioSpec) -> dict[str, Any]:
    keys = scenario.model_dump(include=set(DEFINING), by_alias=True, exclude_none=True)
    sheets = {**scenario.summons, **scenario.fighters}
    keys["fighters"] = {name: {"type": own.type} for name, own in sheets.items()}
    actions = [*scenario.actions, *scenario.abilities]
    summoned = [f"{name}'s {kind}" for name in scenario.fighters for kind in scenario.summons]
    return {
        **words_in(keys),
        "name": {*map(fold, scenario.fighters), *map(fold, summoned)},
        "action": {"wait", *content.table("actions"), *map(fold, actions)},
    }


@cache
def usual_table(left_out: tuple[str, ...]) -> ConditionTable:
    return ConditionTable([rule_of(own, shipped_ability(own), {}, left_out) for own in CONDITIONS])


def rule_of(name: str, spec: AbilitySpec, known: Known, left_out: tuple[str, ...]) -> ConditionRule:
    if problem := lasting_problem(spec.modify, spec.flags):
        raise InputError(problem)
    modifiers = modifiers_of(name, spec, known, {})
    return ConditionRule(
        name=name,
        bit=CONDITIONS[name],
        flags=flags_mask(spec.flags),
        modifiers=[own for own in modifiers if STATS[own.stat] not in left_out],
        implies=conditions_mask(spec.implies),
        replaces=conditions_mask(spec.replaces),
        worsens_to=conditions_mask([spec.worsens_to] if spec.worsens_to else []),
        recurring=recurring_of(spec.each_round, None, None) if spec.each_round else None,
    )
