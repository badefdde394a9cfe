"""Exact odds, outside any fight. Everything is counted in whole numbers and fractions."""
