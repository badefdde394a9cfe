"""What the name in an attack says: which weapon of the table it is, and what its adjectives do."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache

from sim import content
from sim.notation.attacks import AttackEntry, is_french
from sim.notation.damage import BLEED
from sim.notation.dice import parse_dice
from sim.notation.french import find_terms
from sim.notation.text import words_of

# Words of a weapon's name that say what it is made of or imbued with.
MAKES = {
    "silver": "silver", "silvered": "silver", "mithral": "silver", "cold iron": "cold iron",
    "adamantine": "adamantine", "holy": "good", "unholy": "evil", "axiomatic": "lawful",
    "anarchic": "chaotic",
}  # fmt: skip
OPPOSED = {"holy": "evil", "unholy": "good", "axiomatic": "chaotic", "anarchic": "lawful"}
# Each adds 1d6 of its energy.
ENERGIES = {
    "flaming": "fire", "frost": "cold", "icy": "cold", "shock": "electricity",
    "shocking": "electricity", "corrosive": "acid",
}  # fmt: skip
ENERGY_DIE = parse_dice("1d6")
# Words whose effect, if they have one, is in the line's numbers.
COUNTED = words_of(
    "mwk masterwork composite light heavy tiny small medium large huge gargantuan colossal great "
    "dwarven elven gnome halfling orc steel wooden alchemical melee ranged incorporeal "
    "broken flurry of blows"
)
USUALLY_PAIRED = ("claw", "talon", "wing", "hoof", "pincer", "slam")
# These only look like plurals.
ONE_WEAPON = ("blows", "bolas", "mains", "bois", "aklys", "aclys")
LONGEST_NAME = 8


@dataclass(frozen=True)
class Naming:
    # Its name in the table; None if it is not there.
    listed_as: str | None
    adjectives: tuple[str, ...] = ()

    def says(self, words: str) -> bool:
        return f" {words} " in f" {' '.join(self.adjectives)} "


def key_of(words: Iterable[str]) -> str:
    """With no spaces, so that a "great sword" is a greatsword."""
    return "".join(words)


@cache
def shipped_names() -> dict[str, str]:
    return {key_of(words_of(name)): name for name in reversed(content.table("weapons"))}


def naming_of(entry: AttackEntry, own: Iterable[str] = ()) -> Naming:
    """`own` are a scenario's weapons, which come before the shipped ones."""
    own_names = {key_of(words_of(name)): name for name in own}
    known = {**shipped_names(), **own_names}
    english = in_english(entry.name, known)
    french = find_terms(entry.name, "weapons", entry.french) and in_french(entry, known)
    if not french or english.listed_as in own_names.values():
        return replace(english, adjectives=properties_in(entry, english))
    return french


def in_english(name: str, known: dict[str, str]) -> Naming:
    """The longest known name that ends latest: "+1 heavy crossbow" is no plain crossbow."""
    words = words_of(name)
    for end in range(len(words), 0, -1):
        for start in range(max(end - LONGEST_NAME, 0), end):
            if listed := known.get(key_of(words[start:end])):
                return Naming(listed, words[:start] + words[end:])
    return Naming(None, words)


def properties_in(entry: AttackEntry, naming: Naming) -> tuple[str, ...]:
    """Its adjectives in English, for a name that both languages share: "kukri de maître"."""
    rest, properties = without_properties(" ".join(naming.adjectives))
    return (*properties, *words_of(rest)) if entry.french and properties else naming.adjectives


def without_properties(name: str) -> tuple[str, tuple[str, ...]]:
    found = find_terms(name, "properties")
    for start, end, _ in reversed(found):
        name = name[:start] + name[end:]
    return name, words_of(" ".join(english for *_, english in found))


def in_french(entry: AttackEntry, known: dict[str, str]) -> Naming | None:
    """The first known name, for French puts the noun first: "morsure de serpent"."""
    name, properties = without_properties(entry.name)
    for start, end, english in find_terms(name, "weapons", entry.french)[:1]:
        rest = words_of(f"{name[:start]} {name[end:]}")
        return Naming(known[key_of(words_of(english))], properties + rest)
    return None


def makes_of(naming: Naming) -> list[str]:
    """The kinds of damage that its material or alignment gives it."""
    return [kind for word, kind in MAKES.items() if naming.says(word)]


