"""Attack lines as stat blocks print them: "bite +8 (1d8+5 plus 1d6 fire), 2 claws +8 (1d6)".

French ones too: "épée longue +1, +12/+7 (1d8+5/19-20) ou 2 griffes +8 (1d6 et étreinte)".
"""

import re
from dataclasses import dataclass
from typing import Any

from sim import limits
from sim.errors import InputError, quoted
from sim.notation.damage import Harm, not_damage, read_brackets
from sim.notation.french import find_terms
from sim.notation.text import plain, split_outside_brackets, unaccented, words_of

BONUSES = r"[-+] ?\d+(?: ?/ ?[-+]?\d+|[-+]\d+)*"
MANNER = (
    r"(?:(?:melee|ranged|incorporeal) ){0,2}(?:touch(?: attack)?|incorporeal)|melee|ranged|attack"
    r"|(?:attaque de |au |de )?contact(?: [aà] distance| au corps [aà] corps)?"
    r"|(?:au )?corps [aà] corps|[aà] distance"
)
ATTACK = re.compile(
    rf"(?P<label>.*?[^-+/ ])[ ,]*(?P<bonuses>{BONUSES})(?: (?P<manner>{MANNER}))?"
    r"(?: ?\((?P<damage>(?:[^()]|\([^()]*\))*)\)(?P<after>.*))?",
    re.IGNORECASE,
)
# French "en or" is gold.
OR = r"(?<!\ben )(?<!d')\bo[ru]\b|;(?! ?(?:and|et) )"
# An "and" inside a name follows no attack, and French sets a comma between a weapon and its bonus.
AND = (
    r"(?:(?:(?<=[\d)])|(?<=touch)|(?<=contact)) ?|[,;] ?)(?:and|et)\b"
    rf"|(?<=\)) plus (?=[^()]*[-+]\d+ ?\()|,(?! ?{BONUSES}(?: ?\(| contact))"
)
# After the damage: another attack whose comma is missing, or figures that could mean anything.
RUNS_ON = re.compile(r"[-+]\d+[a-z ]*\(|^(?! plus ).*\d|^[^(]*\)", re.IGNORECASE)
NO_BONUS = re.compile(r"(?P<label>[^()+/]*[^-()+/ ]) ?\((?P<damage>[^()]*)\)(?P<after>)")
COUNTS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "un": 1, "une": 1, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "sept": 7, "huit": 8,
}  # fmt: skip
# "2 claws", "two claws", "2x claw", "claws x2", "claws (2)".
COUNT = re.compile(
    rf"^(?:up to )?(\d+|{'|'.join(COUNTS)})(?: ?x)? (?!handed|bladed)| x ?(\d+)$| ?\(x? ?(\d+)\)$",
    re.IGNORECASE | re.ASCII,
)
# With no bracket and no signed number, which would be a bonus out of its place.
NAME = re.compile(r"[^\W\d_](?:[^][()+|-]|-(?! ?\d))*")
ENHANCEMENT = re.compile(r"(?:^| )\+(\d+)(?:/\+\d+)?(?= |$)")
ASIDE = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
# A composite bow's Strength rating is already in its damage.
RATING = re.compile(r"(?:\+\d+ (?:str|for)\w*(?: bonus)?|(?:str|for)\w* \+\d+)", re.IGNORECASE)
# A "chill touch" or a "touch of rot" is a touch attack; a "ghost touch longsword" is not.
TOUCH = re.compile(
    r"^(?:touch|touchers?|contacts?)\b|\b(?:touch|touches|contact)$|\b(?:incorporeal|intangibles?)\b"
)
FRENCH = re.compile(r"[àâçéèêîôû]|\b(?:et|ou|de|du)\b", re.IGNORECASE)
# These strike with no attack roll, so their lines give no bonus.
SWARMS = ("swarm", "troop", "horde", "nuee")
NAMELESS = re.compile(rf"{BONUSES}(?: (?:{MANNER}))? ?\(", re.IGNORECASE)
# The base attack at which a stat block prints one, two, three and four bonuses.
BASE_ATTACK_FOR = (0, 6, 11, 16)
# It stands for no roll: only a natural 1 misses.
SURE_HIT = 100


@dataclass
class AttackEntry(Harm):
    """One weapon of a line."""

    name: str
    count: int = 1
    enhancement: int = 0
    bonus: int = 0
    # The bonuses after the first.
    later: tuple[int, ...] = ()
    # Whether its line is French, in which a "lance" is a spear.
    french: bool = False

    @property
    def automatic(self) -> bool:
        return self.bonus == SURE_HIT and is_swarm(self.name)

    @property
    def steps(self) -> int:
        """How many different bonuses it prints. One that is repeated is an extra blow."""
        return len({self.bonus, *self.later})

    def bonuses_of(self, copy: int) -> tuple[int, ...]:
        """Those of one of its `count`. "2 daggers +9/+9/+4" lists the blows of both hands."""
        printed = (self.bonus, *self.later)
        is_shared = printed.count(self.bonus) >= self.count
        return printed[copy :: self.count] if is_shared else printed

    def __str__(self) -> str:
        count = f"{self.count} " * (self.count > 1)
        enhancement = f"+{self.enhancement} " * (self.enhancement > 0)
        bonuses = "/".join(f"{bonus:+}" for bonus in (self.bonus, *self.later))
        touch = " touch" * (self.touch and not names_a_touch(self.name))
        brackets = f" ({self.in_brackets()})" if self.wounds or self.extras else ""
        return f"{count}{enhancement}{self.name} {bonuses}{touch}{brackets}"


