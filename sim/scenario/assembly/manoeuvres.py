"""A sheet's CMB and CMD, and its trip."""

from sim.engine.actions.manoeuvres import Trip
from sim.engine.blows import Reach
from sim.engine.sheet import Grappling
from sim.notation.manoeuvres import ManoeuvreScore, parse_manoeuvre_score
from sim.scenario.assembly.profile import SIZES, Profile, bonus_of

IMPROVED_BONUS = 2


def grappling_of(profile: Profile) -> Grappling:
    spec = profile.spec
    strength, dexterity = bonus_of(spec.strength), bonus_of(spec.dexterity)
    base = spec.bab - profile.size_modifier
    derived_cmb = base + (dexterity if profile.size <= SIZES.index("tiny") else strength)
    cmb = score_of(spec.cmb, derived_cmb)
    cmd = score_of(spec.cmd, 10 + base + strength + dexterity)
    # A figure that is stated for trips already counts the feat.
    feat = IMPROVED_BONUS if profile.has_feat("Improved Trip") else 0
    return Grappling(
        trip_bonus=spec.attack_bonus + (cmb.usual + feat if cmb.trip is None else cmb.trip),
        trip_defence=cmd.usual + feat if cmd.trip is None else cmd.trip,
        has_footing=not cmd.never_tripped,
    )


def score_of(stated: int | str | None, derived: int) -> ManoeuvreScore:
    return ManoeuvreScore(derived, None, False) if stated is None else parse_manoeuvre_score(stated)


def trip_of(profile: Profile, reach: Reach) -> Trip:
    row = profile.row("trip")
    row.provokes = not profile.has_feat("Improved Trip")
    return Trip(row, reach)
