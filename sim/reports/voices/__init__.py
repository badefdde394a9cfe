"""How each ruleset is told and shown. One with words of its own has a module here, with VOICE."""
