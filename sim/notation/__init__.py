"""Parsers for what people type: dice, distances, attack lines, defences and tactics."""
