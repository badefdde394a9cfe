"""What a threshold scenario may not hold, and what it holds to no effect."""

from sim import content
from sim.compile.games.threshold.lines import ANIMAL_ORDERS
from sim.compile.games.threshold.skills import note_idle_skills, sheet_of
from sim.compile.kit import Kit
from sim.errors import InputError, quoted, suggest
from sim.notation.text import fold
from sim.notation.verbs import SYNONYMS, VERBS
from sim.scenario.schema.field import TerrainSpec
from sim.scenario.schema.fighters import WeaponSpec
from sim.scenario.schema.threshold import ThresholdScenario, ThresholdSheet

# Keys of a terrain that call for a check of Pathfinder's, or for damage.
CHECKED_TERRAIN = (
    "heavy", "tight", "climb", "slope", "narrow", "uneven", "sloping", "hardness", "hp",
)  # fmt: skip
IDLE_WEAPON_KEYS = ("damage", "parry", "brace", "lance", "hardness", "hp")


def check_scenario(scenario: ThresholdScenario) -> None:
    ridden = any(sheet.mount for sheet in scenario.fighters.values())
    for mark, terrain in scenario.field.legend.items():
        check_terrain(mark, terrain, ridden)
    for name, sheet in scenario.fighters.items():
        if problem := sheet.master and master_problem(scenario, name, sheet):
            raise InputError(problem, f"fighters.{name}.master")
        mount = scenario.fighters.get(sheet.mount or "")
        if mount and mount.type == "humanoid":
            problem = f'{sheet.mount} is a humanoid. Give it type = "beast" or "monster".'
            raise InputError(problem, f"fighters.{name}.mount")
        for attack in sheet.attacks:
            words = fold(attack).split()
            if fold(attack) in (*VERBS, *SYNONYMS, *ANIMAL_ORDERS) or {"if", "when"} & {*words}:
                problem = "tactics would read this name as something else. Rename the attack."
                raise InputError(problem, f"fighters.{name}.attacks.{attack}")


def check_terrain(mark: str, terrain: TerrainSpec, ridden: bool) -> None:
    plain = TerrainSpec()
    keys = [key for key in CHECKED_TERRAIN if getattr(terrain, key) != getattr(plain, key)]
    keys += ['door = "locked"'] * (terrain.door == "locked")
    # Only a ridden mount jumps.
    keys += ["jump"] * (ridden and terrain.jump is not None)
    if keys:
        raise InputError(
            f"{terrain.name} has `{keys[0]}`, for which the threshold ruleset has no roll. Use "
            "walls, doors, cover, darkness and costs.",
            f"field.legend.{mark}",
        )


def master_problem(scenario: ThresholdScenario, name: str, animal: ThresholdSheet) -> str:
    master = scenario.fighters.get(animal.master or "")
    if master is None:
        cure = suggest(animal.master or "", scenario.fighters, "Name one of its side.")
        return f"there is no fighter {quoted(animal.master)}. {cure}"
    if master.side != animal.side:
        return f"{animal.master} is on another side. Put both on one."
    if master.master:
        return f"{animal.master} has a master itself. Name one who gives orders."
    if any(own.mount == name for own in scenario.fighters.values()):
        return "a mount heeds its rider alone. Remove master."
    return ""


def note_what_is_idle(kit: Kit) -> None:
    profile = kit.profile
    note_idle_skills(profile)
    for listed, spec in ((weapon.listed_as, weapon.spec) for weapon in kit.weapons()):
        usual = WeaponSpec.model_validate(content.table("weapons").get((listed or "").lower(), {}))
        for key in IDLE_WEAPON_KEYS:
            if getattr(spec, key) != getattr(usual, key):
                profile.note(f"`{key}` of its {listed}, which this ruleset has no use for")
    if profile.scenario.processes:
        profile.note("wounds by a process: `hurt` and `heal` change its stamina, not its wounds")
    if sheet_of(profile).ammunition is not None and not kit.ranged:
        profile.note("its ammunition, for it has no ranged weapon; an attack has `uses`")
