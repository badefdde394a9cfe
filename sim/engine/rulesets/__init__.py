"""How a blow is settled, a module for each game."""
