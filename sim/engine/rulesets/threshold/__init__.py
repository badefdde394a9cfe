"""A roll against a threshold, whose margin gives wounds."""
