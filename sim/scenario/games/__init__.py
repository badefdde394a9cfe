"""The rulesets, as scenarios meet them: a module each, which names its `Game` as GAME."""