def melee_halves(way: list[AttackEntry], classes: list[str]) -> list[int]:
    """For each weapon of a melee line, the halves of the Strength bonus that its damage has."""
    held = [place for place, own in enumerate(classes) if own != "natural"]
    if held:
        main = 3 if classes[held[0]] == "two_handed" else 2
        return [main if place == held[0] else 1 for place in range(len(way))]
    if len(way) == way[0].count == 1:
        return [3]
    # A secondary weapon shows by its bonus: 5 less, or 2 with Multiattack.
    return [1 if entry.bonus <= max(own.bonus for own in way) - 2 else 2 for entry in way]


def steps_at(base_attack: int) -> int:
    """The blows that Pathfinder gives."""
    return max(sum(base_attack >= least for least in BASE_ATTACK_FOR), 1)


def base_attack_for(steps: int) -> int:
    return BASE_ATTACK_FOR[min(steps, len(BASE_ATTACK_FOR)) - 1]


def line_of(ways: list[list[AttackEntry]]) -> str:
    return " or ".join(", ".join(map(str, way)) for way in ways)


def is_swarm(name: str) -> bool:
    return any(word in SWARMS for word in words_of(name))


def is_french(line: str) -> bool:
    return bool(
        FRENCH.search(line)
        or find_terms(line, "weapons", false_friends=False)
        or re.search(rf"\w, {BONUSES} \(", line)
    )


def split_attacks(line: str) -> list[list[str]]:
    """The alternatives of a line ("or"), each as the texts of its attacks."""
    # Text taken from a page often loses the space after an "or".
    spaced = re.sub(r"(?<=\) or)(?=[^ c])", " ", plain(line))
    return [split_outside_brackets(text, AND) for text in split_outside_brackets(spaced, OR)]


def parse_attacks(line: str) -> list[list[AttackEntry]]:
    if len(line) > limits.TEXT_LENGTH:
        raise InputError(
            f"this is over the limit of {limits.TEXT_LENGTH:,} characters. Shorten it."
        )
    french = is_french(plain(line))
    alternatives = [[parse_attack(text, french) for text in texts] for texts in split_attacks(line)]
    if not alternatives or not all(alternatives):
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


def parse_attack(text: str, french: bool = False) -> AttackEntry:
    parts = parts_of(text)
    label, brackets = parts["label"], parts["damage"]
    after = (parts["after"] or "").strip(" .*").lower()
    if after.startswith("plus "):
        brackets, after = f"{brackets} {after}", ""
    entry = read_label(label, text)
    entry.french = french
    entry.touch |= bool(re.search("touch|contact|incorporeal", (parts.get("manner") or "").lower()))
    # "3-10" is a range and no sum, but a tiny fist does deal 1 less its want of Strength.
    if re.match(r"\d+ ?- ?\d+\b", brackets or "") and entry.name != "unarmed strike":
        raise not_damage(brackets)
    if brackets is not None:
        read_brackets(entry, brackets, french)
    elif not entry.touch:
        raise not_an_attack(text)
    read_bonuses(entry, parts.get("bonuses"))
    if max(abs(entry.bonus), entry.enhancement) > limits.BONUS:
        raise InputError(
            f"the bonus of {quoted(text)} is past the limit of {limits.BONUS:,}. Use less."
        )
    entry.extras += remarks_in(label, after)
    return entry


def remarks_in(label: str, after: str) -> list[str]:
    """In square brackets, so that the trip of "whip (trip)" is not taken to follow a hit."""
    asides = [own for own in ASIDE.findall(COUNT.sub("", label)) if not RATING.fullmatch(own)]
    remarks = [re.sub(r"[][()]", "", remark).strip() for remark in (*asides, after)]
    return [f"[{remark.lower()}]" for remark in remarks if remark]


def parts_of(text: str) -> dict[str, Any]:
    if len(text) <= limits.TEXT_LENGTH:
        named = f"attack {text}" if NAMELESS.match(text) else text
        match = ATTACK.fullmatch(named.rstrip(" ."))
        if match and not RUNS_ON.search(match["after"] or ""):
            return match.groupdict()
        swarm = NO_BONUS.fullmatch(text)
        if swarm and is_swarm(swarm["label"]):
            return swarm.groupdict()
    raise not_an_attack(text)


def read_bonuses(entry: AttackEntry, text: str | None) -> None:
    if text is None:
        entry.bonus, entry.multiplier = SURE_HIT, 1
        return
    first, *later = map(int, re.findall(r"[-+]?\d+", text.replace(" ", "")))
    entry.bonus, entry.later = first, tuple(later)


def read_label(label: str, text: str) -> AttackEntry:
    """All before the bonus: "2 +1 daggers", "Huge +2 mace", "2 dagues +1", "longbow (+2 Str)"."""
    counts = ["".join(groups).lower() for groups in COUNT.findall(label)] or ["1"]
    count = COUNTS.get(counts[0]) or int(counts[0])
    name = ASIDE.sub("", COUNT.sub("", label)).replace("*", "").strip()
    enhanced = ENHANCEMENT.search(name)
    name = plain(ENHANCEMENT.sub("", name, count=1))
    if counts[1:] or not NAME.fullmatch(name) or COUNT.search(name) or re.search(r"\dd\d", label):
        raise not_an_attack(text)
    if count == 0:
        raise InputError(f"{quoted(text)} has a count of 0. Leave it out, or give it 1 or more.")
    return AttackEntry(name, count, int(enhanced[1]) if enhanced else 0, touch=names_a_touch(name))


def names_a_touch(name: str) -> bool:
    return bool(TOUCH.search(unaccented(name)))
