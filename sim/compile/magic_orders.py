"""The orders that use a sheet's spells, powers, items and own actions."""

from sim.compile.castings import cast_of, deliveries_of
from sim.compile.kit import Kit
from sim.compile.repertoire import CARRIED, Entry
from sim.compile.strikes import own_attack_order
from sim.engine.actions.magic import Deliver, Direct, Touch
from sim.engine.actions.wards import Counterspell, EndSpell, Protect
from sim.engine.play.orders import CastOn, Do, Reply
from sim.engine.state.action import Action
from sim.engine.state.blows import Reach
from sim.engine.state.tactics import Order
from sim.notation.distance import parse_distance
from sim.notation.figures import amount_of
from sim.notation.tactics import Command
from sim.scenario.schema.effects import ActionSpec, PowerSpec

# By verb, the keys of the sheet in which its name is looked for.
KEYS = {
    "cast": ("spells", "spell_like"),
    "drink": ("potions",),
    "read": ("scrolls",),
    "use": ("actions", "powers", "items", "wands"),
    "direct": ("spells", "spell_like", "scrolls", "wands", "powers"),
    "dismiss": ("spells", "spell_like", "scrolls", "wands", "powers"),
    "retrieve": CARRIED,
    "prepare": ("items", "spells"),
}
VERBS = (*KEYS, "touch", "turn undead", "counterspell", "protect")


def entries_for(kit: Kit, command: Command) -> list[Entry]:
    """The one named, or else all that the verb could mean: cures first, and the strongest."""
    repertoire = kit.repertoire
    if command.verb == "turn undead":
        powers = repertoire.of("powers")
        return [
            own for own in powers if isinstance(own.spec, PowerSpec) and own.spec.kind == "turning"
        ]
    if command.verb == "touch":
        return [
            own
            for own in repertoire.of("spells", "spell_like", "scrolls")
            if own.spec.range == "touch"
        ]
    if command.subject:
        return [repertoire.find(command.subject, *KEYS[command.verb])]
    entries = repertoire.usable(*KEYS.get(command.verb, ()))
    return sorted(entries, key=lambda own: (not own.spec.healing, -getattr(own.spec, "level", 0)))


def is_helpful(kit: Kit, command: Command) -> bool:
    """Whether the order is for allies. One that could mean either follows its target word."""
    if command.verb not in ("cast", "read", "use", "direct", "touch"):
        return command.verb == "protect"
    kinds = {not entry.spec.hostile for entry in entries_for(kit, command)}
    if len(kinds) == 1:
        return kinds.pop()
    return command.group is not None and command.group.value in ("ally", "self")


def magic_order(kit: Kit, command: Command) -> Order | None:
    verb, repertoire = command.verb, kit.repertoire
    if verb in ("counterspell", "protect"):
        return counterspell_order(kit) if verb == "counterspell" else protect_order(kit)
    entries = entries_for(kit, command)
    if verb in ("read", "touch"):
        entries = [own for own in entries if own.spec.hostile != is_helpful(kit, command)]
    if entries and isinstance(entries[0].spec, ActionSpec) and entries[0].spec.blows:
        return own_attack_order(kit, entries[0], entries[0].spec)
    if verb in ("touch", "direct", "dismiss", "retrieve", "prepare"):
        actions = [action for entry in entries for action in lesser_actions(kit, verb, entry)]
        return Do(actions) if actions else None
    casts = [cast_of(repertoire, entry, command.manners) for entry in entries]
    again: list[Deliver] = [own for entry in entries for own in deliveries_of(repertoire, entry)]
    for delivery in again:
        delivery.heedless = "recklessly" in command.manners
    return CastOn(casts, again) if casts else None


def lesser_actions(kit: Kit, verb: str, entry: Entry) -> list[Action]:
    if verb == "dismiss":
        lasts = entry.spec.lasts or entry.spec.spans
        return [EndSpell(kit.profile.row("dismiss_spell"), entry.base_name)] if lasts else []
    if verb in ("retrieve", "prepare"):
        preparations = cast_of(kit.repertoire, entry).preparations
        return [own for own in preparations if own.retrieves or verb == "prepare"]
    wanted = Touch if verb == "touch" else Direct
    return [own for own in deliveries_of(kit.repertoire, entry) if isinstance(own, wanted)]


def counterspell_order(kit: Kit) -> Order | None:
    spec = kit.profile.spec
    reach = Reach(1, parse_distance(spec.counterspell.range))
    bonus = kit.repertoire.caster_level() + spec.counterspell.bonus
    action = Counterspell(kit.profile.row("counterspell"), reach, bonus, spec.counterspell.cost)
    return Reply(action) if spec.mana else None


def protect_order(kit: Kit) -> Order | None:
    protection = kit.profile.spec.protection
    if protection is None:
        return None
    reach, absorbs = Reach(1, parse_distance(protection.range)), amount_of(protection.absorbs)
    row = kit.profile.row("divine_protection")
    return Reply(Protect(row, reach, absorbs, kit.repertoire.protection_slot))
