"""Attacks, saves, damage and effects; holds, saddles and perilous ground."""
