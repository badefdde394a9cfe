"""Sending a user's functions to other processes, and their exceptions back."""

import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sim.errors import InputError
from sim.scenario.code import Code

# A function travels as bytecode, which only this version of Python can run.
PYTHON = "{}.{}".format(*sys.version_info[:2])


def pickled(code: Code) -> bytes:
    import cloudpickle

    try:
        return pickle.dumps((PYTHON, bytes(cloudpickle.dumps(code))))
    except (TypeError, pickle.PicklingError) as error:
        problem = f"the scenario's functions cannot be sent to workers ({error}). Use workers=1."
        raise InputError(problem, "--workers") from None


def unpickled(sent: bytes) -> Code:
    version, content = pickle.loads(sent)
    if version != PYTHON:
        raise InputError(
            f"a worker has Python {PYTHON}, and cannot run the scenario's functions, which are of "
            f"Python {version}. Use one version on every machine.",
            "--scheduler",
        )
    code: Code = pickle.loads(content)
    return code


class Raised:
    """An exception from a worker. Pickling alone would call its class with the wrong arguments."""

    def __init__(self, error: Exception) -> None:
        self.trace = "".join(traceback.format_exception(error))
        self.whole = packed(error)
        self.kind = packed(type(error))
        self.args = [packed(own) or packed(repr(own)) for own in error.args]
        self.state = {key: own for key, value in vars(error).items() if (own := packed(value))}

    def error(self) -> Exception:
        error = self.rebuilt()
        error.__cause__ = RuntimeError(f"In a worker:\n{self.trace}")
        return error

    def rebuilt(self) -> Exception:
        kind = pickle.loads(self.kind) if self.kind else RuntimeError
        # Only pickling keeps what a built-in one holds beside its arguments, such as a file's name.
        if self.whole and kind.__module__ == "builtins":
            error: Exception = pickle.loads(self.whole)
            return error
        error = kind.__new__(kind)
        error.args = tuple(map(pickle.loads, self.args))
        vars(error).update({key: pickle.loads(own) for key, own in self.state.items()})
        return error


def packed(value: object) -> bytes:
    """Empty if it cannot make the journey."""
    import cloudpickle

    with suppress(Exception):
        pickle.loads(content := bytes(cloudpickle.dumps(value)))
        return content
    return b""


def guarded(work: Callable[..., Any], *order: Any) -> Any:
    """In a worker: the answer, or what was raised. So no fault passes for the pool's own."""
    try:
        return work(*order)
    except Exception as error:
        return Raised(error)
