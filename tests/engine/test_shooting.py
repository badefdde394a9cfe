import pytest

from arena import dummy, fighter, play


def shooting(weapon, distance=2, rules=None, rounds=2, others=None, b=None, **keys):
    a = fighter("a", **{"melee": None, "ranged": f"{weapon} +0 (1d6)", **keys})
    return play(a, b, distance=distance, rules=rules, rounds=rounds, others=others)


@pytest.mark.parametrize(
    ("bab", "shots"), [(0, [(3, 1)]), (7, [(2, 1), (3, -4)]), (14, [(1, 1), (2, -4), (3, -9)])]
)
def test_a_bow(bab, shots):
    fight = shooting("longbow", bab=bab)
    assert fight.values("a", "attack", "segment", "total")[: len(shots)] == shots


@pytest.mark.parametrize(
    ("kind", "reload"), [("hand", 3), ("light", 4), ("heavy", 5), ("great", 6)]
)
def test_a_crossbow_shoots_once_and_reloads(kind, reload):
    deeds = shooting(f"{kind} crossbow", bab=14).deeds("a")
    assert deeds[:3] == [
        (0, "crossbow", 1),
        (1, f"reload_{kind}", reload),
        (1 + reload, "crossbow", 1),
    ]


@pytest.mark.parametrize(("ruling", "reload"), [("halves", 3), ("saves_segment", 4)])
def test_rapid_reload(ruling, reload):
    fight = shooting("heavy crossbow", feats=["Rapid Reload"], rules={"rapid_reload": ruling})
    assert fight.deeds("a")[1] == (1, "reload_heavy", reload)


def test_starting_unloaded():
    assert shooting("light crossbow", rules={"start_loaded": False}).when("a", "attack")[0] == 5


@pytest.mark.parametrize("a_round", [6, 10])
def test_a_repeating_crossbow_holds_five_bolts_and_reloads_in_a_round(a_round):
    fight = shooting("repeating crossbow", bab=14, rules={"segments_per_round": a_round}, rounds=3)
    assert fight.when("a", "attack")[:6] == [1, 2, 3, 4, 5, 6 + a_round]


def test_throws_need_a_draw_between_them_unless_ruled():
    assert shooting("javelin", rounds=1).when("a", "attack") == [1, 3, 5]
    rules = {"thrown_needs_draw": False}
    assert shooting("javelin", rounds=1, rules=rules).when("a", "attack") == [1, 2, 3, 4, 5]


def test_ammunition_runs_out():
    assert shooting("javelin", ammunition=2).when("a", "attack") == [1, 3]


@pytest.mark.parametrize(
    ("weapon", "distance", "penalty"),
    [
        ("dagger", 2, 0),
        ("dagger", 3, 2),
        ("dagger", 5, 4),
        ("dagger", 10, 8),
        ("dagger", 11, None),
        ("shortbow", 120, 18),
        ("shortbow", 121, None),
    ],
)
def test_range_increments(weapon, distance, penalty):
    totals = shooting(weapon, distance).values("a", "attack", "total")
    assert totals[:1] == ([] if penalty is None else [1 - penalty])


@pytest.mark.parametrize(
    ("feats", "size", "penalty"),
    [([], "medium", 4), ([], "huge", 2), ([], "gargantuan", 0), (["Precise Shot"], "medium", 0)],
)
def test_firing_into_melee(feats, size, penalty):
    fight = shooting(
        "longbow", 1, others={"c": dummy("a")}, b=dummy("b", size=size), behind="9 m", feats=feats
    )
    assert fight.values("a", "attack", "total")[0] == 1 - penalty


@pytest.mark.parametrize(
    ("ruling", "swap"), [("draw", ["draw"]), ("sheathe_and_draw", ["sheathe", "draw"])]
)
def test_it_starts_with_the_weapon_that_it_needs_and_changes_when_the_foe_arrives(ruling, swap):
    b = fighter("b", tactics=["trot"])
    fight = shooting("longbow", 10, {"weapon_swap": ruling}, b=b, melee="club +0 (1d6)")
    assert [action for _, action, _ in fight.deeds("a")][: len(swap) + 2] == ["bow", *swap, "melee"]
    assert fight.values("b", "opportunity", "cause") == ["sheathe"] * (len(swap) - 1)


def test_a_weapon_can_be_made_ready_with_no_foe_in_range():
    keys = {"melee": "club +0 (1)", "in_hand": "nothing", "rules": {"start_loaded": False}}
    fight = shooting("hand crossbow", 500, tactics=["reload", "draw melee"], **keys)
    assert fight.deeds("a") == [(0, "draw", 1), (1, "reload_hand", 3), (4, "draw", 1)]
