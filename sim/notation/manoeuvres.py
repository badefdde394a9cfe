"""CMB and CMD as stat blocks print them: "+7 (+9 trip)", "14 (18 vs. trip)"."""

import re
from dataclasses import dataclass, field

from sim import limits
from sim.engine.contests import MANOEUVRES
from sim.errors import InputError, quoted
from sim.notation.text import plain

# How a stat block may write each, as in "vs. bull rush" and "can't be tripped".
STEMS = {name: name.removesuffix("e") for name in MANOEUVRES} | {"grapple": "gra(ppl|b)"}


@dataclass(frozen=True)
class ManoeuvreScore:
    usual: int
    # The figures that the brackets give for some manoeuvres, and those that cannot be done.
    cases: dict[str, int] = field(default_factory=dict)
    never: tuple[str, ...] = ()
    # What the brackets say that is about no manoeuvre.
    unread: tuple[str, ...] = ()


def named_in(text: str) -> list[str]:
    return [name for name, stem in STEMS.items() if re.search(rf"\b{stem}", text)]


def parse_manoeuvre_score(value: int | str) -> ManoeuvreScore:
    match = re.fullmatch(r"([-+]?\d{1,9})(?: ?\((.*)\))?", plain(str(value)).lower())
    if not match:
        raise InputError(
            f'{quoted(value)} is not a CMB or CMD. Write 14, "14 (18 vs. trip)" '
            'or "14 (can\'t be tripped)".'
        )
    brackets, *barred = re.split(r"can.{0,3}t be ([^\d]*)", match[2] or "")
    brackets += " ".join(barred[1::2])
    # Each figure holds for the manoeuvres named before the next figure.
    figures = re.findall(r"([-+]?\d{1,9})([^\d]*)", brackets)
    cases = {name: int(figure) for figure, words in reversed(figures) for name in named_in(words)}
    never = tuple(named_in(" ".join(barred[::2])))
    clauses = ["".join(figure) for figure in figures] + [f"can't be {own}" for own in barred[::2]]
    unread = [own.strip(" ,;") for own in clauses or [brackets] if own and not named_in(own)]
    score = ManoeuvreScore(int(match[1]), cases, never, tuple(unread))
    if max(map(abs, [score.usual, *cases.values()])) > limits.BONUS:
        raise InputError(f"{quoted(value)} is past the limit of {limits.BONUS:,}. Use less.")
    return score
