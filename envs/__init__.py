"""The games, and the faces that they share."""
