"""Hit points, AC, saves, initiative, base attack, CMB and CMD: as given, or else derived."""

import re

from sim import content, limits
from sim.engine.combat.contests import MANOEUVRES
from sim.errors import InputError
from sim.importers.meaning.cells import is_nothing, leading_number
from sim.importers.meaning.draft import Draft, spoken, within
from sim.importers.meaning.readings import Item, read_item
from sim.notation.dice import EXPRESSION, parse_dice
from sim.notation.french import translated
from sim.notation.manoeuvres import NO_SCORE, parse_manoeuvre_score
from sim.notation.scores import SIZES
from sim.notation.text import unaccented

MOST_HIT_DICE = 100
# Quarters of a point of base attack for each hit die, by its sides, where the type is unknown.
QUARTERS_BY_DIE = {4: 2, 6: 2, 8: 3, 10: 4, 12: 4}
USUAL_QUARTERS = 3
IMPROVED_INITIATIVE = 4
TOUCH = r"(?:touch|contact)"
FLAT_FOOTED = r"(?:flat.? ?footed|ff|(?:pris au )?depourvu|surpris)"
# Bonuses to AC that a touch goes through.
ARMOUR = r"(?:armou?r|armure|shield|bouclier|natural|naturelle)"


def read_hit_points(draft: Draft) -> None:
    dice = re.fullmatch(rf"(?=.*d){EXPRESSION}", draft["hp"].lower() or draft["hd"].lower())
    if dice:
        hp = within("hp", max(int(parse_dice(dice[0]).mean), 1), 1, limits.HIT_POINTS)
        draft.derived.append(f"its {hp} hit points are derived as the mean of {dice[0]}")
    else:
        hp = needed(draft, "hp", 1, limits.HIT_POINTS)
    draft.sheet["hp"] = hp
    if count := sum(count for count, _ in hit_dice_of(draft)):
        draft.sheet["hit_dice"] = min(count, MOST_HIT_DICE)


def needed(draft: Draft, field: str, least: int, most: int) -> int:
    number = draft.number(field, least, most)
    if number is None:
        raise InputError(f"it has no {field}. Fill it in, or choose another creature.")
    return number


def hit_dice_of(draft: Draft) -> list[tuple[int, int]]:
    """As (count, sides); the sides are 0 where only a count is given."""
    for text in (draft["hd"], draft["hp"].partition(")")[0]):
        if pools := re.findall(r"(?<![\d/])(\d{1,3})[dD](\d{1,3})", text):
            return [(int(count), int(sides)) for count, sides in pools]
    said = re.search(r"\b(\d{1,3}) (?:HD|DV)\b", draft["hp"])
    count = int(said[1]) if said else leading_number(draft["hd"])
    return [(min(count, MOST_HIT_DICE), 0)] if count and count > 0 else []


def read_armour_class(draft: Draft) -> None:
    sheet = draft.sheet
    sheet["ac"] = ac = needed(draft, "ac", -limits.BONUS, limits.BONUS)
    for key, label in (("touch_ac", TOUCH), ("flat_footed_ac", FLAT_FOOTED)):
        said = re.search(rf"\b{label} ?:? ?(-?\d{{1,9}})", unaccented(draft["ac"]))
        figure = within(key, int(said[1])) if said else draft.number(key)
        if figure is not None:
            sheet[key] = figure
        if figure is not None and figure > ac:
            sheet[key] = ac
            draft.leave_out(f"its {spoken(key)} of {figure}, which is above its AC: taken as {ac}")
    parts = f"{draft['ac']}, {draft['ac_parts']}"
    if "touch_ac" not in sheet:
        derive_touch(draft, parts)
    if "flat_footed_ac" not in sheet and draft.bonus("dexterity") > 0:
        sheet["flat_footed_ac"] = within("flat-footed AC", ac - draft.bonus("dexterity"))
        draft.derived.append(
            f"its flat-footed AC, {sheet['flat_footed_ac']}, is derived from its Dexterity"
        )
    for part in re.split(r"[,;()]", parts):
        is_conditional = re.search(r"\d.* (?:vs\.?|contre|against) ", part)
        if is_conditional and not read_item(draft, Item(part.strip(), "ac")):
            draft.leave_out(f"AC {part.strip()}")


