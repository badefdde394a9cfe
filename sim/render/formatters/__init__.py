"""How each ruleset is put into words."""
