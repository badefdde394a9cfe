"""A sheet's skills, from its ranks, abilities, feats, synergies and gear; and where it can go."""

from sim.engine.sheet import Legs, Skills
from sim.engine.terrain import Walker
from sim.notation.distance import parse_distance
from sim.notation.scores import SKILL_ABILITIES, bonus_of
from sim.scenario.assembly.gaits import fast_gaits
from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.profile import Profile

HAMPERED_BY_ARMOUR = ("balance", "climb", "escape_artist", "jump", "sleight_of_hand")
# Each gives +2: a feat, and 5 ranks in another skill.
FEATS = {
    "balance": "Agile",
    "escape_artist": "Agile",
    "ride": "Animal Affinity",
    "sleight_of_hand": "Deft Hands",
}
SYNERGIES = {"balance": "tumble", "ride": "handle_animal", "sleight_of_hand": "bluff"}
MASTERY = 5
CLIMBING_TRAITS = {"halfling": 2, "lizard familiar": 3}
CLIMB_SPEED_BONUS = 8
ENDURANCE_BONUS = 4
RIDING_PENALTY = 5

HANDLESS = ("animal", "vermin", "ooze", "plant", "magical beast")
# A route takes in a climb only if a roll of this would get the climber on.
HIGHEST_CLIMB_ROLL = 15
NOTHING = -10_000


def has_mastered(profile: Profile, skill: str) -> bool:
    return profile.spec.ranks.get(skill, 0) >= MASTERY


def skill_of(profile: Profile, skill: str) -> int:
    """As `skills` states it, or else worked out; either way before gear and circumstance."""
    spec = profile.spec
    if skill in spec.skills:
        return spec.skills[skill]
    bonus = spec.ranks.get(skill, 0) + bonus_of(getattr(spec, SKILL_ABILITIES[skill]))
    bonus += 2 * (skill in FEATS and profile.has_feat(FEATS[skill]))
    bonus += 2 * has_mastered(profile, SYNERGIES.get(skill, ""))
    if skill == "climb":
        bonus += sum(CLIMBING_TRAITS.get(trait, 0) for trait in set(spec.traits))
        bonus += CLIMB_SPEED_BONUS * (parse_distance(spec.climb_speed) > 0)
    if skill == "jump":
        # Pathfinder's 4 for each 3 m of speed above or below 9 m.
        bonus += 4 * int((profile.speed - 6) / 2)
    return bonus - spec.armour_penalty * (skill in HAMPERED_BY_ARMOUR)


def is_trained(profile: Profile, skill: str) -> bool:
    return skill in profile.spec.skills or profile.spec.ranks.get(skill, 0) > 0


def skills_of(kit: Kit) -> Skills:
    profile, spec = kit.profile, kit.profile.spec
    unsuited = profile.steed is not None and "unsuited mount" in profile.steed.traits
    ride = skill_of(profile, "ride") - RIDING_PENALTY * (unsuited + ("no saddle" in spec.gear))
    climb = skill_of(profile, "climb") + 2 * ("climber's kit" in spec.gear)
    sleight, ropes = skill_of(profile, "sleight_of_hand"), 2 * has_mastered(profile, "use_rope")
    dagger = kit.hidden is not None and kit.hidden.main.listed_as == "dagger"
    return Skills(
        balance=skill_of(profile, "balance"),
        climb=climb,
        rope_climb=climb + ropes,
        ride=ride,
        stay_in_saddle=ride + 2 * ("military saddle" in spec.gear),
        quick_mount=ride - spec.armour_penalty,
        jump=skill_of(profile, "jump"),
        sleight_of_hand=sleight,
        hide_weapon=sleight + 2 * dagger + 2 * ("cloak" in spec.gear),
        escape_artist=skill_of(profile, "escape_artist"),
        escape_ropes=skill_of(profile, "escape_artist") + ropes,
        heal=skill_of(profile, "heal"),
        bluff=skill_of(profile, "bluff"),
        perception=skill_of(profile, "perception"),
        endurance=profile.constitution_bonus + ENDURANCE_BONUS * profile.has_feat("Endurance"),
        gives_first_aid=has_hands(profile) and profile.spec.intelligence not in ("none", 1, 2),
        sure_footed=has_mastered(profile, "balance"),
    )


def has_hands(profile: Profile) -> bool:
    return profile.kind not in HANDLESS and "no hands" not in profile.spec.traits


def legs_of(kit: Kit, skills: Skills) -> Legs:
    profile, spec = kit.profile, kit.profile.spec
    climb_speed = parse_distance(spec.climb_speed)
    hands = has_hands(profile)
    climb_dc = skills.climb + HIGHEST_CLIMB_ROLL
    walker = walker_of(
        profile.space,
        opens=hands,
        blow=kit.melee.main.entry.damage.highest + spec.damage_bonus if kit.melee else 0,
        # With no hands, it manages slopes alone.
        climb=climb_dc if hands or climb_speed else min(climb_dc, 0),
        push=bonus_of(spec.strength) + 20,
        squeeze=skills.escape_artist + 20 if profile.space == 1 else NOTHING,
    )
    ridden = walker_of(profile.space, False, 0, NOTHING, NOTHING, NOTHING)
    return Legs(profile.speed, climb_speed, fast_gaits(profile), spec.hurry, walker, ridden)


def walker_of(space: int, opens: bool, blow: int, climb: int, push: int, squeeze: int) -> Walker:
    # Of all this, only what doors and heavy objects do not touch decides the ways that are kept.
    return Walker(f"{space} {climb} {squeeze}", space, opens, blow, climb, push, squeeze)
