"""A sheet's CMB and CMD, and what it takes to feint against it."""

from sim.compile.kit import Kit
from sim.compile.profile import Profile
from sim.compile.skills import skill_of
from sim.compile.weapons import plain_blow
from sim.engine.combat.contests import MANOEUVRES
from sim.engine.core.rules import NEVER
from sim.engine.state.blows import Blow
from sim.engine.state.sheet import Grappling
from sim.notation.manoeuvres import ManoeuvreScore, parse_manoeuvre_score
from sim.notation.scores import SIZES, bonus_of

# To feint against a creature that is no humanoid, and against one with an animal's wits.
ALIEN_PENALTY = 4
ANIMAL_PENALTY = 8
USUAL_INTELLIGENCE = {"animal": 2, "vermin": "none", "ooze": "none"}


def usual_scores(profile: Profile) -> tuple[ManoeuvreScore, ManoeuvreScore]:
    """Its CMB and its CMD."""
    spec = profile.spec
    strength, dexterity = bonus_of(spec.strength), bonus_of(spec.dexterity)
    base = spec.bab - profile.size_modifier
    cmb = score_of(
        spec.cmb, base + (dexterity if profile.size <= SIZES.index("tiny") else strength)
    )
    return cmb, score_of(spec.cmd, 10 + base + strength + dexterity)


def grappling_of(kit: Kit) -> Grappling:
    profile, spec = kit.profile, kit.profile.spec
    cmb, cmd = usual_scores(profile)
    for key, score in (("CMB", cmb), ("CMD", cmd)):
        for words in score.unread:
            profile.note(f'"{words}" in its {key}, which names no manoeuvre')
    return Grappling(
        cmb=[spec.attack_bonus + score_for(profile, "cmb", cmb, name) for name in MANOEUVRES],
        cmd=[
            NEVER if name in cmd.never else score_for(profile, "cmd", cmd, name)
            for name in MANOEUVRES
        ],
        crush=crush_of(kit),
        feint_dc=feint_dc(profile),
    )


def score_for(profile: Profile, stat: str, score: ManoeuvreScore, name: str) -> int:
    """A figure that is stated for one manoeuvre already counts its feats and traits."""
    bonus = profile.holdings.total(stat, name, stated=name in score.cases)
    return score.cases.get(name, score.usual) + bonus


def score_of(stated: int | str | None, derived: int) -> ManoeuvreScore:
    return ManoeuvreScore(derived) if stated is None else parse_manoeuvre_score(stated)


def crush_of(kit: Kit) -> Blow:
    """Its best natural weapon, or else its fist."""
    natural = kit.melee.best_natural if kit.melee else None
    unarmed = kit.melee.main if kit.melee and kit.melee.main.spec.class_ == "unarmed" else None
    return plain_blow(kit.profile, natural or unarmed or kit.fists[0])


def feint_dc(profile: Profile) -> int:
    spec = profile.spec
    intelligence = spec.intelligence or USUAL_INTELLIGENCE.get(profile.kind, 10)
    if not isinstance(intelligence, int):
        return NEVER
    dc = 10 + max(spec.bab + bonus_of(spec.wisdom), skill_of(profile, "sense_motive"))
    if intelligence <= 2:
        return dc + ANIMAL_PENALTY
    return dc + ALIEN_PENALTY * (profile.kind != "humanoid")
