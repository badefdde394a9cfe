"""What an attack's brackets say: "1d8+5/19-20/x3 plus 1d6 fire and grab"."""

import re
from dataclasses import dataclass, field

from sim import limits
from sim.engine.state.blows import QUALITIES
from sim.errors import InputError, quoted
from sim.notation.dice import EXPRESSION, TERM, DiceExpression, parse_dice
from sim.notation.french import term
from sim.notation.text import split_outside_brackets

THREAT = re.compile(r"(?:[/,;] ?| )(\d{1,9}) ?- ?20(?!\d)|/ ?(1\d)\+20(?!\d)|/ ?(20)\b(?! ?-)")
# In "1d8/3", the times sign was lost on the way.
MULTIPLIER = re.compile(
    r"(?:[/,;] ?| |(?<=\d))[x*] ?(\d{1,9})(?=\b|plus )|(?<!\b1)/([2-4])(?=$| plus | et )"
)
# "1d8 (19-20/x2)", "1d8, crit x3", "1d8 x3 crit".
CRITICAL_APART = re.compile(
    r" ?\((?:crit\w*\.?:? )?((?:\d+-)?20(?:/x\d+)?|x\d+)\)|[,;/]? ?crit\w*\.?:? (x?\d[-\d/x]*)"
)
# What is left of a critical that could not be read.
STRAY_CRITICAL = re.compile(r"\d ?- ?20\b|\bx ?\d|^(?:crit\w* )?(?:1[5-9]|20)\+$")
ABILITY = re.compile(
    r"\b(?:str|strength|dex|dext[eé]rit[yé]|con|constitution|int|intelligence|wis|wisdom|cha"
    r"|charism[ae]|for|sag|sagesse)\b(?! [\d])|affaiblissement|diminution"
)
SEPARATOR = (
    r"(?<![a-z])plus\b|\b(?:and|et)\b|[,;]"
    r"|(?<=[a-z]{3})(?<!plus) ?\+ ?(?=\w)|(?<=\d) ?\+ (?=[a-z]{3})"
)
PADDING = re.compile(r"^(?:points? )?(?:of |de |d')?(?:d[eé]g[aâ]ts\b ?)?(?:de |d')?| ?\bdamage$")
SYNONYMS = {
    "sneak attack": "precision", "electrical": "electricity", "electric": "electricity",
    "negative": "negative energy", "positive": "positive energy", "non-lethal": "nonlethal",
    "b": "bludgeoning", "p": "piercing", "s": "slashing", "lightning": "electricity",
}  # fmt: skip
TOUCHES = ("touch", "ranged touch", "contact", "contact à distance")
# Of no kind that can be resisted, and no weapon's.
ENERGY = "energy"
NONLETHAL = "nonlethal"
BLEED = re.compile(rf"bleed ({EXPRESSION})|({EXPRESSION}) bleed")


@dataclass(kw_only=True)
class Harm:
    damage: DiceExpression = field(default_factory=DiceExpression)
    # False for an attack that only has an effect, such as a net's.
    wounds: bool = False
    # What the damage is made of, where the line says so.
    quality: str = ""
    threat: int = 20
    multiplier: int = 2
    riders: list[tuple[DiceExpression, str]] = field(default_factory=list)
    # What else the line says, such as "grab".
    extras: list[str] = field(default_factory=list)
    touch: bool = False

    def in_brackets(self) -> str:
        """As a stat block writes it."""
        main = [amount(self.damage, self.quality)] if self.wounds else []
        if main and self.threat != 20:
            main[0] += f"/{self.threat}-20"
        if main and self.multiplier != 2:
            main[0] += f"/x{self.multiplier}"
        riders = [amount(dice, kind) for dice, kind in self.riders]
        return " plus ".join(main + riders + self.extras)


def amount(dice: DiceExpression, kind: str) -> str:
    """In a French line, "1d6 force" would be Strength."""
    return f"{dice} {'points of force' if kind == 'force' else kind}".strip()


def read_brackets(harm: Harm, text: str, french: bool) -> None:
    text = read_critical(harm, CRITICAL_APART.sub(r"/\1\2", text.lower().strip()))
    if french:
        # "1d6 Force" is Strength, but "1d6 dégâts de force" is the kind of damage.
        text = re.sub(r"(?<=\d) force\b", " strength", text)
    if said := re.match(r"touch (?=\d)", text):
        harm.touch, text = True, text[said.end() :]
    # A comma before a number may be a decimal one.
    if re.search(r"\d,\d|, \d+$", text):
        raise not_damage(text)
    parts = split_outside_brackets(text, SEPARATOR)
    if len(parts) > 1 and parts[0] in TOUCHES:
        harm.touch, parts = True, parts[1:]
    main, *others = parts or [""]
    read_main(harm, main)
    for other in others:
        read_rider(harm, other)
    if NONLETHAL in harm.extras and harm.wounds and not harm.quality:
        harm.extras.remove(NONLETHAL)
        harm.quality = NONLETHAL
    harm.extras = [extra for extra in harm.extras if extra not in ("crit", "critical")]
    if any(map(STRAY_CRITICAL.search, harm.extras)):
        raise InputError(
            f"{quoted(text)} has a critical that is unclear. Write it like 1d8/19-20/x3."
        )


