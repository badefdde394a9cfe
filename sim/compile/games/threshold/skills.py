"""Ranks: what they give and cost, which one an attack rolls, and which have no use."""

from typing import Any

from sim.compile.profile import Profile
from sim.engine.rulesets.threshold.stats import Aim, Talent
from sim.engine.state.sheet import Save
from sim.scenario.schema.threshold import AttackSpec, ThresholdSheet

# By rank.
BONUSES = (0, 1, 3, 5)
COSTS = (0, 100, 250, 500)
RESISTED_BY = {
    **dict.fromkeys(("blow", "shot", "trap"), Save.REFLEX),
    **dict.fromkeys(("shock", "stunning", "poison", "disease", "cold"), Save.FORTITUDE),
    **dict.fromkeys(("mind", "fear"), Save.WILL),
}
RESISTING_SKILLS = {Save.REFLEX: "reflexes", Save.FORTITUDE: "fortitude", Save.WILL: "will"}
PEACEFUL = ("eloquence", "rogue", "survival")
# By the ruling `hunter_covers`, the actions that Hunter is no use in.
BEYOND_HUNTER = {
    "weapons": ("school_spell",),
    "hand_weapons": ("school_spell", "artillery"),
    "everything": (),
}


def sheet_of(profile: Profile) -> ThresholdSheet:
    sheet: ThresholdSheet = profile.stated.fighters[profile.name]
    return sheet


def sheets_of(profile: Profile, friends: bool) -> list[ThresholdSheet]:
    """Those of its side, its own included; or those of its foes."""
    sheets = profile.stated.fighters.values()
    return [own for own in sheets if (own.side == profile.spec.side) == friends]


def has_animals(profile: Profile) -> bool:
    return any(own.master == profile.name for own in sheets_of(profile, friends=True))


def school_skill(school: str) -> str:
    return f"school of {school}"


def ranks_of(sheet: ThresholdSheet) -> dict[str, int]:
    schools = {school_skill(school): rank for school, rank in sheet.schools.items()}
    return {skill: rank for skill, rank in {**sheet.skills, **schools}.items() if rank}


def title_of(skill: str) -> str:
    return skill[0].upper() + skill[1:]


def bonus_in(sheet: ThresholdSheet, skill: str) -> int:
    return BONUSES[ranks_of(sheet).get(skill, 0)]


def cost_of(rank: int, rulings: dict[str, Any]) -> int:
    return sum(COSTS[: rank + 1]) if rulings["rank_costs"] == "cumulative" else COSTS[rank]


def price_of(sheet: ThresholdSheet, rulings: dict[str, Any]) -> int:
    return sum(cost_of(rank, rulings) for rank in ranks_of(sheet).values())


def skills_for(profile: Profile, attack: AttackSpec | None, ranged: bool, beast: bool) -> list[str]:
    """Those that apply to a special attack, or with None to a weapon."""
    if attack and attack.school:
        skills = [school_skill(attack.school)]
    elif attack and attack.artillery:
        skills = ["engineering"]
    else:
        skills = ["marksman"] if ranged else [] if beast else ["fighter"]
    hunts = not attack or attack.action not in BEYOND_HUNTER[profile.rulings["hunter_covers"]]
    return skills + ["hunter"] * (beast and hunts)


def aim_of(profile: Profile, attack: AttackSpec | None, ranged: bool) -> Aim:
    ranks = ranks_of(sheet_of(profile))

    def best(beast: bool) -> Talent:
        known = [own for own in skills_for(profile, attack, ranged, beast) if own in ranks]
        skill = max(known, key=lambda own: ranks[own], default="")
        return Talent(title_of(skill), BONUSES[ranks[skill]]) if skill else Talent("", 0)

    return Aim(best(beast=False), best(beast=True))


def skills_in_play(profile: Profile) -> set[str]:
    """Those that something in this scenario can call on."""
    sheet, foes = sheet_of(profile), sheets_of(profile, friends=False)
    ways: list[tuple[AttackSpec | None, bool]] = [(None, False)] * bool(sheet.melee_weapon)
    ways += [(None, True)] * bool(sheet.ranged)
    ways += [(attack, bool(attack.range)) for attack in sheet.attacks.values()]
    used = {
        skill
        for beast in {foe.type != "humanoid" for foe in foes}
        for attack, ranged in ways
        for skill in skills_for(profile, attack, ranged, beast)
    }
    harms: set[str] = {attack.harm for foe in foes for attack in foe.attacks.values()}
    harms |= {"blow", *(foe.venom for foe in foes if foe.venom)}
    used |= {RESISTING_SKILLS[RESISTED_BY[harm]] for harm in harms}
    others = {
        "medicine": True,
        "agility": profile.rulings["agility_initiative"],
        "handling": sheet.mount or has_animals(profile),
    }
    return used | {skill for skill, wanted in others.items() if wanted}


def note_idle_skills(profile: Profile) -> None:
    in_play = skills_in_play(profile)
    for skill, rank in ranks_of(sheet_of(profile)).items():
        if skill not in in_play:
            where = "a fight" if skill in PEACEFUL else "this fight"
            cost = cost_of(rank, profile.rulings)
            profile.note(f"{title_of(skill)}, which costs {cost} and has no use in {where}")
