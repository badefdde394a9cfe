"""Scenarios: their schema, loading, dotted changes, and building the engine's objects."""
