"""Trained models: their files, and playing them."""
