"""Conditions: "hp < 30% and not target.casting". They are parsed, never evaluated as Python."""

import re
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from sim import limits
from sim.engine.conditions import CONDITIONS
from sim.engine.tactics.conditions import (
    Anyone,
    Comparison,
    Condition,
    Constant,
    InCondition,
    Junction,
    Match,
    Not,
    Question,
)
from sim.engine.tactics.questions import FACTS, LABELS, LENGTHS, MEASURES
from sim.errors import InputError, quoted, suggest
from sim.notation.distance import parse_distance
from sim.notation.text import plain
from sim.notation.wards import SPELLINGS

if TYPE_CHECKING:
    from lark import Lark

GRAMMAR = r"""
    ?any: all ("or" all)*
    ?all: term ("and" term)*
    ?term: "not" term -> negation
         | "(" any ")"
         | NAME OPERATOR NUMBER [PERCENT | NAME] -> comparison
         | NAME OPERATOR (NAME | QUOTED) -> match
         | NAME -> question
    NAME: /[^\W\d][\w.]*/
    QUOTED: /'[^']*'|"[^"]*"/
    OPERATOR: "<=" | ">=" | "==" | "!=" | "<" | ">" | "="
    NUMBER: /-?[0-9]{1,7}([.,][0-9]{1,2})?/
    PERCENT: "%"
    %ignore " "
"""
YES_OR_NO = (*FACTS, *(name for name in CONDITIONS if name not in FACTS))
WORDS = (*MEASURES, *YES_OR_NO, *LABELS)
CONSTANTS = {"always": True, "never": False}
SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "\u201c": '"', "\u201d": '"'})
# In `defend`, the other party is the attacker; either word serves in both places.
OTHER_PARTY = ("target", "attacker")
ANYONE = ("ally", "foe", "mount")
THINGS = {
    "name": "fighter",
    "type": "creature type",
    "action": "action",
    "on": "terrain",
    "has": "spell",
}
# By label, the words that the scenario gives a meaning to.
Known = Mapping[str, Collection[str]]


@cache
def parser() -> "Lark":
    from lark import Lark

    return Lark(GRAMMAR, start="any", parser="lalr", lexer="basic")


def lower_outside_quotes(text: str) -> str:
    """A mark of the map keeps its case."""
    return re.sub(r"""('.'|".")|.""", lambda match: match[1] or match[0].lower(), text)


def parse_condition(text: str, known: Known | None = None) -> Condition:
    tree = tree_of(text)
    return Constant(tree) if isinstance(tree, bool) else from_tree(tree, 0, known or {})


@lru_cache(maxsize=512)
def tree_of(text: str) -> Any:
    """Kept, since sheets and the variants of a study ask the same things over and over."""
    cleaned = lower_outside_quotes(plain(text).translate(SIGNS))
    if cleaned in CONSTANTS:
        return CONSTANTS[cleaned]
    from lark import UnexpectedInput

    try:
        return parser().parse(cleaned)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = (
            "ends too soon" if ended else f"goes wrong at {quoted(cleaned[error.pos_in_stream :])}"
        )
        raise InputError(
            f'the condition {quoted(text)} {where}. Write it like "hp < 50% and not threatened".'
        ) from None


def from_tree(tree: Any, depth: int, known: Known) -> Condition:
    if depth > limits.CONDITION_DEPTH:
        raise InputError(
            f"the condition is nested past the limit of {limits.CONDITION_DEPTH}. Simplify it."
        )
    if tree.data in ("question", "comparison", "match"):
        return test_of(tree.data, [str(token or "") for token in tree.children], known)
    parts = [from_tree(child, depth + 1, known) for child in tree.children]
    return Not(parts[0]) if tree.data == "negation" else Junction(parts, tree.data == "all")


def test_of(kind: str, tokens: list[str], known: Known) -> Condition:
    name, *rest = tokens
    if name in CONSTANTS and not rest:
        return Constant(CONSTANTS[name])
    subject, word = split_subject(name)
    about_target = subject in (*OTHER_PARTY, *ANYONE)
    if word in LABELS:
        test = match_of(name, word, about_target, rest if kind == "match" else [], known)
    elif word in MEASURES and kind == "match":
        raise InputError(
            f'{quoted(rest[1])} is not a number. Compare with one, as in "{name} < 5".'
        )
    elif word in MEASURES:
        test = comparison(name, word, about_target, rest if kind == "comparison" else [])
    elif rest:
        raise InputError(f'{quoted(name)} is yes or no. Write "{name}" or "not {name}".')
    elif word in FACTS:
        test = Question(FACTS[word], about_target)
    else:
        test = InCondition(CONDITIONS[word], about_target)
    return Anyone(subject, test) if subject in ANYONE else test


def split_subject(name: str) -> tuple[str, str]:
    """Whom a name is about, and what it asks."""
    subject, _, word = name.rpartition(".")
    subjects = ("self", *OTHER_PARTY, *ANYONE)
    if subject not in ("", *subjects):
        raise InputError(f"{quoted(subject)} is nobody. {suggest(subject, subjects)}")
    word = SPELLINGS.get(word, word)
    if word not in WORDS:
        cure = suggest(word, WORDS, "docs/tactics.md lists what it can.")
        if word in ("true", "false", "yes", "no"):
            cure = 'Write "always" or "never".'
        raise InputError(f"a condition cannot ask about {quoted(word)}. {cure}")
    return subject, word


def match_of(name: str, word: str, about_target: bool, rest: list[str], known: Known) -> Condition:
    if not rest or rest[0] not in ("=", "==", "!="):
        raise InputError(f"{quoted(name)} is a word. Write it like \"{name} = 'some words'\".")
    value = rest[1][1:-1] if rest[1][0] in "'\"" else rest[1]
    value = value if word == "on" else value.lower()
    if word in known and value not in known[word]:
        listed = "`segsim actions` lists them; or ask `casting`." if word == "action" else ""
        cure = suggest(value, sorted(known[word]), listed) if known[word] else "Remove the test."
        raise InputError(f"this scenario has no {THINGS[word]} {quoted(value)}. {cure}")
    test = Match(LABELS[word], about_target, value)
    return Not(test) if rest[0] == "!=" else test


def comparison(name: str, word: str, about_target: bool, rest: list[str]) -> Condition:
    if not rest:
        raise InputError(f'{quoted(name)} is a number. Compare it, as in "{name} > 2".')
    operator, number, unit = rest
    if word in LENGTHS:
        value = parse_distance(f"{number} {unit or 'squares'}")
    elif unit and (word, unit) != ("hp", "%"):
        raise InputError(f"{quoted(name)} is not measured in {quoted(unit)}. Leave the unit out.")
    elif not number.removeprefix("-").isdigit():
        raise InputError(f'{quoted(number)} is not whole. Write a whole number, or for hp "50%".')
    else:
        value = int(number)
    return Comparison(MEASURES[word], about_target, operator.replace("==", "="), value, unit == "%")
