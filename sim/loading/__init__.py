"""A scenario from its file to its fights, and back to a file."""
