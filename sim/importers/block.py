"""One pasted stat block, cut at its labels. Its lines may be wrapped, or run together."""

import re
from dataclasses import dataclass, field

from sim.errors import InputError
from sim.importers import limits
from sim.importers.headers import IGNORED, LISTS, Column, column_of
from sim.importers.labels import STATISTICS, Label, Part, folded, labels_in
from sim.importers.records import Values
from sim.importers.wrapping import ATTACKS, Line, continued, continues, is_sentence, unwrapped

PROSE = (Part.TACTICS, Part.ABILITIES, Part.DESCRIPTION)
SIZES = "fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal"
ALIGNMENT = r"(?:[lnc][gne]|n|any alignment|any|unaligned)"
# "CE Large humanoid (giant)" and "Humanoïde (géant) de taille G, CM".
ENGLISH_TYPE = re.compile(
    rf"(?:^|\b(?P<alignment>{ALIGNMENT}) )(?P<size>{SIZES}) "
    r"(?P<type>aberration|animal|construct|dragon|fey"
    r"|(?:monstrous )?humanoid|magical beast|ooze|outsider|plant|undead|vermin)"
    r"(?: ?\((?P<subtype>[^()]*)\))?(?:,.{0,20})?$"
)
FRENCH_TYPE = re.compile(
    r"(?P<type>aberration|animal|creature (?:artificielle|magique)|dragon|exterieur|fee"
    r"|humanoide(?: monstrueux)?|mort[- ]vivant|plante|vase|vermine)e?"
    r"(?: ?\((?P<subtype>[^()]*)\))?,? de taille (?P<size>[a-z]+)(?: ?\((?P<after>[^()]*)\))?"
)
# Where the type is none of Pathfinder's.
SIZE_ALONE = re.compile(
    rf"(?:^{ALIGNMENT}|^[^.]{{1,60}} de taille) (?P<size>{SIZES}|i|min|t?[pg]|m|gig|c)\b"
)
CLASS_LEVEL = re.compile(
    r"((?:\w{1,9} d')?[^\W\d]{3,20})(?: \([^()]{0,60}\))? (\d{1,2})(?=/|,|$| \()"
)
ABILITY = re.compile(
    r"(?:^|(?<=\. ))([^\W\d][^.:;()]{0,40}?) ?\((?:ex|su|sp|ext|sur|mag)\b[^()]{0,20}\)", re.I
)
# A block leaves out the lines that would be empty, where a sheet may just lack the column.
NONE_UNLESS_PRINTED = (
    "senses", "aura", "defensive_abilities", "dr", "immune", "resist", "sr", "weaknesses",
    "special_attacks", "spells", "feats", "skills", "special_qualities",
)  # fmt: skip


@dataclass
class Piece:
    """A label, and the text up to the next."""

    column: Column
    text: str = ""


def read_block(name: str, rating: str, lines: list[Line]) -> Values:
    block = Block(unwrapped(lines))
    block.add(column_of("name"), name)
    if rating:
        block.add(column_of("cr"), rating)
    for line in block.lines:
        block.read(line)
    return block.values()


