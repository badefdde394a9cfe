"""A sheet's CMB and CMD, and its manoeuvres."""

from collections.abc import Callable

from sim.engine.actions.base import Action, Row
from sim.engine.actions.grappling import Grapple, KeepHold
from sim.engine.actions.manoeuvres import BullRush, DirtyTrick, Drag, Overrun, Reposition, Trip
from sim.engine.actions.spoiling import Disarm, Steal, Sunder
from sim.engine.blows import Blow, Reach, mask_of
from sim.engine.conditions import CONDITIONS
from sim.engine.contests import MANOEUVRES
from sim.engine.effects import Effect
from sim.engine.rules import NEVER
from sim.engine.sheet import Grappling
from sim.notation.manoeuvres import ManoeuvreScore, parse_manoeuvre_score
from sim.notation.scores import SIZES, bonus_of
from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.melee import outright_blow
from sim.scenario.assembly.profile import Profile
from sim.scenario.assembly.skills import skill_of
from sim.scenario.assembly.weapons import plain_blow

IMPROVED_BONUS = 2
GRAB_BONUS = 4
# To feint against a creature that is no humanoid, and against one with an animal's wits.
ALIEN_PENALTY = 4
ANIMAL_PENALTY = 8
USUAL_INTELLIGENCE = {"animal": 2, "vermin": "none", "ooze": "none"}
PLAIN_MANOEUVRES: dict[str, Callable[[Row, Reach], Action]] = {
    "trip": Trip,
    "bull rush": BullRush,
    "disarm": Disarm,
    "drag": Drag,
    "reposition": Reposition,
    "steal": Steal,
}


def grappling_of(kit: Kit) -> Grappling:
    profile, spec = kit.profile, kit.profile.spec
    strength, dexterity = bonus_of(spec.strength), bonus_of(spec.dexterity)
    base = spec.bab - profile.size_modifier
    cmb = score_of(
        spec.cmb, base + (dexterity if profile.size <= SIZES.index("tiny") else strength)
    )
    cmd = score_of(spec.cmd, 10 + base + strength + dexterity)
    for key, score in (("CMB", cmb), ("CMD", cmd)):
        for words in score.unread:
            profile.note(f'"{words}" in its {key}, which names no manoeuvre')
    # A figure that is stated for one manoeuvre already counts its feat, and a grab.
    feats = {name: IMPROVED_BONUS * profile.has_feat(f"Improved {name}") for name in MANOEUVRES}
    attacking = {**feats, "grapple": feats["grapple"] + GRAB_BONUS * has_grab(kit)}
    return Grappling(
        cmb=[
            spec.attack_bonus + cmb.cases.get(name, cmb.usual + attacking[name])
            for name in MANOEUVRES
        ],
        cmd=[
            NEVER if name in cmd.never else cmd.cases.get(name, cmd.usual + feats[name])
            for name in MANOEUVRES
        ],
        crush=crush_of(kit),
        constrict=None
        if spec.constrict is None
        else outright_blow("constrict", spec.constrict, mask_of(["bludgeoning"])),
        feint_dc=feint_dc(profile),
    )


def has_grab(kit: Kit) -> bool:
    return any("grab" in weapon.entry.extras for weapon in kit.weapons())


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


def manoeuvre_row(profile: Profile, verb: str) -> Row:
    name = "sunder" if verb.startswith("sunder") else verb
    action = (
        "sunder_object" if verb in ("sunder shield", "sunder armour") else verb.replace(" ", "_")
    )
    row = profile.row(action)
    row.provokes = not profile.has_feat(f"Improved {name}")
    return row


def manoeuvres_of(kit: Kit, verb: str, trick: str) -> list[Action]:
    """The actions that carry out a verb, the likelier first."""
    profile, row = kit.profile, manoeuvre_row(kit.profile, verb)
    reach = profile.touch_reach
    if verb.startswith("sunder"):
        return [Sunder(row, reach, verb.removeprefix("sunder "))]
    if verb == "overrun":
        return [Overrun(row, reach, profile.has_feat("Trample"))]
    if verb == "dirty trick":
        effect = Effect(f"a dirty trick ({trick})", NEVER, CONDITIONS[trick])
        effect.shaken_off = True
        return [DirtyTrick(row, reach, effect, trick)]
    if verb == "grapple":
        row.provokes = row.provokes and not has_grab(kit)
        return [KeepHold(profile.row("grapple"), False), Grapple(row, reach)]
    return [PLAIN_MANOEUVRES[verb](row, reach)]
