"""Tests the lab itself: plants faults and combos in a pack, and counts those that it finds."""
