"""A line of tactics: "[walk and] VERB [whom] [if CONDITION]"."""

import re
from dataclasses import dataclass

from sim import data
from sim.engine.tactics.conditions import Condition
from sim.engine.tactics.targets import Group, Preference
from sim.errors import InputError, quoted, suggest
from sim.notation.conditions import parse_condition
from sim.notation.distance import parse_distance
from sim.notation.text import plain

GAITS = ("step", "walk", "trot", "run", "sprint")
ATTACKS = ("attack", "strike", "shoot")
UNAIMED = (
    "withdraw",
    "disengage",
    "flee",
    "reload",
    "draw melee",
    "draw ranged",
    "total defence",
    "stand up",
    "wait",
)
VERBS = (*ATTACKS, "charge", "trip", "cast", "drink", "approach", *GAITS, *UNAIMED)
SYNONYMS = {
    "throw": "shoot",
    "melee": "strike",
    "stand_up": "stand up",
    "drink_potion": "drink",
    "total defense": "total defence",
    "total_defence": "total defence",
}
PREFERENCES = {preference.value: preference for preference in Preference}
GROUPS = {group.value: group for group in Group}
LINKS = ("at", "on", "to", "toward", "towards")


@dataclass
class Command:
    verb: str = ""
    spell: str = ""
    away: bool = False
    # The gait that is coupled with the verb, and its direction.
    lead: str = ""
    lead_away: bool = False
    preference: Preference = Preference.NEAREST
    # None leaves it to the verb: foes, except for a helpful spell.
    group: Group | None = None
    stand_off: int = 0
    condition: Condition | None = None


def parse_command(line: str) -> Command:
    order, has_condition, condition = f"{plain(line).lower()} ".partition(" if ")
    command = Command(condition=parse_condition(condition.strip()) if has_condition else None)
    order = read_lead(command, order.strip())
    words = read_verb(command, order).split()
    if command.verb == "cast":
        words = read_spell(command, words)
    elif command.verb == "drink":
        command.spell, words = re.sub(r"^(a )?potion( of)? ?", "", " ".join(words)), []
    elif command.verb in GAITS and words[:1] == ["away"]:
        command.away, words = True, words[1:]
    elif command.verb in ("approach", *GAITS):
        words = read_stand_off(command, words)
    if words and (command.away or command.verb in UNAIMED):
        raise InputError(
            f"{quoted(' '.join(words))} is too much: that order takes no target. Remove it."
        )
    read_target(command, words)
    return command


def read_lead(command: Command, order: str) -> str:
    match = re.fullmatch(r"(\w+)( away)? (?:and|\+) (.+)", order)
    if not match or match[1] not in GAITS:
        return order
    if match[1] not in ("step", "walk"):
        raise InputError(
            f"a {match[1]} is too long to couple with another action. Use walk or step, "
            "or two lines."
        )
    command.lead, command.lead_away = match[1], bool(match[2])
    return match[3]


def read_verb(command: Command, order: str) -> str:
    """Set the verb, and give the rest of the order."""
    for verb in (*VERBS, *SYNONYMS):
        if f"{order} ".startswith(f"{verb} "):
            command.verb = SYNONYMS.get(verb, verb)
            if command.lead and command.verb in (
                "approach",
                "charge",
                "flee",
                "withdraw",
                "disengage",
                *GAITS,
            ):
                raise InputError(f"{verb} is itself a move. Remove '{command.lead} and'.")
            return order.removeprefix(verb)
    word = order.partition(" ")[0]
    for action, row in data.table("actions").items():
        if not row["simulated"] and action in (word, order.replace(" ", "_")):
            raise InputError(f"{action} is in the rules, but is not simulated. Remove the line.")
    raise InputError(f"{quoted(word)} is not an order. {suggest(word, VERBS)}")


def read_spell(command: Command, words: list[str]) -> list[str]:
    end = len(words)
    while end > 1 and words[end - 1] in (*PREFERENCES, *GROUPS, *LINKS):
        end -= 1
    if not words:
        raise InputError('cast needs a spell. Write it like "cast fireball at nearest".')
    command.spell = " ".join(words[:end])
    return words[end:]


def read_stand_off(command: Command, words: list[str]) -> list[str]:
    match = re.fullmatch(r"(.*?) ?\bto (\d.*)", " ".join(words))
    if not match:
        return words
    command.stand_off = parse_distance(match[2], least=1)
    return match[1].split()


def read_target(command: Command, words: list[str]) -> None:
    if words and words[0] in LINKS:
        words = words[1:]
    if words and words[0] in PREFERENCES:
        command.preference, words = PREFERENCES[words[0]], words[1:]
    if words and words[0] in GROUPS:
        command.group, words = GROUPS[words[0]], words[1:]
    if words:
        cure = suggest(words[0], [*PREFERENCES, *GROUPS, "if"])
        raise InputError(f"{quoted(words[0])} is not a target here. {cure}")
