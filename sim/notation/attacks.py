"""Attack lines as stat blocks print them: "bite +8 (1d8+5 plus 1d6 fire), 2 claws +8 (1d6)"."""

import re
from dataclasses import dataclass, field

from sim import limits
from sim.engine.blows import QUALITIES
from sim.errors import InputError, quoted
from sim.notation.dice import EXPRESSION, TERM, DiceExpression, parse_dice
from sim.notation.text import plain, split_outside_brackets

ATTACK = re.compile(
    r"(?:(?P<count>\d+|two|three|four) )?(?:\+(?P<enhancement>\d+) )?"
    r"(?P<name>[^\W\d][^()]*?)(?: ?\([^()]*\))?"
    r" ?(?P<bonus>[-+]\d+)(?: ?/ ?[-+]?\d+)*"
    r"(?: (?:melee|ranged))?(?P<touch> touch)?(?: attack)?"
    r" ?\((?P<damage>.*)\)(?P<after>[^()]*)",
    re.IGNORECASE,
)
THREAT = re.compile(r"(?:[/,;] ?| )(\d+)-20\b|/ ?(20)\b(?! ?-)")
MULTIPLIER = re.compile(r"(?:[/,;] ?| )x ?(\d+)\b")
ABILITY = re.compile(r"\b(str|dex|con|int|wis|cha)(ength|terity|stitution|elligence|dom|risma)?\b")
# A "chill touch" or a "touch of rot" is a touch attack; a "ghost touch longsword" is not.
TOUCH = re.compile(r"^touch\b|\btouch(es)?$", re.IGNORECASE)
COUNTS = {"two": "2", "three": "3", "four": "4"}
SYNONYMS = {"sneak attack": "precision", "electrical": "electricity", "negative": "negative energy"}


@dataclass
class AttackEntry:
    """One weapon of a line. Its bonuses after the first are not read: base attack gives blows."""

    name: str
    count: int
    enhancement: int
    bonus: int
    touch: bool
    damage: DiceExpression = field(default_factory=DiceExpression)
    # What the damage is made of, where the line says so.
    quality: str = ""
    threat: int = 20
    multiplier: int = 2
    riders: list[tuple[DiceExpression, str]] = field(default_factory=list)
    # What else the line says, such as "grab".
    extras: list[str] = field(default_factory=list)


def split_attacks(line: str) -> list[list[str]]:
    """The alternatives of a line ("or"), each as the texts of its attacks."""
    # Text taken from a page often loses the space after an "or", or before a "plus".
    spaced = re.sub(r"(?<=\d)(?=plus )|(?<=\) or)(?=[^ c])", " ", plain(line))
    alternatives = split_outside_brackets(spaced, r"\bor\b|;")
    return [split_outside_brackets(text, r",|(?<=\)) and\b") for text in alternatives]


def parse_attacks(line: str) -> list[list[AttackEntry]]:
    alternatives = [[parse_attack(text) for text in texts] for texts in split_attacks(line)]
    if not alternatives:
        raise not_an_attack(line)
    if any(
        sum(entry.count for entry in entries) > limits.ROUTINE_BLOWS for entries in alternatives
    ):
        raise InputError(f"the line is over the limit of {limits.ROUTINE_BLOWS} blows. Use fewer.")
    return alternatives


def not_an_attack(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} is not an attack. Write the weapon, its bonus, and its damage in "
        'brackets: "longsword +8 (1d8+4/19-20)".'
    )


def parse_attack(text: str) -> AttackEntry:
    match = ATTACK.fullmatch(text.removeprefix("and ")) if len(text) <= limits.TEXT_LENGTH else None
    # A second bracket of damage is another attack, whose comma is missing.
    if not match or re.search(r"\).*[-+]\d+ ?\(", match["damage"]):
        raise not_an_attack(text)
    count = (match["count"] or "1").lower()
    name = match["name"].strip()
    entry = AttackEntry(
        name=name,
        count=int(COUNTS.get(count, count)),
        enhancement=int(match["enhancement"] or 0),
        bonus=int(match["bonus"]),
        touch=bool(match["touch"] or TOUCH.search(name)),
    )
    if entry.count == 0:
        raise InputError(f"{quoted(text)} has a count of 0. Leave it out, or give it 1 or more.")
    if abs(entry.bonus) > limits.BONUS:
        raise InputError(
            f"the bonus of {quoted(text)} is past the limit of {limits.BONUS:,}. Use less."
        )
    read_damage(entry, read_critical(entry, match["damage"].lower().strip()))
    if match["after"].strip(" ."):
        entry.extras.append(match["after"].strip(" ."))
    return entry


def read_critical(entry: AttackEntry, text: str) -> str:
    """Take the threat range and multiplier out of the damage, and give what is left."""
    if threat := THREAT.search(text):
        entry.threat = int(threat[1] or threat[2])
    if multiplier := MULTIPLIER.search(text):
        entry.multiplier = int(multiplier[1])
    if not 2 <= entry.threat <= 20 or not 1 <= entry.multiplier <= limits.CRITICAL_MULTIPLIER:
        raise InputError(
            f"{quoted(text)} has an impossible critical. Use a threat range from 2-20 to 20, "
            f"and a multiplier from x1 to the limit of x{limits.CRITICAL_MULTIPLIER}."
        )
    return MULTIPLIER.sub("", THREAT.sub("", text, count=1), count=1)


def read_damage(entry: AttackEntry, text: str) -> None:
    main, *others = split_outside_brackets(text, r"\bplus\b|\band\b|[,;]") or [""]
    dice, words = dice_and_words(main)
    # "1d8+3-19-20" is a threat range that lost its slash.
    if dice is None or ABILITY.search(words) or re.search(r"-\d+-20\b", main):
        raise InputError(
            f"{quoted(main)} is not damage in dice. Write it like 1d8+4, 1d8+4/19-20/x3 "
            "or 1d8+4 plus 1d6 fire."
        )
    entry.damage = dice
    terms = re.match(rf"({EXPRESSION}) ?\+ ?({TERM}) [^\W\d]", main)
    if words in QUALITIES and terms and ("d" in terms[2] or parse_dice(terms[1]).flat):
        # In "1d8+4+1d6 fire" and "1d8+4+1 fire" only the last term burns; in "2d6+3 fire", all.
        entry.damage = parse_dice(terms[1])
        entry.riders.append((parse_dice(terms[2]), words))
    elif words in QUALITIES:
        entry.quality = words
    elif words:
        entry.extras.append(words)
    for other in others:
        dice, words = dice_and_words(other)
        if dice is not None and (not words or words in QUALITIES):
            entry.riders.append((dice, words))
        else:
            entry.extras.append(other)


def dice_and_words(text: str) -> tuple[DiceExpression | None, str]:
    match = re.fullmatch(rf"({EXPRESSION})(?: ((?!d\d)[^\W\d].*|[(\[].*))?", text)
    if not match:
        return None, text
    words = re.sub(r"^points? of | ?\bdamage$", "", match[2] or "")
    return parse_dice(match[1]), SYNONYMS.get(words, words)
