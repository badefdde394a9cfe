"""Question 5: fencing, polearm or dodge? And what is critical defence worth?"""

import pandas as pd
from contests import Changes, Row, at_level, attack_line, best, foe_of_level, other_rulings, played
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from shared import COLOURS, FRESH_SEED, Review, scenario

import sim

LEVELS = (1, 3, 5, 7, 10, 14, 20)
SIDE = "defender"
FIGHTS, TRIALS = 10_000, 1_500
# Dexterity 18 to 28, the Dodge feat and a ring.
NIMBLE_TOUCH_AC = (15, 17, 21, 25)
# Default play's guess has cliffs, so each defender is given the best of these.
WHEN = {
    when: {"fighters.defender.defend": when}
    for when in ("never", "always", "segments_left <= 1", "hp < 50%")
}
RULES: dict[str, Changes] = {
    "as written": {},
    "critical_basis = dice": {"rules.critical_basis": "dice"},
    "defence_cost = 0": {"rules.defence_cost": 0},
}


def make(review: Review) -> None:
    styles = pd.DataFrame(
        against_fencer(review, rules, style, level)
        for rules in RULES
        for style in ("polearm", "dodge", "none")
        for level in LEVELS
        if style != "none" or rules == "as written"
    )
    guards = pd.DataFrame(
        worth_of_guards(review, basis, level) for basis in ("totals", "dice") for level in LEVELS
    )
    rulings = pd.DataFrame(
        {"style": style, "level": level, **row}
        for style, level in (("polearm", 1), ("polearm", 7), ("polearm", 14), ("dodge", 7))
        for row in other_rulings(review, duel(style, level), SIDE, 4_000)
    )
    review.save_table("defence_styles", styles)
    review.save_table("defence_critical", guards)
    review.save_table("defence_rulings", rulings)
    draw(review, styles, guards)


def duel(style: str, level: int) -> sim.Scenario:
    changes = foe_of_level(level) | {"fighters.defender.melee": attack_line("blade", level)}
    changes["fighters.defender.defence"] = "parry" if style == "polearm" else style
    if style == "dodge":
        changes["fighters.defender.touch_ac"] = at_level(level, NIMBLE_TOUCH_AC)
    return scenario("defence", changes)


def against_fencer(review: Review, rules: str, style: str, level: int) -> Row:
    fight = duel(style, level).with_changes(RULES[rules])
    when = "never" if style == "none" else best(review, fight, WHEN, SIDE, TRIALS)
    found = played(review, fight.with_changes(WHEN[when]), SIDE, FIGHTS)
    return {"rules": rules, "style": style, "level": level, "defend": when, **found}


def worth_of_guards(review: Review, basis: str, level: int) -> Row:
    """To a polearm, against one who never defends. With guards and without, it parries its best."""
    fight = duel("polearm", level).with_changes(
        {"fighters.foe.defence": "none", "rules.critical_basis": basis}
    )
    without = fight.with_changes({"rules.guard_cap": 0})
    before, after = (
        # The choices are close here, and a wrong one would pass for the worth of guards.
        own.with_changes(WHEN[best(review, own, WHEN, SIDE, 4 * TRIALS)])
        for own in (without, fight)
    )
    found = sim.compare(before, review.fights(FIGHTS), against=after, **review.options(FRESH_SEED))
    return {"basis": basis, "level": level, **found.to_dict()["sides"][SIDE]}


def draw(review: Review, styles: pd.DataFrame, guards: pd.DataFrame) -> None:
    with review.figure("defence", panels=3) as axes:
        for ax, rules in zip(axes, list(RULES)[:2], strict=False):
            curves(ax, styles[styles.rules == rules], "style", "win_rate")
            ax.axhline(0.5, color="grey", linewidth=0.8)
            ax.set(ylim=(0, 0.7), title=f"Wins against a fencer\n{rules}")
        curves(axes[2], guards, "basis", "difference")
        axes[2].set(title="Win rate that guards add\nto a polearm")


def curves(ax: Axes, table: pd.DataFrame, by: str, value: str) -> None:
    for colour, (name, own) in zip(COLOURS, table.groupby(by, sort=False), strict=False):
        ax.plot(own.level, own[value], "o-", color=colour, markersize=3, label=name)
        ax.fill_between(own.level, own.low, own.high, color=colour, alpha=0.25, linewidth=0)
    ax.set(xticks=LEVELS, xlabel="Level")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(frameon=False)
