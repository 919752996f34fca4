"""A position in words, for the browser, the terminal and `describe` alike."""
