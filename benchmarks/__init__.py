"""Matches, intervals, ratings and speed."""
