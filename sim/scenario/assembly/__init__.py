"""Building the engine's objects from a resolved scenario."""
