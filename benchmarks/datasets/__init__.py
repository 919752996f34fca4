"""Whole games as arrays to learn from."""
