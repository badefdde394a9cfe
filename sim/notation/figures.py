"""Figures: 3, "1d6+2", "1 + bab / 4", "event.damage / 2". They are parsed, never run as Python."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from sim import limits
from sim.engine.abilities.figures import MOST, OPERATIONS, Arithmetic, Number, Rolled, calculate
from sim.engine.core.dice import Amount, Pool
from sim.engine.state.predicates import Figure
from sim.errors import InputError, quoted
from sim.notation.dice import DiceExpression, parse_dice
from sim.notation.readings import SHEET_NUMBERS, Known, reading_of
from sim.notation.text import plain

if TYPE_CHECKING:
    from lark import Lark

GRAMMAR = r"""
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: term | product TIMES term -> operation
    ?term: DICE -> dice
         | NUMBER -> number
         | NAME "(" sum "," sum ")" -> function
         | NAME -> name
         | MINUS term -> negative
         | PLUS term -> positive
         | "(" sum ")"
    DICE.2: /[0-9]{0,5}d[0-9]{1,5}\b/
    NUMBER: /[0-9]{1,7}/
    NAME: /[^\W\d][\w.]*/
    PLUS: "+"
    MINUS: "-"
    TIMES: "*" | "/"
    %ignore " "
"""
# For checking a figure with no sheet at hand.
ANY_SHEET = dict.fromkeys(SHEET_NUMBERS, 1)


# A sheet asks for the same dice dozens of times, and an `Amount` never changes.
@lru_cache(maxsize=4096)
def amount_of(dice: DiceExpression | str | int) -> Amount:
    dice = dice if isinstance(dice, DiceExpression) else parse_dice(str(dice))
    return Amount([Pool(count, sides) for count, sides in dice.pools], dice.flat, str(dice))


@cache
def parser() -> "Lark":
    from lark import Lark

    return Lark(GRAMMAR, start="sum", parser="lalr", lexer="basic")


@lru_cache(maxsize=512)
def tree_of(text: str) -> Any:
    from lark import UnexpectedInput

    try:
        return parser().parse(plain(text).lower().replace("\u00d7", "*"))
    except UnexpectedInput:
        raise InputError(
            f'{quoted(text)} is not a figure. Write it like 2, "1d6+1" or "event.damage / 2".'
        ) from None


@lru_cache(maxsize=512)
def as_dice(written: str | int) -> Amount | None:
    """If that is all it is."""
    try:
        return amount_of(written)
    except InputError:
        return None


def parse_figure(written: str | int, known: Known, sheet: Mapping[str, int] = ANY_SHEET) -> Figure:
    """What is fixed by the sheet is worked out now, and may leave only a `Number`."""
    if isinstance(written, int):
        return Number(max(min(written, MOST), -MOST))
    if dice := as_dice(written):
        return Rolled(dice) if dice.pools else Number(dice.flat)
    figure = from_tree(tree_of(written), 0, known, sheet)
    if not isinstance(figure, Number | Rolled):
        figure.text = plain(written)
    return figure


def from_tree(tree: Any, depth: int, known: Known, sheet: Mapping[str, int]) -> Figure:
    if depth > limits.CONDITION_DEPTH:
        raise InputError(f"the figure has over {limits.CONDITION_DEPTH} parts. Simplify it.")
    word = str(tree.children[0])
    if tree.data == "dice":
        return Rolled(amount_of(word))
    if tree.data == "number":
        return Number(int(word))
    if tree.data == "name":
        return Number(sheet[word]) if word in sheet else reading_of(word, known)
    trees = [own for own in tree.children if not isinstance(own, str)]
    parts = [from_tree(own, depth + 1, known, sheet) for own in trees]
    if tree.data in ("negative", "positive"):
        return combined(word, Number(0), parts[0])
    if tree.data == "function" and word == "dice":
        return dice_of(*parts)
    if tree.data == "function" and word not in ("min", "max"):
        raise InputError(f"{quoted(word)} is no function. Use min, max or dice.")
    return combined(word if tree.data == "function" else str(tree.children[1]), *parts)


def dice_of(count: Figure, sides: Figure) -> Figure:
    if not (isinstance(count, Number) and isinstance(sides, Number)):
        raise InputError("the dice must be known before the fight. Use the sheet's numbers.")
    return Rolled(amount_of(f"{max(count.value, 1)}d{sides.value}"))


def combined(operation: str, left: Figure, right: Figure) -> Figure:
    which = OPERATIONS.index(operation)
    if isinstance(left, Number) and isinstance(right, Number):
        return Number(calculate(which, left.value, right.value))
    return Arithmetic("", which, left, right)


def rolls_dice(figure: Figure) -> bool:
    if isinstance(figure, Arithmetic):
        return rolls_dice(figure.left) or rolls_dice(figure.right)
    return isinstance(figure, Rolled)
