"""The table: playing and replaying games, in a browser or a terminal."""
