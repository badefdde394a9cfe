"""What kind of thing an ability is, for immunities and for bonuses on saves. A set is a mask."""

from __future__ import annotations

from typing import Final

TAGS: Final = (
    "mind-affecting", "fear", "charm", "compulsion", "enchantment", "illusion", "sleep",
    "paralysis", "poison", "disease", "death", "petrification", "polymorph", "curse",
    "energy drain", "ability damage", "hindrance", "gaze", "breath", "channel", "light",
    "area", "spell", "resistible", "inhaled", "damaging", "supernatural",
)  # fmt: skip


def tags_mask(tags: list[str]) -> int:
    return sum(1 << TAGS.index(tag) for tag in set(tags))
