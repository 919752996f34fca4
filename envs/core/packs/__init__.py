"""Content packs: cards, characters and numbers as data."""
