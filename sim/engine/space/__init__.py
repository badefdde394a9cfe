"""Distance, reach, sight, threat and paths."""
