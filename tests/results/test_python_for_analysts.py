"""Signatures, errors and lists, as someone in a notebook meets them."""

import inspect

import pytest

import sim
from sim.studies import RESULTS


@pytest.mark.parametrize("name", ["duel", *RESULTS])
def test_every_option_is_in_the_signature_with_the_default_of_run(name):
    own, of_run = (inspect.signature(getattr(sim, key)).parameters for key in (name, "run"))
    assert inspect.Parameter.VAR_KEYWORD not in {one.kind for one in own.values()}
    for key in ("seed", "set", "workers", "out", "overwrite", "resume", "plot", "progress"):
        assert own[key].default == of_run[key].default


@pytest.mark.parametrize(
    ("options", "in_python", "in_a_terminal"),
    [
        ({"fights": 0}, "fights: 0 will not do", "-n (fights): 0 will not do"),
        (
            {"figure": "length"},
            "figure: this says what `plot` draws. Add plot=FILE.",
            "Add --plot FILE.",
        ),
        ({"resume": True}, "resume: this carries on a stored run. Add out=DIR.", "--resume: this"),
        (
            {"clock": "--seed"},
            "clock: there is no clock '--seed'",
            "--clock: there is no clock '--seed'",
        ),
    ],
)
def test_errors_name_arguments(options, in_python, in_a_terminal):
    with pytest.raises(sim.InputError) as raised:
        sim.duel("Ogre", "Orc", **options)
    assert str(raised.value).startswith(in_python)
    assert in_a_terminal in raised.value.for_command()


def test_rules_and_actions_are_dicts_that_show_as_tables():
    for listed, key in ((sim.actions(), "sprint"), (sim.rules(), "defence_cost")):
        assert listed.table.key.tolist() == list(listed)
        assert listed._repr_html_().count("<tr>") >= len(listed)
        assert any(line.startswith(key) for line in str(listed).splitlines())


def test_a_partys_summary_fits_a_screen_and_the_rest_comes_on_request(root):
    batch = sim.run(root / "scenarios/party.toml", 50, seed=1)
    short, whole = str(batch).splitlines(), batch.in_full().splitlines()
    assert len(short) <= 45
    assert short.index(f"{batch.headline}.") < 5
    assert [line for line in short[:-1] if line not in whole] == []
    assert any(line.startswith("Reactions") for line in set(whole) - set(short))
