"""TensorBoard's log, written at once: its own writer meets a full disk on another thread."""

import time
from pathlib import Path
from typing import Any

from stable_baselines3.common.logger import KVWriter
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter

from meeplegym.envs.core.files import writing


class Board(KVWriter):
    def __init__(self, folder: Path) -> None:
        self._path = folder / f"events.out.tfevents.{time.time_ns()}"
        self._add(file_version="brain.Event:2")

    def write(self, key_values: dict[str, Any], key_excluded: Any, step: int = 0) -> None:
        shown = (tag for tag in key_values if "tensorboard" not in key_excluded[tag])
        values = [{"tag": tag, "simple_value": float(key_values[tag])} for tag in shown]
        self._add(step=step, summary={"value": values})

    def _add(self, **fields: Any) -> None:
        with writing(self._path):
            self._path.parent.mkdir(exist_ok=True)
            with self._path.open("ab") as file:
                RecordWriter(file).write(Event(wall_time=time.time(), **fields).SerializeToString())
