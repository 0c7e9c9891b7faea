"""Checks of what an article says: against itself, the almanac and the reference library."""
