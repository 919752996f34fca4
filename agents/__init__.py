"""Players that can take any seat."""
