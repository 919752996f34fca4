"""Long jobs that tell their progress and can be cancelled."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import TypeVar

from meeplegym.envs.core.errors import InputError

T = TypeVar("T")
_POLL_SECONDS = 0.1


class Cancelled(InputError):
    def __init__(self) -> None:
        super().__init__("Cancelled. Nothing was changed.")


@dataclass
class Progress:
    text: str = "Working. A game's first start also compiles it."
    share: float | None = None
    """How much is done, if that is known."""
    cancelled: bool = False

    def tell(self, text: str, share: float | None = None) -> None:
        """A job stops here once it is cancelled."""
        if self.cancelled:
            raise Cancelled
        self.text, self.share = text, share


def is_under_way() -> bool:
    """Whether any job still runs, if only to be thrown away."""
    return any(thread.name == __name__ for thread in threading.enumerate())


def run(
    job: Callable[[Progress], T], progress: Progress, meanwhile: Callable[[], None] = lambda: None
) -> T:
    """Machine code cannot be interrupted, so a cancelled job is left behind in its thread.

    A job must therefore change nothing but what it returns.
    """
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(job(progress))
        except BaseException as error:
            outcome.set_exception(error)

    # An executor's threads would hold up the program's exit.
    threading.Thread(target=work, name=__name__, daemon=True).start()
    try:
        while not wait([outcome], _POLL_SECONDS).done:
            if progress.cancelled:
                raise Cancelled
            meanwhile()
    finally:
        progress.cancelled = True
    return outcome.result()
