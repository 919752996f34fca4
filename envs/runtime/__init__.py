"""Runs a game's rules: engines, entry points, drivers, positions, logs and saved games."""
