"""A feat's name as stat blocks print it: "Weapon Focus (bite)", "DodgeB", "Enchaînement"."""

import re
from functools import cache, lru_cache

from sim import content
from sim.notation.french import term
from sim.notation.text import plain, words_of

# A raised B marks a bonus feat, and an M a mythic one.
MARKS = re.compile(r" ?[(\[].*|(?<=[a-zé ])[BM]+$|\*")


def key_of(name: str) -> str:
    return "".join(words_of(name))


@cache
def known_feats() -> dict[str, str]:
    return {
        key_of(name): name
        for name in (*content.table("feats"), *content.table("counted_feats")["names"])
    }


@lru_cache(maxsize=4096)
def feat_named(text: str) -> str:
    """As the shipped tables spell it, if it is there; else as written, without its marks."""
    name = term(MARKS.sub("", plain(text)).strip(), "feats")
    return known_feats().get(key_of(name), name)


def is_simulated(feat: str) -> bool:
    return feat_named(feat) in content.table("feats")


def is_counted(feat: str) -> bool:
    """Whether a stat block's numbers already have all that it does."""
    return feat_named(feat) in content.table("counted_feats")["names"]
