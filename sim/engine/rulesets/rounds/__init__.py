"""Plain Pathfinder, in turns."""
