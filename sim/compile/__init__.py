"""From a resolved scenario to the engine's objects."""
