"""The labels and headings of a printed stat block, in English and in French."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from sim.importers.headers import IGNORED
from sim.notation.text import unaccented


class Part(IntEnum):
    """In the order of printing."""

    OPENING = 0
    DEFENCE = 1
    OFFENCE = 2
    TACTICS = 3
    STATISTICS = 4
    ECOLOGY = 5
    ABILITIES = 6
    DESCRIPTION = 7


@dataclass(frozen=True)
class Label:
    field: str
    part: Part
    # Patterns, in lower case and without accents. With no field, this is a heading.
    names: str
    # What must follow it. Any text may follow a label that has none.
    figure: str = ""


NUMBER = r"\d"
BONUS = r"[-+] ?\d|\d++(?! ?(?:m|c|ft)\b|[,.]\d|d\d)"
# A creature may lack a score, or a manoeuvre figure.
SCORE = r"\d++(?!d\d)|-(?! ?\d)|[,;]"
ANY_FIGURE = r"[-+\d]"
SPELLS = (
    r"(?:[a-z]+ ){0,2}?(?:spell-? ?like abilit(?:y|ies)|(?:spells|extracts) (?:known|prepared))"
    r"|psychic magic|pouvoirs? magiques?|(?:sorts|extraits)(?: [a-z']+){0,3}? (?:connus|prepares)"
)
STATISTICS = ("statistics", "statistiques", "caracteristiques")
BASE_STATISTICS = ("base statistics", "statistiques de base", "caracteristiques de base")
# fmt: off
LABELS = (
    Label("", Part.DEFENCE, "defen[sc]es?"),
    Label("", Part.OFFENCE, "offen[sc]e|attaques?"),
    Label("", Part.TACTICS, "tactics|tactiques?"),
    Label("", Part.STATISTICS, "|".join(STATISTICS)),
    Label("", Part.ECOLOGY, "ecology|ecologie"),
    Label("", Part.ABILITIES, "special abilities|capacites speciales|pouvoirs speciaux"),
    Label("", Part.DESCRIPTION, "description|about|variants?|variantes?"),
    Label("source", Part.OPENING, "source"),
    Label("cr", Part.OPENING, "cr|fp", NUMBER),
    Label("xp", Part.OPENING, "xp|px", NUMBER),
    Label("init", Part.OPENING, "initiative|init", ANY_FIGURE),
    Label("senses", Part.OPENING, "senses|sens"),
    Label("aura", Part.OPENING, "auras?"),
    Label("ac", Part.DEFENCE, "ac|armou?r class|ca|classe d'armure", NUMBER),
    Label("hp", Part.DEFENCE, "hp|hit points|pv|points de vie", NUMBER),
    Label("fortitude", Part.DEFENCE, "fortitude|fort|vigueur|vig", BONUS),
    Label("reflex", Part.DEFENCE, "reflexes|reflex|ref", BONUS),
    Label("will", Part.DEFENCE, "will|volonte|vol", BONUS),
    Label("defensive_abilities", Part.DEFENCE,
          "defensive abilities|capacites? defensives?|pouvoirs defensifs"),
    Label("dr", Part.DEFENCE, "dr|rd", NUMBER),
    Label("sr", Part.DEFENCE, "sr|rm", NUMBER),
    Label("immune", Part.DEFENCE, "immune|immunities|immunites?"),
    Label("resist", Part.DEFENCE, "resist|resistances?"),
    Label("weaknesses", Part.DEFENCE, "weakness(?:es)?|faiblesses?|vulnerabilites?"),
    Label("speed", Part.OFFENCE, "speed|spd|vd|vitesse(?: de deplacement)?",
          r"\d|fly|swim|climb|burrow|vol|nage|escalade|creusement"),
    Label("melee", Part.OFFENCE, "melee|(?:attaques? )?(?:au )?corps[- ]a[- ]corps|cac"),
    Label("ranged", Part.OFFENCE, "ranged|(?:attaques? )?(?:a )?distance"),
    Label("space", Part.OFFENCE, "space|espace(?: occupe)?", NUMBER),
    Label("reach", Part.OFFENCE, "reach|allonge", NUMBER),
    Label("space_and_reach", Part.OFFENCE, "space ?/ ?reach|espace(?: occupe)? ?/ ?allonge",
          NUMBER),
    Label("special_attacks", Part.OFFENCE, "special attacks?|attaques? speciales?"),
    Label("spells", Part.OFFENCE, SPELLS),
    Label(IGNORED, Part.TACTICS,
          "before combat|during combat|morale?|avant le combat|pendant le combat|"
          + "|".join(BASE_STATISTICS)),
    Label("strength", Part.STATISTICS, "str|for|force", SCORE),
    Label("dexterity", Part.STATISTICS, "dex", SCORE),
    Label("constitution", Part.STATISTICS, "con", SCORE),
    Label("intelligence", Part.STATISTICS, "int", SCORE),
    Label("wisdom", Part.STATISTICS, "wis|sag", SCORE),
    Label("charisma", Part.STATISTICS, "cha", SCORE),
    Label("base_attack", Part.STATISTICS, "base atk|base attack(?: bonus)?|bab|bba", ANY_FIGURE),
    Label("cmb", Part.STATISTICS, "cmb|bmo", ANY_FIGURE),
    Label("cmd", Part.STATISTICS, "cmd|dmd", ANY_FIGURE),
    Label("feats", Part.STATISTICS, "feats|dons?"),
    Label("skills", Part.STATISTICS, "skills|competences?"),
    Label(IGNORED, Part.STATISTICS,
          "racial modifiers?|languages?|traits(?= [a-z])|modificateurs? racia(?:l|ux)|langues?"),
    Label("special_qualities", Part.STATISTICS, "sq|special qualities|particularites?"),
    Label("gear", Part.STATISTICS,
          "(?:combat |other )?gear|(?:autre )?equipement(?: de combat)?|possessions"),
    Label(IGNORED, Part.ECOLOGY,
          "environment|organi[sz]ation(?: sociale)?|treasure|environnement|tresor"),
)
# fmt: on
FRENCH = re.compile(r"\b(?:ca|pv|fp|vd|bba|px|points de vie) ?:? ?[-+]?\d")
ENGLISH = re.compile(r"\b(?:ac|hp|cr|speed|atk|hit points) ?:? ?[-+]?\d")


class Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = unaccented(chr(code).replace("\u2019", "'"))[:1] or " "
        return self[code]


def folded(text: str) -> str:
    """In lower case and without accents, letter for letter, so that places in it stay true."""
    return text.lower() if text.isascii() else text.translate(Folding())


def language_in(text: str) -> str:
    return "fr" if len(FRENCH.findall(folded(text))) > len(ENGLISH.findall(folded(text))) else "en"


@cache
def any_label() -> re.Pattern[str]:
    def pattern(label: Label) -> str:
        # A site may run a bold label into its figure: "AC16".
        follows = rf"\.? ?:? ?(?={label.figure})" if label.figure else r"(?![\w'-]) ?:? ?"
        return f"((?:{label.names}){follows})"

    return re.compile(rf"(?<![\w'-])(?:{'|'.join(map(pattern, searched()))})")


@cache
def searched() -> list[Label]:
    """Headings come last, since "Attaque" also begins "Attaque spéciale"."""
    return sorted(LABELS, key=lambda label: (not label.field, label.field == "spells"))


def labels_in(line: str) -> Iterator[tuple[Label, int, int]]:
    """Each word outside brackets that could be a label, with where it starts and ends."""
    text, depth, seen, start = folded(line), 0, 0, 0
    while match := any_label().search(text, start):
        between = text[seen : match.start()]
        depth = max(0, depth + between.count("(") - between.count(")"))
        seen, start = match.start(), match.start() + 1
        if not depth:
            yield searched()[(match.lastindex or 1) - 1], match.start(), match.end()
