"""The percentile game: d100 tests, ES, Speed that scales durations, and techniques."""
