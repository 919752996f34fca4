"""Nemesis: a crew with secret objectives wakes on an infested ship."""
