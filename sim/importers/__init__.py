"""Readers of published stat blocks, and finding a creature by name."""
