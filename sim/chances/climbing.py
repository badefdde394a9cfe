"""Climb: a wall, and catching one's own fall or another's."""

from collections import defaultdict
from fractions import Fraction

from sim import content, limits
from sim.chances.answer import Answer, Distribution, Figure, Table, chance, pass_or_fail
from sim.chances.balancing import MEAN_D6, SPEED, checks_for, falling_dice, terrain_with
from sim.chances.counting import D20
from sim.chances.inputs import Given, Input, Trial, as_key, distance, flag, number
from sim.chances.ladders import Rung, never, wait_for
from sim.chances.skills import (
    EDGE,
    TAKES_TEN,
    Check,
    segments_of,
    skill_bonus,
    skill_inputs,
    synergy,
    synergy_input,
)
from sim.compile.maps import CLIMB_MODIFIERS
from sim.compile.skills import CLIMB_SPEED_BONUS
from sim.engine.combat.balance import HURRY_PENALTY
from sim.engine.combat.climbing import CATCH_ANOTHER, CATCH_ON_SLOPE, CATCH_ON_WALL
from sim.engine.core.dice import succeeds
from sim.engine.core.rules import NEVER
from sim.engine.core.terrain import Terrain
from sim.notation.surfaces import CLIMB_DCS, parse_climb

CLIMBING_TRAITS = content.skill_bonuses("climb")


def read_surface(text: str) -> str:
    surface = text.replace("_", " ")
    parse_climb(surface)
    return surface


FACE = [
    Input("surface", "handholds", f"a DC, or: {', '.join(CLIMB_DCS)}", read_surface),
    *(flag(name, f"{by:+} to the DC") for name, by in CLIMB_MODIFIERS.items()),
    flag("slope", "it is under 60 degrees, so a fall is easier to stop"),
    flag("pitons", "they give any wall handholds"),
]
CLIMBER = [
    *skill_inputs("climb"),
    flag("climbers_kit", f"+{EDGE}"),
    synergy_input("use_rope", "on a rope"),
    *(flag(as_key(trait), f"{by:+}") for trait, by in CLIMBING_TRAITS.items()),
    distance(
        "climb_speed", "0 m", f"with one, +{CLIMB_SPEED_BONUS}, and it can always take 10",
        0, limits.SPEED_SQUARES,
    ),
]  # fmt: skip


def face_of(given: Given) -> Terrain:
    keys = {name: given[name] for name in ("slope", "chimney", "corner")}
    keys |= {"height": "1 square", "slippery": "light" if given["slippery"] else None}
    face = terrain_with(climb=given["surface"], **keys)
    if given["pitons"]:
        pitoned = terrain_with(climb="handholds", **{**keys, "slope": face.slope})
        if pitoned.climb_dc >= face.climb_dc:
            raise given.refuse("pitons", "they help only on a surface harder than handholds.")
        return pitoned
    if face.climb_dc == NEVER:
        raise given.refuse("surface", "a smooth wall cannot be climbed. Add pitons=true.")
    return face


def climb_bonus(given: Given, face: Terrain) -> int:
    bonus = skill_bonus(given, "climb") + synergy(given, "use_rope") * face.rope
    bonus += EDGE if given["climbers_kit"] else 0
    bonus += CLIMB_SPEED_BONUS if given["climb_speed"] else 0
    bonus += sum(by for trait, by in CLIMBING_TRAITS.items() if given[as_key(trait)])
    return bonus


def reaction(given: Given, face: Terrain, harder: int) -> Check:
    """A check in danger, where only one with a climb speed can take 10."""
    return Check(climb_bonus(given, face), face.climb_dc + harder, given["climb_speed"] > 0)


def own_catch(given: Given, face: Terrain) -> Check:
    return reaction(given, face, CATCH_ON_SLOPE if face.slope else CATCH_ON_WALL)


def quarter_squares_a_check(given: Given) -> int:
    speed: int = given["speed"]
    climb_speed: int = given["climb_speed"]
    if not climb_speed:
        return 2 * speed if given["hurry"] else speed
    return 4 * (max(min(2 * climb_speed, speed), climb_speed) if given["hurry"] else climb_speed)


class Attempt:
    """One climb, from the ground until the top or a fall. `check` must be possible."""

    def __init__(self, check: Check, catch: Fraction, checks: int, pace: int) -> None:
        # A failure on the ground is no fall, so the first check is tried until it is passed.
        self.rungs = [Rung(check.passes)]
        self.mean_tries = 1 / check.passes
        self.reaches = Fraction(1)
        self.falls_by_dice: dict[int, Fraction] = defaultdict(Fraction)
        for passed in range(1, checks):
            height = passed * pace // 4
            # From under a square up, there is no time to catch oneself.
            falls = check.falls * (1 - catch if height else 1)
            decided = check.passes + falls
            self.rungs.append(Rung(decided))
            self.mean_tries += self.reaches / decided
            self.falls_by_dice[falling_dice(height)] += self.reaches * falls / decided
            self.reaches *= check.passes / decided