def not_damage(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} is not damage in dice. Write it like 1d8+4, 1d8+4/19-20/x3 "
        "or 1d8+4 plus 1d6 fire."
    )


def read_critical(harm: Harm, text: str) -> str:
    """Take the threat range and multiplier out of the damage, and give what is left."""
    if threat := THREAT.search(text):
        harm.threat = int(threat[1] or threat[2] or threat[3])
    rest = THREAT.sub("", text, count=1)
    if multiplier := MULTIPLIER.search(rest):
        harm.multiplier = int(multiplier[1] or multiplier[2])
    if not 2 <= harm.threat <= 20 or not 1 <= harm.multiplier <= limits.CRITICAL_MULTIPLIER:
        raise InputError(
            f"{quoted(text)} has an impossible critical. Use a threat range from 2-20 to 20, "
            f"and a multiplier from x1 to the limit of x{limits.CRITICAL_MULTIPLIER}."
        )
    return MULTIPLIER.sub("", rest, count=1)


def read_main(harm: Harm, text: str) -> None:
    # "1d6+3/1d6+1" gives both ends of a double weapon, and "1d4/curse" a rider.
    main, slash, after = (part.strip() for part in text.partition("/"))
    dice, words = dice_and_words(main)
    an_effect = re.fullmatch(r"[^\W\d]{2}[^\d]*", text) or BLEED.fullmatch(text)
    if an_effect or (dice is not None and ABILITY.search(words)):
        harm.extras.append(effect_named(text))
        return
    other_end = re.fullmatch(rf"(?=\d*d){EXPRESSION}", after)
    # "1d8+3-19-20" is a threat range that lost its slash.
    if (
        dice is None
        or re.search(r"-\d+-20\b", main)
        or re.search(r"\d ?d ?\d|^d\b", words)
        or (slash and not other_end and not re.fullmatch(r"[^\W\d]{3}\D*", after))
    ):
        raise not_damage(text)
    harm.damage, harm.wounds = dice, True
    terms = re.match(rf"({EXPRESSION}) ?\+ ?({TERM}) [^\W\d]", main)
    if words in QUALITIES and terms and ("d" in terms[2] or parse_dice(terms[1]).flat):
        # In "1d8+4+1d6 fire" and "1d8+4+1 fire" only the last term burns; in "2d6+3 fire", all.
        harm.damage = parse_dice(terms[1])
        harm.riders.append((parse_dice(terms[2]), words))
    elif words in (*QUALITIES, ENERGY):
        harm.quality = words
    elif terms and "d" in terms[2]:
        # In "1d8+4+2d6 vs. good", the words are a condition on the last dice.
        harm.damage = parse_dice(terms[1])
        read_rider(harm, main[terms.start(2) :])
    elif words:
        harm.extras.append(words)
    if after:
        harm.extras.append(f"other end {after}" if other_end else effect_named(after))


def read_rider(harm: Harm, text: str) -> None:
    dice, words = dice_and_words(text)
    if dice is None or words not in ("", ENERGY, *QUALITIES):
        harm.extras.append(effect_named(text))
        return
    kind = words if words in QUALITIES else ""
    if not harm.wounds:
        harm.damage, harm.quality, harm.wounds = dice, kind, True
    else:
        harm.riders.append((dice, kind))


def effect_named(text: str) -> str:
    """In English, if it is one that can be simulated."""
    english = re.sub(r"(?:(?:points? )?de )?\bsaignement\b", "bleed", text)
    if BLEED.fullmatch(english):
        return english
    english = term(text, "effects")
    return english if english in ("grab", "trip", "rend", "bleed", NONLETHAL) else text


def dice_and_words(text: str) -> tuple[DiceExpression | None, str]:
    match = re.fullmatch(rf"({EXPRESSION})(?: ((?!d\d)[^\W\d].*|[(\[].*))?", text)
    if not match:
        return None, text
    words = PADDING.sub("", match[2] or "")
    words = SYNONYMS.get(words, words)
    english = term(words, "effects")
    known = english in (ENERGY, *QUALITIES, *SYNONYMS)
    return parse_dice(match[1]), SYNONYMS.get(english, english) if known else words
