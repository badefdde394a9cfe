"""A user's functions and exceptions, here and in other processes."""

import multiprocessing
import threading
from functools import partial

import pytest

import sim
from sim.batch import pickling as shipping
from sim.scenario.code import Code

from arena import scenario


def trap(kind):
    class TrapError(kind):
        def __init__(self, room, *, depth):
            super().__init__(f"{room} at {depth}")
            self.room, self.lock = room, threading.Lock()

    def springs(env, fight):
        yield env.timeout(1)
        # The first fights are played here, and the later ones by workers.
        if fight.number > 150:
            raise TrapError("crypt", depth=3)

    def waits_for_it(env, fight):
        yield env.process(springs(env, fight))

    return TrapError, springs, waits_for_it


@pytest.mark.parametrize("kind", [Exception, TimeoutError])
@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("nested", [False, True])
def test_a_processs_exception_arrives_as_itself(kind, workers, nested):
    error, *processes = trap(kind)
    with pytest.raises(error, match=r"^crypt at 3$") as raised:
        sim.run(scenario(processes=[processes[nested]]), 200, workers=workers)
    assert raised.value.room == "crypt"


@pytest.mark.parametrize("name", ["hp", "prone", "max_hp", "mood"])
def test_setting_an_attribute_of_a_fighter_raises(name):
    def meddles(env, fight):
        yield env.timeout(1)
        setattr(fight.fighter("a"), name, 1)

    with pytest.raises(AttributeError, match="A process changes a fight with `hurt`"):
        sim.replay(scenario(processes=[meddles]))


def test_functions_are_not_run_by_another_version_of_python(monkeypatch):
    sent = shipping.pickled(Code())
    monkeypatch.setattr(shipping, "PYTHON", "3.99")
    with pytest.raises(sim.InputError, match=r"a worker has Python 3\.99"):
        shipping.unpickled(sent)


def test_a_batch_runs_inside_a_pool(root):
    play = partial(sim.run, root / "scenarios/watch.toml", 300, seed=1, workers=2)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(play).win_rates.equals(play().win_rates)
