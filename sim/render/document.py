"""What a result says, apart from how it is shown. The terminal, notebooks and the page draw it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from sim.render.wording import printable

Tone = Literal["", "strong", "aside", "warning", "good", "bad", "ahead", "bar"]


@dataclass
class Text:
    """A paragraph, or a table's cell. It is never taken for markup."""

    kind: ClassVar[str] = "text"
    words: str
    tone: Tone = ""
    # Its interval, which follows it and may be set smaller.
    margin: str = ""
    # What may stand for it where room is short.
    brief: str = ""

    def __str__(self) -> str:
        return f"{self.words} {self.margin}" if self.margin else self.words


@dataclass
class Heading:
    kind: ClassVar[str] = "heading"
    words: str
    remark: str = ""


@dataclass
class Table:
    kind: ClassVar[str] = "table"
    # None for labelled lines.
    columns: list[Text] | None
    rows: list[list[Text]]
    # The places of the columns that hold figures.
    numeric: set[int] = field(default_factory=set)
    # The name of the result's tidy table that has these figures.
    data: str = ""
    # How it fits a narrow terminal: its cells wrap; its last columns go on below; or rows are cut.
    overflow: Literal["wrap", "continue", "cut"] = "wrap"


@dataclass
class Verbatim:
    """Lines that must not be wrapped, as a function of the width that they have, if any."""

    kind: ClassVar[str] = "verbatim"
    within: Callable[[int | None], str]


class Outcome(NamedTuple):
    """A draw has no side."""

    side: str
    members: str
    rate: float
    low: float
    high: float
    figure: str
    interval: str


@dataclass
class Outcomes:
    kind: ClassVar[str] = "outcomes"
    rows: list[Outcome]


Block = Text | Heading | Table | Verbatim | Outcomes


class Figure(NamedTuple):
    # Takes the axes to draw on.
    draw: Callable[[Any], object]
    # In inches.
    size: tuple[float, float]


@dataclass
class Document:
    title: str = ""
    # How it was played.
    byline: str = ""
    headline: str = ""
    caveats: list[str] = field(default_factory=list)
    # The figures of the headline; then what explains it; then what is shown only on request.
    lead: list[Block] = field(default_factory=list)
    body: list[Block] = field(default_factory=list)
    details: list[Block] = field(default_factory=list)
    # Notes of the form "who: what". None where they have no place.
    not_simulated: list[str] | None = None

    @property
    def omissions(self) -> list[Block]:
        """What is not simulated, gathered by who."""
        gathered: dict[str, list[str]] = {}
        for note in self.not_simulated or ():
            who, colon, what = note.partition(": ")
            gathered.setdefault(who if colon else "everyone", []).append(what if colon else note)
        if not gathered:
            return [text("Nothing that the scenario says is left out.")]
        return [labelled((who, "; ".join(what)) for who, what in gathered.items())]


def text(words: object, tone: Tone = "") -> Text:
    return words if isinstance(words, Text) else Text(printable(words), tone)


def heading(words: str, remark: str = "") -> Heading:
    return Heading(printable(words), printable(remark))


def table(
    columns: Sequence[object],
    rows: Iterable[Sequence[object]],
    numeric: Iterable[int] = (),
    data: str = "",
) -> Table:
    return Table([*map(text, columns)], [[*map(text, row)] for row in rows], set(numeric), data)


def labelled(pairs: Iterable[tuple[str, str]]) -> Table:
    return Table(None, [[text(label), text(words)] for label, words in pairs])


def verbatim(words: str) -> Verbatim:
    return Verbatim(lambda width: printable(words))
