"""Advantages that last for one blow: a feint, a hidden blade, a friend's help."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

# On its owner's next blow at a foe: a bonus, or the foe's loss of Dexterity.
AIDED_ATTACK: Final = 0
FEINTED: Final = 1
SURPRISED: Final = 2
# Against that foe's next blow at its owner.
AIDED_DEFENCE: Final = 3

AID_BONUS: Final = 2


class Edge:
    def __init__(self, kind: i64, foe: Fighter, ends: i64) -> None:
        self.kind = kind
        self.foe = foe
        self.ends = ends


def give_edge(fight: Fight, owner: Fighter, kind: i64, foe: Fighter) -> None:
    """It lapses after a round."""
    owner.altered = True
    owner.edges.append(Edge(kind, foe, fight.moment_after(fight.rules.segments_per_round)))


def has_edge(fight: Fight, owner: Fighter, kind: i64, foe: Fighter) -> bool:
    for edge in owner.edges:
        if edge.kind == kind and edge.foe is foe and edge.ends > fight.moment():
            return True
    return False


def spend_edges(fight: Fight, owner: Fighter, kind: i64, foe: Fighter) -> i64:
    """Use up all that it has of this kind against the foe, and say how many."""
    lasting = [edge for edge in owner.edges if edge.ends > fight.moment()]
    owner.edges = [edge for edge in lasting if edge.kind != kind or edge.foe is not foe]
    return len(lasting) - len(owner.edges)