@dataclass
class Block:
    lines: list[Line]
    part: Part = Part.OPENING
    pieces: list[Piece] = field(default_factory=list)
    # The piece that a wrapped line would continue.
    open: Piece | None = None
    # The lines of its prose.
    abilities: list[str] = field(default_factory=list)
    tactics: list[str] = field(default_factory=list)
    in_ability: bool = False

    def __post_init__(self) -> None:
        opening = " ".join(line.text[:500] for line in self.lines[:20])
        # Otherwise a capital tells a label from the same word in a text.
        self.one_case = opening.islower() or opening.isupper()
        self.has_headings = any(folded(line.text[:20]) in STATISTICS for line in self.lines)

    def read(self, line: Line) -> None:
        if self.read_keyed(line.text):
            return
        done = 0
        for label, start, end in labels_in(line.text):
            # A field's first word is no label, as in "Special Attacks Ranged Legerdemain".
            first_word = 0 < start == done and self.open is not None and not label.figure
            if start >= done and not first_word and self.is_label(label, line.text, start, end):
                self.add_text(line, line.text[done:start], wrapped=done == 0)
                self.begin(label, line.text[start:end].strip(" .:"))
                if label.field == "spells":
                    # The label says whose spells they are.
                    self.add_text(line, line.text[start:end], wrapped=False)
                done = end
        self.add_text(line, line.text[done:], wrapped=done == 0)

    def read_keyed(self, text: str) -> bool:
        """A line such as "Touch AC: 11", under any header that a sheet may have."""
        keyed = re.fullmatch(r"([^:]{1,40}?) ?: ?(.*)", text)
        if not keyed or self.part in PROSE or any(at == 0 for _, at, _ in labels_in(text[:60])):
            return False
        column = column_of(keyed[1])
        if column.field:
            self.open = self.add(column, keyed[2])
        return bool(column.field)

    def is_label(self, label: Label, text: str, start: int, end: int) -> bool:
        if not label.field:
            return self.is_heading(label, text, start, end)
        if self.part in PROSE:
            # "Base Statistics" repeats the labels, with the figures before rage or spells.
            resumes = label.field == "strength" and start == 0 and not self.has_headings
            return resumes and self.part == Part.TACTICS
        if self.part == Part.ECOLOGY:
            return label.part == Part.ECOLOGY
        if label.field == "cr" and self.has("cr"):
            return False
        if start == 0:
            return self.starts_line(label, text, text[:end])
        return self.breaks_line(
            label, text[start:end], text[max(start - 2, 0) : start].strip()[-1:]
        )

    def starts_line(self, label: Label, text: str, word: str) -> bool:
        backwards = label.part < self.part
        if is_sentence(text) and (backwards or self.has(label.field)) and label.field != IGNORED:
            return False
        if label.figure or not self.may_wrap():
            return True
        marked = word[0].isupper() or ":" in word or self.one_case
        # A list of feats may wrap before "Ranged Trip".
        return marked and not (backwards and not re.search(r"[\d:]", text))

    def breaks_line(self, label: Label, word: str, before: str) -> bool:
        """`before` is the last mark or letter before the word."""
        if label.figure and before == ";":
            return True
        if label.part < self.part or (label.field in ("ac", "hp") and self.has(label.field)):
            return False
        capital = (word[0].isupper() or ":" in word) and not self.one_case
        if label.figure:
            return capital or label.field == "hp" or before == ","
        if before == ";":
            return capital or label.part == self.part
        return capital and before != ","

    def is_heading(self, label: Label, text: str, start: int, end: int) -> bool:
        if start == 0 and end == len(text):
            return self.part < Part.DESCRIPTION or not self.has("ac")
        if label.part <= self.part or folded(text[max(start - 5, 0) : start]) == "base ":
            return False
        # Where lines are run together, a heading is in capitals or just before its first label.
        following = next(labels_in(text[end : end + 40]), None)
        leads = following is not None and following[1] == 0 and following[0].part == label.part
        return leads or (text[start:end].isupper() and not self.one_case)

    def may_wrap(self) -> bool:
        """Whether a line that starts with "resist" or "aura" may be the rest of the one above."""
        if self.open is None:
            return False
        return self.open.column.field in (*LISTS, *ATTACKS, IGNORED) or ";" in self.open.text

    def add(self, column: Column, text: str = "") -> Piece:
        if len(self.pieces) >= limits.LABELS:
            raise InputError(
                f"it is over the limit of {limits.LABELS} labels and lines. Shorten it."
            )
        self.pieces.append(Piece(column, text))
        return self.pieces[-1]

    def has(self, name: str) -> bool:
        return any(piece.column.field == name for piece in self.pieces)

    def begin(self, label: Label, word: str) -> None:
        self.part, self.open = label.part, None
        self.tactics += [word] * (label.part == Part.TACTICS and bool(label.field))
        if label.field and label.part not in PROSE:
            self.open = self.add(Column(word, label.field))

    def add_text(self, line: Line, text: str, wrapped: bool) -> None:
        text = text.strip()
        if not text:
            return
        if self.part in PROSE or (wrapped and self.part > Part.TACTICS and ABILITY.match(text)):
            self.open = None
            self.add_prose(line, text)
        elif self.part == Part.OPENING and (kind := size_and_type(text)):
            self.add_kind(line, text, kind, wrapped)
        elif self.open and self.open.column.field == "xp" and not self.open.text:
            # Where lines are run together, the race and classes come next.
            self.open.text, *rest = re.split(r"(?<=\d) (?=[^\W\d])", text, maxsplit=1)
            self.add_classes("".join(rest))
        elif self.open and (not wrapped or continues(self.open.column.field, self.open.text, line)):
            self.open.text = continued(self.open.column.field, self.open.text, text)
        elif self.part == Part.OPENING:
            self.add_classes(text)
        else:
            self.open = None
            if self.part != Part.ECOLOGY and not is_sentence(text):
                self.add(Column(f"line {line.number}"), text)

    def add_prose(self, line: Line, text: str) -> None:
        """An ability's paragraph runs from its heading to the next empty line."""
        self.in_ability = bool(ABILITY.search(text)) or (self.in_ability and not line.parted)
        if self.part == Part.TACTICS:
            self.tactics.append(text)
        elif self.part != Part.DESCRIPTION and self.in_ability:
            self.abilities.append(text)

    def add_kind(self, line: Line, text: str, kind: re.Match[str], wrapped: bool) -> None:
        self.add_text(line, text[: kind.start()], wrapped)
        self.open = None
        names = {"size": "size", "type": "type", "subtype": "subtype", "after": "subtype"}
        names["alignment"] = "alignment"
        for group, header in names.items():
            if kind.groupdict().get(group):
                self.add(column_of(header), text[slice(*kind.span(group))])

    def add_classes(self, text: str) -> None:
        """From a line such as "Male human fighter 2/rogue 3"."""
        levels = CLASS_LEVEL.findall(re.sub(r" \([^()]*\d[^()]*\)$", "", text))
        if levels and not self.has("classes"):
            self.add(column_of("classes"), "/".join(map(" ".join, levels)))

    def values(self) -> Values:
        values = [(piece.column, piece.text.strip(" ,;")) for piece in self.pieces]
        for name in ATTACKS:
            # Each line of attacks is a choice of its own.
            lines = [text for column, text in values if column.field == name and text]
            values = [pair for pair in values if pair[0].field != name]
            values.append((column_of(name), " or ".join(lines)))
        for name, lines in (("special_abilities", self.abilities), ("tactics", self.tactics)):
            values.append((column_of(name), " ".join(lines)[: limits.CELL_LENGTH]))
        values = [(column, text) for column, text in values if column.field != IGNORED]
        return with_perception(values) + [(column_of(name), "") for name in NONE_UNLESS_PRINTED]


def size_and_type(text: str) -> re.Match[str] | None:
    line = folded(text[:300])
    return ENGLISH_TYPE.search(line) or FRENCH_TYPE.search(line) or SIZE_ALONE.search(line)


def with_perception(values: Values) -> Values:
    """Perception is printed among the senses, and is a skill."""
    skills = " ".join(text for column, text in values if column.field == "skills").lower()
    kept: Values = []
    for column, text in values:
        if column.field == "senses" and (found := re.search(r"(?i)perception [-+]?\d.*", text)):
            text = text[: found.start()].strip(" ,;")
            kept += [(column_of("skills"), found[0])] * ("perception" not in skills)
        kept.append((column, text))
    return kept
