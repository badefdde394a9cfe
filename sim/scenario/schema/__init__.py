"""The keys of a scenario, and what each may hold."""
