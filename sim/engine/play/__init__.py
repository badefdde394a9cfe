"""Turns, and the tactics that choose what to do in them."""
