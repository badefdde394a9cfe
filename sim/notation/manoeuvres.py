"""CMB and CMD as stat blocks print them: "+7 (+9 trip)", "14 (18 vs. trip)"."""

import re
from dataclasses import dataclass, field

from sim import limits
from sim.engine.combat.contests import MANOEUVRES
from sim.errors import InputError, quoted
from sim.notation.french import translated
from sim.notation.text import plain

# How a stat block may write each, as in "vs. bull rush" and "can't be tripped".
STEMS = {name: name.removesuffix("e") for name in MANOEUVRES} | {"grapple": "gra(ppl|b)"}
IMPOSSIBLE = re.compile(r"^can(?:'t|not|t) be |impossibles?$")
# A dash, as a swarm has, with or without a remark on it.
NO_SCORE = re.compile(r"-+(?: ?[(;,][^\d]*| [a-z][^\d]*)?")
FILLERS = {
    "vs", "versus", "against", "to", "on", "for", "when", "with", "and", "or", "a", "start",
    "attempts", "checks", "contre", "pour", "en", "le", "la", "les", "l", "et", "ou",
}  # fmt: skip


@dataclass(frozen=True)
class ManoeuvreScore:
    usual: int
    # The figures that the brackets give for some manoeuvres, and those that cannot be done.
    cases: dict[str, int] = field(default_factory=dict)
    never: tuple[str, ...] = ()
    # What the brackets say that is about no manoeuvre, or holds only at times.
    unread: tuple[str, ...] = ()


def named_in(text: str) -> list[str]:
    """The manoeuvres that a clause is about; none if it also sets a condition on them."""
    rest = re.sub(rf"\b(?:{'|'.join(STEMS.values())})\w*", " ", text)
    if not set(re.findall(r"[^\W\d]+", rest)) <= FILLERS:
        return []
    return [name for name, stem in STEMS.items() if re.search(rf"\b{stem}", text)]


def parse_manoeuvre_score(value: int | str) -> ManoeuvreScore:
    text = plain(str(value)).lower()
    if NO_SCORE.fullmatch(text):
        return ManoeuvreScore(0, never=MANOEUVRES)
    match = re.fullmatch(r"([-+]?\d{1,9})(?: ?\((.*)\))?", text)
    if not match or len(text) > limits.TEXT_LENGTH:
        raise InputError(
            f'{quoted(value)} is not a CMB or CMD. Write 14, "14 (18 vs. trip)" '
            'or "14 (can\'t be tripped)".'
        )
    usual = int(match[1])
    cases: dict[str, int] = {}
    never: list[str] = []
    unread: list[str] = []
    for clause in clauses_of(match[2] or ""):
        figure = re.match(r"[-+]?\d{1,9}(?!\d)", clause)
        words, barred = IMPOSSIBLE.subn("", clause[figure.end() :] if figure else clause)
        names = named_in(translated(words, "manoeuvres"))
        if names and barred and not figure:
            never += names
        elif names and figure and not barred and not cases.keys() & names:
            # In "22 (+4 vs. trip)", the 4 is a bonus and not the total.
            adds = clause[0] == "+" and text[0] != "+" and int(figure[0]) < usual
            cases |= dict.fromkeys(names, int(figure[0]) + usual * adds)
        else:
            unread.append(clause)
    if max(map(abs, [usual, *cases.values()])) > limits.BONUS:
        raise InputError(f"{quoted(value)} is past the limit of {limits.BONUS:,}. Use less.")
    return ManoeuvreScore(usual, cases, tuple(never), tuple(unread))


def clauses_of(brackets: str) -> list[str]:
    """Each starts at a figure or a "can't be", or is a French "... impossible"."""
    starts = r"(?<![-+\d])(?=[-+]?\d)|(?=can(?:'t|not|t) be )|[,;](?=[^,;\d]*impossible)"
    clauses = [clause.strip(" ,;") for clause in re.split(starts, brackets)]
    return [re.sub(r",? (?:or|and)$", "", clause) for clause in clauses if clause]
