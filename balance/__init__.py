"""Balance experiments and their reports."""