def derive_touch(draft: Draft, parts: str) -> None:
    ac = draft.sheet["ac"]
    worn = re.findall(rf"\+(\d{{1,3}}) {ARMOUR}|{ARMOUR} \+(\d{{1,3}})", unaccented(parts))
    if worn:
        touch, source = ac - sum(int(one or other) for one, other in worn), "the parts of its AC"
    else:
        touch, source = (
            10 + draft.bonus("dexterity") + draft.size_modifier,
            "its Dexterity and size",
        )
    draft.sheet["touch_ac"] = touch = within("touch AC", min(touch, ac))
    if worn or "dexterity" in draft.sheet or draft.size_modifier:
        draft.derived.append(f"its touch AC, {touch}, is derived from {source}")
    else:
        draft.defaults.append(f"touch AC ({touch})")


def read_saves(draft: Draft) -> None:
    saves = ("fortitude", "reflex", "will")
    for key in saves:
        if (bonus := draft.number(key)) is not None:
            draft.sheet[key] = bonus
            if remark := re.sub(r"^[-+]? ?[\d.]+[ ;,]*", "", draft[key]).strip("()"):
                read_remark(draft, remark, key)
    if missing := [key.title() for key in saves if key not in draft.sheet]:
        draft.defaults += [f"{name} (+0)" for name in (["saves"] if missing[2:] else missing)]


def read_remark(draft: Draft, remark: str, save: str) -> None:
    if not read_item(draft, Item(remark, "saves", {"save": save})):
        draft.leave_out(f"{remark} (in its saves)")


def read_level(draft: Draft) -> None:
    draft.level = sum(level for _, level in class_levels(draft["classes"]))


def read_initiative(draft: Draft) -> None:
    # A mythic creature may print two: "+11/-9".
    if second := re.fullmatch(r"([-+]\d+)M?(/[-+]\d+.*|M.*)", draft["init"]):
        draft.cells["init"] = second[1]
        draft.leave_out(f"its mythic initiative, {second[0]}")
    improved = "Improved Initiative" in draft.feats
    if (given := draft.number("init")) is not None:
        draft.sheet["initiative"] = given
    elif "dexterity" in draft.sheet or improved:
        draft.sheet["initiative"] = bonus = (
            draft.bonus("dexterity") + IMPROVED_INITIATIVE * improved
        )
        source = "Dexterity and Improved Initiative" if improved else "Dexterity"
        draft.derived.append(f"its initiative, {bonus:+}, is derived from its {source}")
    else:
        draft.defaults.append("initiative (+0)")


