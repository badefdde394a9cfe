"""Damage reduction ("10/cold iron and good"), regeneration, conditions, immunities and bonds."""

import re
from collections.abc import Iterable
from functools import lru_cache

from sim import content, limits
from sim.engine.core.tags import TAGS
from sim.engine.state.blows import QUALITIES
from sim.errors import InputError, quoted, suggest
from sim.notation.french import term, translated
from sim.notation.text import plain

# A set of conditions is a mask, with these bits.
CONDITIONS = {name: 1 << place for place, name in enumerate(content.table("conditions"))}
SPELLINGS = {"paralyzed": "paralysed", "on fire": "burning", "unconscious": "asleep"}
# Words beside the kinds of damage, in what stops a regeneration.
STOPPER_WORDS = {
    "or", "and", "ou", "et", "weapons", "spells", "effects", "artifacts", "damage", "armes",
    "sorts", "effets",
}  # fmt: skip
BONDS = {"snare": 23, "manacles": 30, "masterwork manacles": 35}
ROPE_BONUS = 10


def parse_condition_name(word: str) -> str:
    name = SPELLINGS.get(plain(word).lower(), plain(word).lower())
    if name not in CONDITIONS:
        raise InputError(f"{quoted(word)} is not a condition. {suggest(name, CONDITIONS)}")
    return name


def conditions_mask(names: list[str]) -> int:
    return sum(CONDITIONS[name] for name in set(names))


def parse_tag(word: str) -> str:
    tag = next(
        (own for own in TAGS if own.replace("-", " ") == re.sub("[-_]", " ", word.lower())), ""
    )
    if not tag:
        raise InputError(f"{quoted(word)} is not a tag. {suggest(word, TAGS)}")
    return tag


def parse_immunity(word: str) -> str:
    """A kind of damage, a condition, or a name for several, as stat blocks word them."""
    groups = content.table("creatures")["immunities"]
    name = term(plain(word).lower(), "effects")
    if name not in TAGS:
        name = re.sub(r"^traits? (?:des? )?| (?:damage|effects?|traits)$", "", name)
    name = SPELLINGS.get(name) or term(term(name, "types"), "effects")
    known = (*QUALITIES, *groups, *CONDITIONS, *TAGS)
    if name not in known:
        raise InputError(
            f"{quoted(word)} is not a kind of damage or a condition. {suggest(name, known)}"
        )
    return name


def kept_off_by(immunities: Iterable[str]) -> list[str]:
    """With all that each one stands for. A creature's type is such a name."""
    groups = content.table("creatures")["immunities"]
    found = [own for name in immunities for own in (name, *kept_off_by(groups.get(name, ())))]
    return list(dict.fromkeys(found))


def conditions_kept_off(immunities: list[str]) -> int:
    return conditions_mask([name for name in kept_off_by(immunities) if name in CONDITIONS])


def parse_bonds(value: int | str) -> tuple[int, bool]:
    """The DC to escape them, and whether they are ropes."""
    text = plain(str(value)).lower()
    if match := re.fullmatch(r"(ropes? )?(\d{1,3})", text):
        return int(match[2]) + (ROPE_BONUS if match[1] else 0), bool(match[1])
    if text not in BONDS:
        raise InputError(
            f"{quoted(value)} is not a kind of bonds. Use a DC, {', '.join(BONDS)}, or "
            '"ropes 12" with the result of the binder\'s Use Rope.'
        )
    return BONDS[text], False


def parse_quality(word: str) -> str:
    quality = term(plain(word).lower(), "effects")
    if quality not in QUALITIES:
        raise InputError(f"{quoted(word)} is not a kind of damage. {suggest(quality, QUALITIES)}")
    return quality


def qualities_in(text: str) -> list[str]:
    """The kinds of damage that a phrase mentions."""
    pattern = "|".join(sorted(QUALITIES, key=len, reverse=True))
    return list(dict.fromkeys(re.findall(rf"\b({pattern})\b", translated(text.lower(), "effects"))))


@lru_cache(maxsize=256)
def parse_reduction(value: int | str) -> tuple[int, list[list[str]]]:
    """The points, and the sets of qualities of which any one, whole, beats them."""
    match = re.fullmatch(r"(?:dr |rd )?(\d{1,9})(?: ?/ ?(.*))?", plain(str(value)).lower())
    if not match:
        raise InputError(
            f'{quoted(value)} is not a damage reduction. Write 5, "5/-" or "5/bludgeoning".'
        )
    ways = [] if match[2] in (None, "", "-") else re.split(" o[ru] ", match[2])
    needs = [re.split(" and | et ", way) for way in ways]
    return points(match[1]), [[parse_quality(word) for word in words] for words in needs]


@lru_cache(maxsize=256)
def parse_regeneration(value: int | str) -> tuple[int, list[str]]:
    """The points a round, and the qualities that stop them."""
    match = re.fullmatch(r"(\d{1,9})(?: ?\((.+)\))?", plain(str(value)).lower())
    if not match:
        raise InputError(f'{quoted(value)} is not a regeneration. Write 5 or "5 (acid or fire)".')
    stoppers, unread = stoppers_in(match[2] or "")
    for word in unread:
        parse_quality(word)
    return points(match[1]), stoppers


def stoppers_in(text: str) -> tuple[list[str], list[str]]:
    """The kinds of damage that stop a regeneration, and the words that may mean something else."""
    stoppers = qualities_in(text)
    understood = {*STOPPER_WORDS, *" ".join(stoppers).split()}
    words = re.findall(r"[^\W\d]+", translated(text, "effects"))
    return stoppers, [word for word in words if word not in understood]


def points(digits: str) -> int:
    if int(digits) > limits.HIT_POINTS:
        raise InputError(f"{digits} is over the limit of {limits.HIT_POINTS:,}. Use less.")
    return int(digits)
