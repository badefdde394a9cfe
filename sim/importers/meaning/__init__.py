"""What the cells of an entry mean, a module for each part of a stat block."""
