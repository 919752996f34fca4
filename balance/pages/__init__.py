"""What an experiment writes: its page, charts and tables."""
