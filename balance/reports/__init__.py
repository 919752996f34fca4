"""The whole-game report."""
