"""How the narration words what a fighter sets out to do."""

from collections.abc import Mapping

from sim import content
from sim.engine.core.gaits import GAITS
from sim.render.events import Event
from sim.render.wording import counted

# By action: {target} and {with} are filled in. A pair is for doing it, and for undoing it.
DEEDS: dict[str, str | tuple[str, str]] = {
    "counterspell": "meets the spell of {target} with raw mana",
    "divine_protection": "calls for protection on {target}",
    "lower_resistance": "lowers its spell resistance",
    "stop_concentrating": "stops concentrating",
    "dismiss_spell": "dismisses {with}",
    "drop_item": "lets go of its {with}",
    "drop_prone": "drops to the ground",
    "speak": "speaks",
    "take_cover": "swings down beside its mount",
    "release": "lets go of {target}",
    "concentrate": "concentrates on its spell",
    "prepare_components": "prepares the components of {with}",
    "touch": "reaches for {target} with {with}",
    "direct_spell": "directs {with} at {target}",
    "read_scroll": "reads a scroll of {with} on {target}",
    "drink_potion": "drinks a potion of {with}",
    "draw": "draws its {with}",
    "draw_hidden": "draws a hidden {with}",
    "move_heavy_object": "puts its shoulder to a heavy object",
    "escape_grapple": "tries to break the hold on it",
    "mount": ("gets into the saddle", "gets out of the saddle"),
    "door": ("opens a door", "closes a door"),
    "retrieve_item": "takes {with} out of its pack",
    "ready_shield": ("readies its shield", "looses its shield"),
    "first_aid": "gives first aid to {target}",
    "pick_up": "picks up {with}",
    "sheathe": "sheathes its weapon",
    "total_defence": "goes on total defence",
    "stand_up": "stands up",
    "ready": "readies: {with}",
    "charge": "charges {target} with {with}",
    "coup_de_grace": "sets about a coup de grâce on {target} with {with}",
    "feint": "feints at {target}",
    "throw": "throws {with} at {target}",
    "sunder_weapon": "strikes at the weapon of {target}",
    "dirty_trick": "sets about a dirty trick, to leave {target} {with}",
    "withdraw": "withdraws",
    "disengage": "disengages",
    "climb": "climbs",
    "lock_gauntlet": ("locks its weapon in its gauntlet", "unlocks its gauntlet"),
    "light_torch": "lights a torch",
    "extinguish": "beats at the flames on {target}",
    "escape_net": "struggles to get free",
    "prepare_splash": "gets ready to throw {with}",
    "aid": "harries {target}, to aid a friend's {with}",
    "calm_mount": "calms its mount",
    "stabilise": "tries to stabilise {target}",
    **dict.fromkeys(("bow", "crossbow", "repeating_crossbow"), "shoots at {target} with {with}"),
}
UNDOING = "undoing it"


def declaration(event: Event, own_deeds: Mapping[str, str] | None = None) -> str:
    how = event.get("how", "")
    if how == "flying":
        return f"changes height [{event.get('takes') or counted(event['segments'], 'segment')}]"
    wording = (own_deeds or {}).get(event["action"]) or wording_of(event)
    if isinstance(wording, tuple):
        wording, how = wording[how == UNDOING], ""
    target = "itself" if event.get("target") == event["actor"] else event.get("target")
    deed = wording.format_map({"target": target, "with": event.get("with", "what lies near")})
    deed += f", {how}" if how else ""
    if coupled := event.get("coupled"):
        deed = f"{'steps' if coupled == 'step' else 'walks'}, then {deed}"
    return f"{deed} [{event.get('takes') or counted(event['segments'], 'segment')}]"


def action_in_words(action: str) -> str:
    """By its row of the table; one of the designer's own has only its name."""
    row = content.table("actions").get(action)
    return action if row is None else str(row["name"][0].lower() + row["name"][1:])


def wording_of(event: Event) -> str | tuple[str, str]:
    action, aimed = str(event["action"]), "target" in event
    if action in DEEDS:
        return DEEDS[action]
    on_target = " on {target}" if aimed else ""
    if action not in content.table("actions"):
        return "uses " + action.replace("{", "{{").replace("}", "}}") + on_target
    if action == "step":
        return f"steps {course_of(event)}"
    if action in (*GAITS, "fast_walk"):
        return f"sets off at a {action.replace('_', ' ')} {course_of(event)}"
    if action == "sunder_object":
        return "strikes at the {with} of {target}" if aimed else "strikes at a {with}"
    category = content.table("actions")[action]["category"]
    if action.startswith("reload"):
        return "reloads its {with}"
    if action.startswith(("spell_", "cast_")) and not action.endswith("power"):
        return "casts {with} on {target}"
    if category == "manoeuvre":
        return f"tries to {action.replace('_', ' ')} {{target}}"
    return "attacks {target} with {with}" if category == "attack" else "uses {with}" + on_target


def course_of(event: Event) -> str:
    if event.get("how") == "shooting":
        return "with its {with} on {target}"
    if "target" in event:
        return "towards {target}"
    return "for {with}" if "with" in event else "away"
