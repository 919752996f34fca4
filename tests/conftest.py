import os

import pytest

# Test processes run side by side, so each keeps its libraries to one thread.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

pytest.register_assert_rewrite("support", "conformance")


@pytest.fixture
def duel():
    """The name of the small test game, registered."""
    from support.duel import GAME
    from support.games import registered

    with registered(GAME) as name:
        yield name
