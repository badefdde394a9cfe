"""A sheet's melee line: which row of the table it attacks by, and with which blows."""

from sim.engine.actions.attacks import Attack, Charge
from sim.engine.actions.gear import Grip
from sim.engine.blows import Blow
from sim.engine.sheet import Hand, Threat
from sim.engine.tactics.orders import ChargeAt, Order, Ready, Strike
from sim.scenario.assembly.gaits import distance_of
from sim.scenario.assembly.profile import Profile
from sim.scenario.assembly.weapons import (
    Weapon,
    blow_of,
    blows_in_row,
    expected_damage,
    first_alternative,
    grip_of,
    iterative_blows,
    reach_of,
)

CHARGE_AC = -2


class Melee:
    """The melee weapons of a sheet that has some."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.listed = first_alternative(profile, profile.spec.melee, ranged=False)
        every = [weapon for weapon in self.listed for _ in range(weapon.entry.count)]
        self.held = [weapon for weapon in every if not weapon.natural]
        self.naturals = [weapon for weapon in every if weapon.natural]
        self.best_natural = max(self.naturals, key=self.worth, default=None)
        best_alone = [self.best_natural] if self.best_natural else []
        self.main = (self.held or best_alone)[0]
        self.reach = reach_of(profile, self.main)
        in_hand = bool(self.held) and self.main.spec.class_ != "unarmed"
        self.hand = Hand.MELEE if in_hand else Hand.EMPTY
        if self.main.spec.reach and len(every) > 1:
            profile.note(f"its other blows, which lack the reach of its {self.main.entry.name}")
            self.held, self.naturals = self.held[:1], []
        if self.held and profile.rulings["mixed_attacks"] == "weapon_only":
            self.naturals = []
        if self.naturals and profile.rulings["natural_attacks"] == "single":
            self.naturals = best_alone

    @property
    def grip(self) -> Grip | None:
        """Made afresh each time: an action remembers its last turn, so engines cannot share one."""
        return grip_of(self.profile, Hand.MELEE, self.main) if self.hand is Hand.MELEE else None

    def worth(self, weapon: Weapon) -> float:
        """Against an AC that the line's best bonus hits half the time."""
        ac = 11 + max(other.entry.bonus for other in self.listed) + self.profile.spec.attack_bonus
        return expected_damage(blow_of(self.profile, weapon), ac, ac)

    def attack(self, action: str, blows: list[Blow], segments: int | None = None) -> Attack:
        return Attack(self.profile.row(action, segments), blows, self.reach, self.hand)

    def against_armed(self) -> Attack:
        profile = self.profile
        if not self.held and not self.has_routine():
            return self.attack("melee_light", iterative_blows(profile, self.main, "melee_light"))
        if not self.held:
            return self.attack("natural", self.natural_blows())
        action, blows = self.weapon_row()
        if not self.naturals:
            return self.attack(action, blows)
        segments = max(profile.segments(action), profile.segments("natural"))
        return self.attack(action, blows + self.natural_blows(), segments)

    def has_routine(self) -> bool:
        return bool(self.naturals) and (
            bool(self.held) or self.profile.rulings["natural_attacks"] == "routine"
        )

    def natural_blows(self) -> list[Blow]:
        return [blow_of(self.profile, weapon) for weapon in self.naturals]

    def weapon_row(self) -> tuple[str, list[Blow]]:
        profile = self.profile
        light = all(weapon.light for weapon in self.held)
        if len(self.held) == 1:
            action = "melee_light" if light else "melee"
            return action, iterative_blows(profile, self.main, action)
        action = "two_weapons_light" if light else "two_weapons"
        blows = iterative_blows(profile, self.main, action)
        if blows_in_row(profile, action, "off_hand") or profile.rulings["two_weapon_base"] == "1+1":
            continues = profile.rulings["off_hand_penalty"] == "iterative"
            penalty = len(blows) * profile.rulings["iterative_penalty"] if continues else 0
            blows += [blow_of(profile, weapon, penalty) for weapon in self.held[1:]]
        return action, blows

    def against_unarmed(self) -> Attack:
        action = "melee_against_unarmed"
        if self.has_routine() and self.profile.rulings["routine_against_unarmed"] == "unchanged":
            return self.against_armed()
        own = self.held or not self.has_routine()
        blows = iterative_blows(self.profile, self.main, action) if own else []
        return self.attack(action, blows + (self.natural_blows() if self.has_routine() else []))

    def strike(self, finishing: bool = False) -> Order:
        helpless = self.attack("melee_against_helpless", [blow_of(self.profile, self.main)])
        helpless.finishing = finishing
        return Strike(self.against_armed(), self.against_unarmed(), helpless, self.grip)

    def charge(self) -> Order:
        profile = self.profile
        exposure = profile.stance("charging", "charge_penalty_lasts", CHARGE_AC)
        run, blow = distance_of(profile, "trot"), blow_of(profile, self.main)
        charge = Charge(profile.row("charge"), run, blow, self.reach, self.hand, exposure)
        return ChargeAt(charge, self.grip)

    def ready(self) -> Order | None:
        return None if self.grip is None else Ready(self.grip, None)

    def weapon_threat(self) -> Threat | None:
        return None if self.grip is None else Threat(blow_of(self.profile, self.main), self.reach)

    def natural_threat(self) -> Threat | None:
        weapon = self.best_natural
        if self.main.spec.class_ == "unarmed" and self.profile.has_feat("Improved Unarmed Strike"):
            weapon = self.main
        return (
            None
            if weapon is None
            else Threat(blow_of(self.profile, weapon), self.profile.touch_reach)
        )
