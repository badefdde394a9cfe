"""Cleaning a cell, and reading the numbers in it as spreadsheets and people write them."""

import html
import re
from fractions import Fraction

from sim import limits
from sim.errors import InputError, quoted
from sim.notation.distance import UNITS_A_SQUARE
from sim.notation.text import plain, split_outside_brackets, unaccented

NOTHING = ("", "-", "--", "none", "n/a", "null", "aucun", "aucune", "neant")
# A cell cut from a page may run on into the next labels: "+5; CMB +11; CMD 25".
LABELS = {
    "Senses": "senses", "Ref": "reflex", "Will": "will", "Immune": "immune", "Resist": "resist",
    "SR": "sr", "Ranged": "ranged", "Reach": "reach", "CMB": "cmb", "CMD": "cmd",
    "Special Attacks": "special_attacks", "Special attacks": "special_attacks",
    "Special Attack": "special_attacks", "Special Abilities": "special_abilities",
}  # fmt: skip
RUNS_ON = ("init", "fortitude", "dr", "melee", "ranged", "space", "reach", "base_attack", "cmb")
LABEL = re.compile(rf"(?<=[\d).-])[;,]? ({'|'.join(LABELS)}) ")
MONTHS = ("jan", "f", "mar", "a[pv]r", "ma[iy]", "ju(?:n|in)", "ju(?:l|il)", "a(?:ug|ou)")
NUMBER = re.compile(r"([-+]?) ?(\d{1,3}(?:[, ]\d{3})+|\d{1,9})(?:[.,]0{1,2})?(?![.,]?\d)")
LENGTH = re.compile(
    r"(?<![\d.,])(?P<whole>\d{1,6}(?:[.,]\d{1,2})?(?!\d|/2))?(?P<half>[- ]?(?:1/2|½))?"
    rf"(?:[ -]?(?P<unit>{'|'.join(sorted(UNITS_A_SQUARE, key=len, reverse=True))})(?![a-z])\.?)?"
)
HALF_SQUARE = Fraction(5, 2)
FRACTIONS = {"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅙": "1/6", "⅛": "1/8"}


def cleaned(cells: dict[str, str]) -> dict[str, str]:
    """Without markup, and with each text that ran on put under its own field."""
    texts = {field: without_markup(text) for field, text in cells.items()}
    for field in texts.keys() & {"gear", "spells", "special_qualities", "special_attacks"}:
        # Hero Lab marks what is from another book, as in "blunt arrows[APG]".
        texts[field] = re.sub(r"\[[A-Z]{1,5}\]", "", texts[field])
    for field in RUNS_ON:
        if field in texts:
            texts[field], *others = LABEL.split(texts[field])
            for label, text in zip(others[::2], others[1::2], strict=True):
                texts[LABELS[label]] = ", ".join(filter(None, (texts.get(LABELS[label]), text)))
    return texts


def without_markup(text: str) -> str:
    bare = re.sub(r"</?[a-zA-Z][^<>]*>", " ", text)
    # Some entities come without their semicolon, which the html module then leaves alone.
    return plain(html.unescape(re.sub(r"&[mn]dash\b;?", "-", re.sub(r"(&#\d{8})\d+", r"\1", bare))))


def is_nothing(text: str) -> bool:
    return unaccented(text) in NOTHING


def items_in(text: str) -> list[str]:
    return [
        item for item in split_outside_brackets(text, r"(?<!\d),|,(?!\d)|;") if not is_nothing(item)
    ]


def leading_number(text: str) -> int | None:
    """The 15 of "15 (2d8+6)"; but nothing of "2d8+6", "15.5", "15-20" or "15/12"."""
    match = NUMBER.match(text)
    if not match or re.match(
        r" ?(?:[dD]\d|[-+/x*] ?\d|%|[eE][-+]?\d|k\b)| \d", text[match.end() :]
    ):
        return None
    digits = re.sub("[, ]", "", match[2])
    return int(match[1] + digits) if len(digits) <= 9 else None


def date_parts(text: str) -> set[int] | None:
    """The day and month of a date, which is what a spreadsheet makes of 1/2 and of 2-1/2."""
    text = unaccented(text)
    if iso := re.fullmatch(r"\d{4}-(\d\d)-(\d\d)(?:[ t][\d:]+)?", text):
        return {int(iso[1]), int(iso[2])}
    if slashed := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.](?:\d\d){1,2}(?: [\d:]+)?", text):
        return {int(slashed[1]), int(slashed[2])}
    named = re.fullmatch(r"(\d\d?)[- ]([a-z]{3,4})\.?", text)
    if named and named[2] not in UNITS_A_SQUARE:
        months = [n for n, month in enumerate(MONTHS, 1) if re.match(month, named[2])]
        return {int(named[1]), months[0]} if months else None
    return None


def rating_in(text: str) -> float | None:
    """A challenge rating: 7, 1/3, 0.33, ⅓, or the date that 1/3 became."""
    text = re.sub(r"^(?:cr|fp) ?", "", FRACTIONS.get(text, text), flags=re.IGNORECASE)
    if (parts := date_parts(text)) is not None:
        return 1 / max(parts) if min(parts) == 1 and 2 <= max(parts) <= 8 else None
    match = re.match(r"(1 ?/ ?[1-9]\d?|\d{1,3}(?:[.,]\d{1,20})?)(?:$|/? ?(?:\(|mr))", text.lower())
    if not match:
        return None
    rating = float(Fraction(match[1].replace(",", ".").replace(" ", "")))
    rounded_from = [1 / n for n in (3, 6, 8) if abs(rating - 1 / n) < 0.0075]
    return rounded_from[0] if rounded_from else rating


def length_in(text: str, french: bool, tiny: bool = False) -> Fraction | None:
    """The first length in a text, in feet. With no unit, it is in feet, or in French in metres."""
    found = (
        match for match in LENGTH.finditer(unaccented(text)) if match["whole"] or match["half"]
    )
    match = next(found, None)
    if match is None:
        return None
    rest = match.string[match.end() :]
    if (
        re.match(r" ?(?:km|cm|mi|yd|yard|mph|in\b(?! [a-z]))|[\d/]|[.,]\d", rest)
        or match.string[: match.start()] == "-"
    ):
        raise InputError(f'{quoted(text)} is not a distance. Write it like "9 m" or "30 ft".')
    number = Fraction((match["whole"] or "0").replace(",", ".")) + Fraction(bool(match["half"]), 2)
    # Lengths in feet go by fives, but for a half square and a tiny creature's space.
    usual = number % 5 == 0 or number == HALF_SQUARE or (tiny and number < HALF_SQUARE)
    if not (match["unit"] or french or usual):
        raise InputError(
            f"{quoted(text)} could be in feet, metres or squares. "
            f'Give it a unit, as in "{float(number):g} m".'
        )
    return 5 * number / UNITS_A_SQUARE[match["unit"] or ("m" if french else "ft")]


def in_feet(feet: Fraction) -> str:
    """As a sheet's distance. Half a foot is as fine as any stat block goes."""
    return f"{int(2 * feet) / 2:g} ft"


def shortened(text: str, length: int = limits.TEXT_LENGTH // 4) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."
