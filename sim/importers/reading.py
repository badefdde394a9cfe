"""What an entry means: its sheet, and what of it is simulated, derived or left out."""

from sim.importers.creature import Creature
from sim.importers.entry import Entry
from sim.importers.meaning import attacks as arms
from sim.importers.meaning import body, bonuses, magic, specials, talents, vitals
from sim.importers.meaning import mitigation as hide
from sim.importers.meaning.cells import rating_in, shortened, without_markup
from sim.importers.meaning.draft import Draft

# Each step may use what those before it have put on the sheet.
STEPS = (
    vitals.read_hit_points,
    body.read_kind,
    body.read_size,
    body.read_abilities,
    vitals.read_level,
    specials.split_paragraphs,
    vitals.read_armour_class,
    talents.read_feats,
    vitals.read_initiative,
    vitals.read_base_attack,
    vitals.read_saves,
    body.read_space_and_reach,
    body.read_speeds,
    hide.read_reduction,
    hide.read_healing,
    specials.read_specials,
    specials.read_kind_traits,
    hide.read_immunities,
    hide.read_resistances,
    hide.read_spell_resistance,
    talents.read_senses,
    talents.read_skills,
    arms.read_attacks,
    vitals.read_manoeuvres,
    bonuses.read_bonuses,
    magic.read_spells,
    magic.read_metamagic,
    magic.read_gear,
    magic.read_preparations,
    specials.read_paragraphs,
    specials.note_what_they_leave_out,
    talents.note_missing_columns,
)


def read_creature(entry: Entry) -> Creature:
    """Raises InputError, with the reason, if the entry cannot load."""
    draft = Draft(entry)
    for step in STEPS:
        step(draft)
    draft.simulated += [f"the feat {feat}" for feat in draft.sheet.get("feats", [])]
    if draft.defaults:
        draft.derived.append(f"defaults stand in for its {', '.join(draft.defaults)}")
    derived, left_out = once(draft.derived), once(draft.left_out)
    notes = [shortened(note) for note in derived + left_out if note not in draft.off_the_sheet]
    return Creature(
        sheet={**draft.sheet, "not_simulated": notes},
        cr=challenge_rating(entry),
        simulated=once(draft.lines + draft.simulated),
        derived=derived,
        left_out=left_out,
        attacks_whole=draft.attacks_whole,
        classes="/".join(name for name, _ in vitals.class_levels(draft["classes"])),
        level=draft.level or None,
        source=draft["source"],
    )


def once(notes: list[str]) -> list[str]:
    return list(dict.fromkeys(notes))


def challenge_rating(entry: Entry) -> float | None:
    return rating_in(without_markup(entry.cells.get("cr", "")))
