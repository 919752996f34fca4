"""The `meeplegym` command."""
