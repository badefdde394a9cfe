"""From a question as typed to the trial that answers it."""

import re
from typing import Any

from sim import limits
from sim.chances import (
    appraising,
    balancing,
    climbing,
    defences,
    endurance,
    escaping,
    riding,
    sleights,
    thresholds,
)
from sim.chances.expressions import EXAMPLES, trial_of_roll
from sim.chances.inputs import Trial, as_key
from sim.errors import InputError, quoted, suggest
from sim.notation.text import fold

TOPICS = (
    defences, balancing, climbing, riding, sleights, appraising, escaping, endurance, thresholds
)  # fmt: skip
TRIALS: dict[str, Trial] = {trial.name: trial for topic in TOPICS for trial in topic.TRIALS}
OTHER_NAMES = {
    "defense": "defence",
    "parry": "defence",
    "dodge": "defence",
    "balance": "beam",
    "climbing": "climb",
    "riding": "ride",
    "spurring": "spur",
    "pickpocket": "pick_pocket",
    "forced_march": "march",
    "run": "running",
    "heal": "healing",
    "tame": "taming",
}


def trial_of(question: object) -> Trial:
    if not isinstance(question, str) or len(question) > limits.TEXT_LENGTH:
        raise InputError(
            f"a question is a text of up to {limits.TEXT_LENGTH:,} characters, "
            'such as "2d6+3" or "climb".'
        )
    text = fold(question).replace("≥", ">=")
    if not text:
        raise InputError("there is no question. `segsim odds` by itself lists what can be asked.")
    name = OTHER_NAMES.get(as_key(text), as_key(text))
    if name in TRIALS:
        return TRIALS[name]
    if "=" in text.replace(">=", ""):
        raise InputError(
            f"{quoted(question)} is not a question. "
            "Give its inputs apart, as in: segsim odds taming --with rank=2."
        )
    if re.search(r"[\d%/\[]", text):
        return trial_of_roll(text)
    cure = suggest(name, [*TRIALS, *OTHER_NAMES], "`segsim odds` lists what can be asked.")
    raise InputError(f"{quoted(question)} is neither a roll nor a trial. {cure}")


def list_questions() -> dict[str, Any]:
    return {
        "rolls": dict(EXAMPLES),
        "trials": {
            name: {
                "summary": trial.summary,
                "inputs": {
                    own.name: {"default": own.default, "meaning": own.meaning}
                    for own in trial.inputs
                },
            }
            for name, trial in TRIALS.items()
        },
    }
