"""A scenario as data: read, changed, validated and resolved, in that order."""
