"""Everyone who can be in the fight: the fighters, their mounts, and what they can summon."""

from dataclasses import dataclass

from sim import limits
from sim.compile.payloads import summons_of, used_by
from sim.compile.profile import Profile, space_of
from sim.compile.repertoire import Repertoire
from sim.compile.rulebook import Rulebook
from sim.errors import InputError, quoted, suggest
from sim.notation.dice import parse_dice
from sim.notation.distance import parse_distance
from sim.notation.scores import SIZES
from sim.scenario.schema.fighters import FighterSpec
from sim.scenario.schema.scenario import ScenarioSpec
from sim.scenario.schema.steps import steps_within

SADDLES = {"military saddle", "no saddle"}


@dataclass(frozen=True)
class Reserve:
    """The copies of one kind of creature that one sheet's casters can have on the field."""

    caster: str
    kind: str
    each: int


def check_mounts(spec: ScenarioSpec) -> None:
    ridden: set[str] = set()
    for name, rider in spec.fighters.items():
        if rider.mount is None:
            continue
        if problem := mount_problem(spec, name, rider, ridden):
            raise InputError(problem, f"fighters.{name}.mount")
        check_tack(name, rider, spec.fighters[rider.mount])
        ridden.add(rider.mount)
    for side in spec.side_names():
        own = [
            fighter
            for name, fighter in spec.fighters.items()
            if fighter.side == side and name not in ridden
        ]
        if all(fighter.arrives != 0 for fighter in own):
            problem = (
                f"nobody of the side {quoted(side)} is there at the start. Remove an `arrives`."
            )
            raise InputError(problem, "fighters")


def mount_problem(spec: ScenarioSpec, name: str, rider: FighterSpec, ridden: set[str]) -> str:
    mount = spec.fighters.get(rider.mount or "")
    if mount is None:
        cure = suggest(
            rider.mount or "", spec.fighters, "A mount is a fighter with a table of its own."
        )
        return f"there is no fighter {quoted(rider.mount)}. {cure}"
    if mount.side != rider.side:
        return f"{rider.mount} is on another side. Put both on one."
    if mount.mount is not None or rider.mount in ridden:
        return f"{rider.mount} rides, or is ridden by another. Give {name} a mount of its own."
    if SIZES.index(mount.size) <= SIZES.index(rider.size) or space_of(mount) < space_of(rider):
        return f"{rider.mount} is no larger than its rider. Give it a larger `size`."
    return ""


def check_tack(name: str, rider: FighterSpec, mount: FighterSpec) -> None:
    """Refuse on a mount's sheet what is read only from its rider's."""
    misplaced = {
        "gear": not SADDLES.isdisjoint(mount.gear),
        "arrives": mount.arrives not in (0, rider.arrives),
        "behind": parse_distance(mount.behind) not in (0, parse_distance(rider.behind)),
    }
    for key in (key for key, wrong in misplaced.items() if wrong):
        what = "the saddle" if key == "gear" else f"`{key}`"
        problem = f"a mount takes {what} from its rider's sheet. Move it to fighters.{name}."
        raise InputError(problem, f"fighters.{rider.mount}.{key}")
    if SADDLES.issubset(rider.gear):
        problem = "it cannot have both a military saddle and no saddle. Remove one."
        raise InputError(problem, f"fighters.{name}.gear")


def with_mounts_counted(spec: ScenarioSpec) -> ScenarioSpec:
    """There are as many of a mount as of its rider, so that one `count` changes both."""
    check_mounts(spec)
    fighters = dict(spec.fighters)
    for name, rider in spec.fighters.items():
        if rider.mount is None:
            continue
        if fighters[rider.mount].count not in (1, rider.count):
            problem = f"each {name} has one mount. Remove this count."
            raise InputError(problem, f"fighters.{rider.mount}.count")
        fighters[rider.mount] = fighters[rider.mount].model_copy(update={"count": rider.count})
    return spec.model_copy(update={"fighters": fighters})


def with_reserves(spec: ScenarioSpec, book: Rulebook) -> tuple[ScenarioSpec, dict[str, Reserve]]:
    """With a sheet for each kind of creature that each caster can summon."""
    fighters, reserves = dict(spec.fighters), {}
    for name, caster in spec.fighters.items():
        for kind, each in most_summoned(Profile(name, spec, book)).items():
            label = f"{name}'s {kind}"
            if label in fighters:
                raise InputError(
                    f"what {name} summons has this name too. Rename it.", f"fighters.{label}"
                )
            keys = {**dict(spec.summons[kind]), "side": caster.side, "count": each * caster.count}
            fighters[label] = FighterSpec.model_construct(**keys)
            reserves[label] = Reserve(name, kind, each)
    total = sum(fighter.count for fighter in fighters.values())
    if total > limits.FIGHTERS:
        problem = (
            f"with mounts and summons, {total:,} are over the limit of {limits.FIGHTERS:,}. Use "
            "fewer."
        )
        raise InputError(problem, "fighters")
    return spec.model_copy(update={"fighters": fighters}), reserves


def most_summoned(profile: Profile) -> dict[str, int]:
    most: dict[str, int] = {}
    repertoire = Repertoire(profile)
    carried = [(own.spec, own.uses) for own in (*repertoire.entries, *repertoire.unused)]
    carried += [(own.spec, limits.SUMMONED) for own in profile.holdings.held if own.spec.on]
    for spec, uses in carried:
        steps = [step for step in steps_within(spec.do) if step.summon or step.use]
        landed = [summons_of(own) if own.summon else used_by(profile, own)[1] for own in steps]
        for own in (own for own in (spec, *landed) if own.summons):
            kind, highest = own.summons or "", parse_dice(str(own.count)).highest
            most[kind] = min(most.get(kind, 0) + uses * max(highest, 1), limits.SUMMONED)
    return {kind: max(count, 1) for kind, count in sorted(most.items())}
