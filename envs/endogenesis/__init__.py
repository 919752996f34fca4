"""Endogenesis, 2nd edition."""
