"""A scheduler or a worker for the cluster tests, which can bind and connect to 127.0.0.1 alone.

python dask_node.py scheduler|worker SCHEDULER_FILE
"""

import asyncio
import sys
from pathlib import Path

HOST = "127.0.0.1"


def _stay_local(event, arguments):
    if event in ("socket.bind", "socket.connect") and arguments[1][0] != HOST:
        raise RuntimeError(f"{event} to {arguments[1]}")


async def serve(role, scheduler_file):
    from distributed import Scheduler, Worker

    local = {"host": HOST, "dashboard": False, "dashboard_address": f"{HOST}:0"}
    if role == "scheduler":
        node = Scheduler(port=0, scheduler_file=scheduler_file, **local)
    else:
        import meeplegym as mg

        from support.duel import GAME

        mg.register(GAME)
        node = Worker(scheduler_file=scheduler_file, nthreads=1, memory_limit=0, **local)
    async with node:
        await node.finished()


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])
    sys.addaudithook(_stay_local)
    asyncio.run(serve(*sys.argv[1:]))