def read_base_attack(draft: Draft) -> None:
    """With no hit dice either, it is left for the attack lines to imply."""
    # "+6/+1" is a base attack of 6.
    draft.cells["base_attack"] = re.sub(r"(?: ?/ ?[-+]?\d+)+$", "", draft["base_attack"])
    if (given := draft.number("base_attack")) is not None:
        draft.sheet["bab"] = given
        return
    pools, levels = hit_dice_of(draft), class_levels(draft["classes"])
    if not pools and not levels:
        return
    table = content.table("creatures")
    bab = sum(level * table["classes"].get(name, USUAL_QUARTERS) // 4 for name, level in levels)
    racial = max(sum(count for count, _ in pools) - sum(level for _, level in levels), 0)
    quarters = table["types"].get(draft.sheet.get("type"))
    if quarters and (levels or len(pools) == 1):
        bab += racial * quarters // 4
        source = "hit dice, type and classes" if levels else "hit dice and type"
    elif levels:
        bab, source = bab + racial * USUAL_QUARTERS // 4, "hit dice and classes"
    else:
        bab = sum(count * QUARTERS_BY_DIE.get(sides, USUAL_QUARTERS) // 4 for count, sides in pools)
        source = "hit dice"
    draft.sheet["bab"] = within("base attack", bab)
    draft.derived.append(f"its base attack, {bab:+}, is derived from its {source}")


def class_levels(text: str) -> list[tuple[str, int]]:
    named = re.sub(r" ?\([^()]*\)", "", translated(text.lower(), "classes"))
    return [
        (name, int(level))
        for name, level in re.findall(r"\b([^\W\d]+)(?: of [a-z ]+?)? (\d\d?)\b", named)
    ]


def read_manoeuvres(draft: Draft) -> None:
    """After base attack."""
    bab, size = draft.sheet.get("bab", 0), draft.size_modifier
    nimble = draft.size <= SIZES.index("tiny") or "Agile Maneuvers" in draft.feats
    bodiless = "strength" not in draft.sheet and bool(draft.cells.get("strength"))
    cmb = bab - size + draft.bonus("dexterity" if nimble or bodiless else "strength")
    trained = "Defensive Combat Training" in draft.feats
    guard = draft.sheet.get("hit_dice", bab) if trained else bab
    # Touch AC holds the dodge and deflection that CMD counts, but size the other way round.
    cmd = draft.sheet["touch_ac"] - 2 * size + guard + draft.bonus("strength")
    derived = []
    for key, figure in (("cmb", cmb), ("cmd", cmd)):
        if key == "cmd" and has_no_cmd(draft):
            draft.sheet[key] = f"0 (can't be {', '.join(MANOEUVRES)})"
            draft.simulated.append("no manoeuvre works on it")
        elif NO_SCORE.fullmatch(draft.cells.get(key, "").lower()):
            continue
        elif draft[key]:
            read_score(draft, key, draft[key])
        else:
            read_score(draft, key, f"{figure:+}" if key == "cmb" else str(figure))
            derived.append(f"{key.upper()} {draft.sheet[key]}")
    if derived and "bab" in draft.sheet:
        verb = "are" if len(derived) > 1 else "is"
        draft.derived.append(f"its {' and '.join(derived)} {verb} derived, with no racial bonus")
    elif derived:
        draft.defaults.append(", ".join(re.sub(r" (\S+).*", r" (\1)", own) for own in derived))


def has_no_cmd(draft: Draft) -> bool:
    """A dash, or the 0 that some files write for a swarm's."""
    if "swarm" in draft.subtypes and draft["cmd"] in ("", "0"):
        return True
    return bool(NO_SCORE.fullmatch(draft.cells.get("cmd", "").lower()))


def read_score(draft: Draft, key: str, text: str) -> None:
    parts = re.fullmatch(r"([-+]?) ?(\d{1,9})(?:[.,]0)?(?![.,]?\d|[-/d])[ ,;]*(.*)", text)
    if not parts:
        draft.number(key)
        raise InputError(f'its {key.upper()} cannot be read. Write it like "14 (18 vs. trip)".')
    # A CMB is a bonus, whether or not a spreadsheet kept its sign.
    usual = (parts[1] or "+" * (key == "cmb")) + parts[2]
    remarks = [re.sub("[()]", " ", own).strip() for own in (parts[3], draft[f"{key}_special"])]
    special = ", ".join(remark for remark in remarks if not is_nothing(remark))
    draft.sheet[key] = f"{usual} ({special})" if special else usual
    score = parse_manoeuvre_score(draft.sheet[key])
    draft.simulated += [
        f"{key.upper()} {figure} for {name}" for name, figure in score.cases.items()
    ]
    draft.simulated += [f"no {name} works on it" for name in score.never]
    for words in score.unread:
        note = f'"{words}" in its {key.upper()}, which names no manoeuvre'
        draft.left_out.append(note)
        draft.off_the_sheet.add(note)
