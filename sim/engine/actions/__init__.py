"""What a fighter can spend its segments on, a module for each family."""
