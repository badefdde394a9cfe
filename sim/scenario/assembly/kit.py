"""All that a sheet can fight with, and how much damage each part deals a segment."""

from sim.bestiaries.psrd import UNREAD_ATTACK
from sim.engine.actions.magic import Cast
from sim.errors import InputError, located
from sim.scenario.assembly.melee import Melee
from sim.scenario.assembly.opposition import Opposition
from sim.scenario.assembly.profile import Profile
from sim.scenario.assembly.ranged import Ranged
from sim.scenario.assembly.spellbook import Potions, Spellbook
from sim.scenario.assembly.weapons import Weapon
from sim.scenario.schema import ScenarioSpec

# Of a spell's damage, the part that gets past a save made half the time.
PAST_SAVE = {"half": 0.75, "negates": 0.5, "": 1.0}


class Kit:
    def __init__(self, name: str, scenario: ScenarioSpec, foes: Opposition) -> None:
        self.profile = profile = Profile(name, scenario)
        spec = profile.spec
        with located(profile.place("melee")):
            self.melee = Melee(profile) if spec.melee else None
        with located(profile.place("ranged")):
            self.ranged = Ranged(profile) if spec.ranged else None
        self.spellbook = Spellbook(profile)
        self.potions = Potions(profile)
        if not (spec.melee or spec.ranged or spec.spells) and spec.tactics is None:
            unread = [note for note in spec.not_simulated if note.startswith(UNREAD_ATTACK)]
            why = f", for {' and '.join(unread)} in the bestiary cannot be read" if unread else ""
            raise InputError(
                f'it has no attack{why}. Give it one, as in melee = "club +2 (1d6+1)", '
                "or tactics = [] to have it stand there.",
                f"fighters.{name}",
            )
        self.foes = foes

    def weapons(self) -> list[Weapon]:
        return (self.melee.listed if self.melee else []) + (
            [self.ranged.weapon] if self.ranged else []
        )

    def leaves_someone_prone(self) -> bool:
        """By a trip, or by bringing the fallen back into the fight."""
        spec = self.profile.spec
        trips = "trip" in " ".join([spec.melee or "", *(spec.tactics or [])]).lower()
        heals = any(spell.healing for spell in self.spellbook.specs.values())
        return trips or heals or bool(spec.regeneration or spec.fast_healing)

    def melee_rate(self) -> float:
        if self.melee is None:
            return 0
        attack = self.melee.against_armed()
        return self.foes.damage_of(attack.blows) / max(int(attack.segments), 1)

    def ranged_rate(self) -> float:
        if self.ranged is None or self.profile.spec.ammunition == 0:
            return 0
        return self.foes.damage_of(self.ranged.shot().blows) / max(
            self.ranged.segments_a_volley(), 1
        )

    def spell_rate(self, cast: Cast) -> float:
        spell = cast.spell
        if spell.damage is None:
            return 0
        outcome = (self.spellbook.specs[spell.name].save or "").partition(" ")[2]
        rolled = int(spell.damage.twice_mean) / 2 * PAST_SAVE[outcome]
        return (self.foes.damage_of([spell.blow]) if spell.blow else rolled) / max(
            int(cast.segments), 1
        )

    def casts(self) -> list[Cast]:
        return [self.spellbook.cast(name) for name in self.spellbook.usable()]

    def rate_at_range(self) -> float:
        spells = [self.spell_rate(cast) for cast in self.casts() if not cast.spell.touch]
        return max([self.ranged_rate(), *spells])

    def best_rate(self) -> float:
        return max([self.melee_rate(), self.ranged_rate(), *map(self.spell_rate, self.casts())])