def class_of(naming: Naming) -> str:
    """In the shipped table; empty if it is not there."""
    return str(content.table("weapons").get(naming.listed_as or "", {}).get("class", ""))


def is_natural(naming: Naming) -> bool:
    return class_of(naming) == "natural"


def is_false_friend(entry: AttackEntry) -> bool:
    """Whether it would be another weapon in an English line."""
    english = replace(entry, french=False)
    return entry.french and naming_of(entry).listed_as != naming_of(english).listed_as


def in_one_sense(entry: AttackEntry) -> AttackEntry:
    """A line that is written out again does not say its language: a French "lance" is a spear."""
    if not is_false_friend(entry) or is_french(entry.name):
        return entry
    naming = naming_of(entry)
    return replace(entry, name=" ".join((*naming.adjectives, str(naming.listed_as))))


def completed(entry: AttackEntry, naming: Naming) -> tuple[AttackEntry, list[str]]:
    """With what its name implies and its numbers lack, and a note of each such addition."""
    notes = []
    if is_false_friend(entry) and naming == naming_of(entry):
        notes.append(f"its {entry.name} is read as French, and so as a {naming.listed_as}")
    given = {entry.quality, *(kind for _, kind in entry.riders)}
    # A "flaming bite" or an "icy touch" is a description, and no enchantment.
    for word, kind in ENERGIES.items() if entry.enhancement and entry.wounds else ():
        if naming.says(word) and kind not in given:
            given.add(kind)
            entry, note = with_energy(entry, kind)
            notes.append(note)
    held = 1 + entry.later.count(entry.bonus)
    if held > 1 == entry.count and is_plural(entry) and not is_natural(naming):
        # "scimitars +14/+14/+9" is a scimitar in each hand.
        entry = replace(entry, count=held)
    return entry, notes


def with_energy(entry: AttackEntry, kind: str) -> tuple[AttackEntry, str]:
    """A 1d6 of no kind that the line already adds is taken to be the energy."""
    damage, riders = entry.damage, list(entry.riders)
    note = f"the extra 1d6 of its {entry.name} is taken to be {kind}"
    if (ENERGY_DIE, "") in riders:
        riders.remove((ENERGY_DIE, ""))
    elif damage.pools[1:][-1:] == ENERGY_DIE.pools:
        damage = replace(damage, pools=damage.pools[:-1])
    else:
        note = f"its {entry.name} is given the 1d6 {kind} that its line does not count"
    return replace(entry, damage=damage, riders=[*riders, (ENERGY_DIE, kind)]), note


def is_plural(entry: AttackEntry) -> bool:
    words = entry.name.lower().split()
    noun = words[0] if entry.french else words[-1]
    return noun.endswith("s") and not noun.endswith("ss") and noun not in ONE_WEAPON


def gaps_in(entry: AttackEntry, naming: Naming, read: Collection[str] = ()) -> list[str]:
    """What its name and its bonuses say that no fight plays out; `read` are words that one does."""
    name, gaps = entry.name, []
    gaps += [
        f"the 2d6 more that its {name} deals to {foes} foes"
        for word, foes in OPPOSED.items()
        if naming.says(word) and word not in read
    ]
    understood = {*COUNTED, *read, *words_of(" ".join(word for word in MAKES if naming.says(word)))}
    energies = {entry.quality, *(kind for _, kind in entry.riders)}
    understood |= {word for word, kind in ENERGIES.items() if kind in energies}
    understood |= {"keen"} if entry.threat < 20 else set()
    understood |= {"wounding"} if any(map(BLEED.fullmatch, entry.extras)) else set()
    if naming.listed_as and not understood.issuperset(naming.adjectives):
        gaps.append(f"any property of its {name} beyond the numbers in its line")
    if entry.count == 1 and is_plural(entry) and naming.listed_as in USUALLY_PAIRED:
        gaps.append(f"its {name} have no count, so they strike one blow")
    if entry.automatic:
        gaps.append(
            f"its {name} needs no roll: it is played as a blow at {entry.bonus:+} on one foe in "
            "reach"
        )
    return gaps


def gap_of(entry: AttackEntry, extra: str) -> str:
    """The note for something in its brackets that is not simulated."""
    return f"{extra} (with its {entry.name})"
