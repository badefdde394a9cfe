"""Conditions: "hp < 30% and not target.casting". They are parsed, never evaluated as Python."""

from functools import cache
from typing import TYPE_CHECKING, Any

from sim import limits
from sim.engine.tactics.conditions import (
    Comparison,
    Condition,
    Constant,
    Fact,
    Junction,
    Measure,
    Not,
    Question,
)
from sim.errors import InputError, quoted, suggest
from sim.notation.distance import parse_distance
from sim.notation.text import plain

if TYPE_CHECKING:
    from lark import Lark

GRAMMAR = r"""
    ?any: all ("or" all)*
    ?all: term ("and" term)*
    ?term: "not" term -> negation
         | "(" any ")"
         | NAME OPERATOR NUMBER [PERCENT | NAME] -> comparison
         | NAME -> question
    NAME: /[a-z_][a-z_.]*/
    OPERATOR: "<=" | ">=" | "==" | "!=" | "<" | ">" | "="
    NUMBER: /-?[0-9]{1,7}([.,][0-9]{1,2})?/
    PERCENT: "%"
    %ignore " "
"""
MEASURES = {measure.value: measure for measure in Measure}
FACTS = {fact.value: fact for fact in Fact}
CONSTANTS = {"always": True, "never": False}
# In `defend`, the other party is the attacker; either word serves in both places.
OTHER_PARTY = ("target", "attacker")


@cache
def parser() -> "Lark":
    from lark import Lark

    return Lark(GRAMMAR, start="any", parser="lalr", lexer="basic")


def parse_condition(text: str) -> Condition:
    cleaned = plain(text).lower()
    if cleaned in CONSTANTS:
        return Constant(CONSTANTS[cleaned])
    from lark import UnexpectedInput

    try:
        tree = parser().parse(cleaned)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = (
            "ends too soon" if ended else f"goes wrong at {quoted(cleaned[error.pos_in_stream :])}"
        )
        raise InputError(
            f'the condition {quoted(text)} {where}. Write it like "hp < 50% and not threatened".'
        ) from None
    return from_tree(tree, 0)


def from_tree(tree: Any, depth: int) -> Condition:
    if depth > limits.CONDITION_DEPTH:
        raise InputError(
            f"the condition is nested past the limit of {limits.CONDITION_DEPTH}. Simplify it."
        )
    if tree.data == "question":
        return question(str(tree.children[0]))
    if tree.data == "comparison":
        return comparison(*(str(token or "") for token in tree.children))
    parts = [from_tree(child, depth + 1) for child in tree.children]
    return Not(parts[0]) if tree.data == "negation" else Junction(parts, tree.data == "all")


def split_subject(name: str) -> tuple[bool, str]:
    """Whether a name is about the other party, and what it asks."""
    subject, _, word = name.rpartition(".")
    if subject not in ("", "self", *OTHER_PARTY):
        raise InputError(f"{quoted(subject)} is nobody. {suggest(subject, ('self', *OTHER_PARTY))}")
    if word not in MEASURES and word not in FACTS:
        cure = suggest(word, [*MEASURES, *FACTS])
        if word in ("true", "false"):
            cure = 'Write "always" or "never".'
        raise InputError(f"a condition cannot ask about {quoted(word)}. {cure}")
    return subject in OTHER_PARTY, word


def question(name: str) -> Condition:
    if name in CONSTANTS:
        return Constant(CONSTANTS[name])
    about_target, word = split_subject(name)
    if word in MEASURES:
        raise InputError(f'{quoted(name)} is a number. Compare it, as in "{name} > 2".')
    return Question(FACTS[word], about_target)


def comparison(name: str, operator: str, number: str, unit: str) -> Condition:
    about_target, word = split_subject(name)
    if word in FACTS:
        raise InputError(f'{quoted(name)} is yes or no. Write "{name}" or "not {name}".')
    measure = MEASURES[word]
    if measure is Measure.DISTANCE:
        value = parse_distance(f"{number} {unit or 'squares'}")
    elif unit and (measure, unit) != (Measure.HP, "%"):
        raise InputError(f"{quoted(name)} is not measured in {quoted(unit)}. Leave the unit out.")
    elif not number.removeprefix("-").isdigit():
        raise InputError(f'{quoted(number)} is not whole. Write a whole number, or for hp "50%".')
    else:
        value = int(number)
    return Comparison(measure, about_target, operator.replace("==", "="), value, unit == "%")
