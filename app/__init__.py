"""Four heavy board games as fast reinforcement-learning environments."""
