"""Sizes that every game shares."""

MAX_SEATS = 6
MAX_STREAMS = 24
MAX_OPTIONS = 400
MAX_ACTION_KINDS = 96
MAX_FEATURE_BLOCKS = 256
MAX_FEATURES = 1 << 16
MAX_TABLES = 32
MAX_ROWS = 4096
"""Rows in all the tables of a pack."""
MAX_TERMS = 4096
MAX_COUNTED_NODES = 4096
"""The words of a pack's scripts whose use a listener counts."""
MAX_SLOTS = 32
"""Counters, dice, charges and timers that the scripts of a pack keep."""
MAX_METRIC_COLUMNS = 256
LONGEST_GAME = 100_000_000
"""Steps, for a game whose packs can leave nobody a choice for hundreds of turns."""

EVERYONE = (1 << MAX_SEATS) - 1
"""The set of all seats."""