def climb(given: Given) -> Answer:
    face, pace = face_of(given), quarter_squares_a_check(given)
    bonus = climb_bonus(given, face) - HURRY_PENALTY * given["hurry"]
    check = Check(bonus, face.climb_dc, given["take_10"] or given["climb_speed"] > 0)
    checks = checks_for(4 * given["height"], pace, "height")
    details = [
        Figure("checks", "checks to pass", checks),
        chance("check", "chance of each", check.passes),
        chance("holds_when_hurt", "holds on when hurt", reaction(given, face, 0).passes),
        *check.figures,
    ]
    if given["pitons"]:
        # A piton a metre, and a minute a piton.
        minutes = (3 * given["height"] + 1) // 2
        details.append(Figure("piton_minutes", "minutes to drive pitons first", minutes))
    if not check.passes:
        figures = climb_figures(Fraction(0), {}, None, None)
        return Answer(figures + details, never("segments"), ["No roll gets it off the ground."])
    attempt, each = (
        Attempt(check, own_catch(given, face).passes, checks, pace),
        segments_of("climb"),
    )
    wait, falls = wait_for(attempt.rungs), attempt.falls_by_dice
    retrying = each * attempt.mean_tries / attempt.reaches
    rows = [
        [Figure("dice", "d6 of damage", dice), chance("chance", "chance", share)]
        for dice, share in falls.items()
        if share
    ]
    return Answer(
        climb_figures(attempt.reaches, falls, each * wait.mean, retrying) + details,
        wait.told("segments to the top, for those who do not fall", lambda tries: each * tries),
        ["A failure by 1 to 4 is tried again. One by 5 is a fall, unless it catches itself."],
        Table("Falls", rows) if rows else None,
    )


def climb_figures(
    reaches: Fraction, falls: dict[int, Fraction], mean: Fraction | None, retrying: Fraction | None
) -> list[Figure]:
    damage = MEAN_D6 * sum(dice * share for dice, share in falls.items())
    return [
        chance("chance", "chance to reach the top", reaches),
        chance("fall", "chance to fall", sum(falls.values(), Fraction(0))),
        Figure("expected_segments", "mean segments, if it does not fall", mean),
        Figure("expected_segments_retrying", "mean segments, starting over after falls", retrying),
        Figure("expected_damage", "mean damage of one attempt", damage),
    ]


def catch_fall(given: Given) -> Answer:
    check = own_catch(given, face_of(given))
    return Answer(
        [chance("chance", "chance to stop the fall", check.passes), *check.figures],
        pass_or_fail(check.passes, "catches itself", "falls"),
    )


def catch_other(given: Given) -> Answer:
    check = reaction(given, face_of(given), CATCH_ANOTHER)
    touches = Fraction(sum(succeeds(face, given["attack"], given["touch_ac"]) for face in D20), 20)
    holds = Fraction(0) if given["too_heavy"] else touches * check.passes
    both_fall = touches * (check.falls + check.passes) - holds
    outcomes = {"caught": holds, "the other falls": 1 - holds - both_fall, "both fall": both_fall}
    figures = [
        chance("chance", "chance to catch the other", holds),
        chance("fall", "chance that both fall", both_fall),
        chance("touch", "the touch attack hits", touches),
    ]
    return Answer([*figures, *check.figures], Distribution("how it ends", outcomes))


TRIALS = [
    Trial(
        "climb",
        "Climbing a wall: the chance to fall, and the time that it takes",
        [
            distance("height", "9 m", "how high it is", 1, limits.HEIGHT_SQUARES),
            *FACE,
            *CLIMBER,
            SPEED,
            flag("hurry", f"twice as fast, at -{HURRY_PENALTY}"),
            TAKES_TEN,
        ],
        climb,
    ),
    Trial("catch_fall", "Stopping one's own fall", [*FACE, *CLIMBER], catch_fall),
    Trial(
        "catch_other",
        "Catching another climber who falls past",
        [
            *FACE,
            *CLIMBER,
            number("attack", 0, "the catcher's melee attack bonus"),
            number("touch_ac", 10, "the faller's, without Dexterity if it wants to be caught"),
            flag("too_heavy", "the faller weighs more than the catcher's heavy load"),
        ],
        catch_other,
    ),
]
