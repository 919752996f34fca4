"""Comparisons, card tests, sweeps and tuning."""
