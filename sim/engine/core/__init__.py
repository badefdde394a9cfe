"""Dice, the grid and the fixed tables: what knows of no fighter."""
