"""What each ruleset adds to the compiling of sheets and fights."""
