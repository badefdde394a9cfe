"""The JSON Schema of scenarios, for editors and other programs."""

import json
from typing import Any

from sim.scenario.json_schema import scenario_schema


def schema(*, ruleset: str | None = None) -> dict[str, Any]:
    """Give the JSON Schema of a scenario, with which an editor completes and checks its keys.

    Args:
        ruleset: the one ruleset to describe. Without it, the schema covers all five.

    >>> sim.schema(ruleset="threshold")["properties"]["ruleset"]["enum"]
    ['threshold']
    """
    # A copy, since parts of it are the shipped tables' own.
    copy: dict[str, Any] = json.loads(json.dumps(scenario_schema(ruleset)))
    return copy
