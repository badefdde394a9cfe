"""The conditions that a creature can be in. A set of them is a mask, a bit each."""

from __future__ import annotations

from typing import Final

STAGGERED: Final = 1 << 0
HELPLESS: Final = 1 << 1
SHAKEN: Final = 1 << 2
FRIGHTENED: Final = 1 << 3
SICKENED: Final = 1 << 4
DAZZLED: Final = 1 << 5
BLINDED: Final = 1 << 6
DAZED: Final = 1 << 7
STUNNED: Final = 1 << 8
PARALYSED: Final = 1 << 9
FATIGUED: Final = 1 << 10
EXHAUSTED: Final = 1 << 11
ENTANGLED: Final = 1 << 12
GRAPPLED: Final = 1 << 13
PINNED: Final = 1 << 14
BLEEDING: Final = 1 << 15
POISONED: Final = 1 << 16
BURNING: Final = 1 << 17
SLOWED: Final = 1 << 18
# Being prone has no duration, so it is kept on the fighter; an effect only knocks it down.
PRONE: Final = 1 << 19
LIT: Final = 1 << 20
FLOATING: Final = 1 << 21

# Those that designers name.
CONDITIONS: Final = {
    "staggered": STAGGERED,
    "helpless": HELPLESS,
    "shaken": SHAKEN,
    "frightened": FRIGHTENED,
    "sickened": SICKENED,
    "dazzled": DAZZLED,
    "blinded": BLINDED,
    "dazed": DAZED,
    "stunned": STUNNED,
    "paralysed": PARALYSED,
    "fatigued": FATIGUED,
    "exhausted": EXHAUSTED,
    "entangled": ENTANGLED,
    "grappled": GRAPPLED,
    "pinned": PINNED,
    "bleeding": BLEEDING,
    "poisoned": POISONED,
    "burning": BURNING,
    "slowed": SLOWED,
    "prone": PRONE,
    "shining": LIT,
    "floating": FLOATING,
}

# The engine's own.
NO_OPPORTUNITIES: Final = 1 << 30
# Flat-footed for as long as it balances or climbs.
OFF_BALANCE: Final = 1 << 31
CLIMBING: Final = 1 << 32
# The other hand holds reins or a torch.
ONE_HANDED: Final = 1 << 33
# Hanging beside its mount.
SHELTERED: Final = 1 << 34
# A rider who must get its mount under control before anything else.
UNRULY: Final = 1 << 35
RIDDEN: Final = 1 << 36
# A ridden mount that may not attack.
REINED: Final = 1 << 37
RESISTANCE_LOWERED: Final = 1 << 38
# After a failed Balance check: it cannot run, or cannot move.
STUMBLING: Final = 1 << 39
TEETERING: Final = 1 << 40
# Only ever an immunity: to whatever works on the mind.
ON_THE_MIND: Final = 1 << 41
# Holding a foe pinned, or pinned itself.
GRIPPED: Final = 1 << 42
# After a Pathfinder run, until its next turn.
HEADLONG: Final = 1 << 43

UNABLE: Final = HELPLESS | DAZED | STUNNED
HALF_SPEED: Final = ENTANGLED | EXHAUSTED | BLINDED | SLOWED
NO_DEXTERITY: Final = HELPLESS | STUNNED | BLINDED | GRIPPED | OFF_BALANCE | HEADLONG
# One who is immune to any of these is spared the whole effect that has it.
CARRIERS: Final = POISONED | BLEEDING | BURNING
# From two sources these make something worse.
CUMULATIVE: Final = SHAKEN | FATIGUED
NEVER_OPPORTUNE: Final = NO_OPPORTUNITIES | GRAPPLED | REINED | SHELTERED | BLINDED

# What forbids each kind of action.
NO_ACTING: Final = PINNED
NO_ATTACKING: Final = PINNED | REINED
NO_TWO_HANDS: Final = PINNED | GRAPPLED | CLIMBING | ONE_HANDED
NO_MOVING: Final = PINNED | GRAPPLED | RIDDEN | TEETERING
NO_HASTE: Final = NO_MOVING | FATIGUED | ENTANGLED | STUMBLING | BLINDED | CLIMBING
