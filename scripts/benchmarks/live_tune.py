"""Runs `rooftune tune` on a GPU, and notes when it printed each line of its progress."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]
NO_DRIVER_CACHE = os.environ | {"CUDA_CACHE_DISABLE": "1"}


@dataclass
class Timeline:
    """Times are from the start of the process."""

    lines: list[tuple[float, str]]
    whole_seconds: float

    def seconds_until(self, text: str) -> float:
        return next(seconds for seconds, line in self.lines if text in line)


@dataclass
class Workplace:
    """A store and a cache of binaries."""

    store: Path
    cache: Path

    def tune(
        self, arguments: Sequence[object], until: Callable[[str], bool] = lambda _: False, core: int | None = None
    ) -> Timeline:
        """Interrupts it at a line that `until` accepts. With a `core`, all its processes share that one."""
        command = ["rooftune", "tune", *map(str, arguments), "--store", str(self.store)]
        if core is not None:
            command = ["taskset", "-c", str(core), *command, "--jobs", "1"]
        environment = NO_DRIVER_CACHE | {"XDG_CACHE_HOME": str(self.cache)}
        lines = []
        start = time.monotonic()
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as tuner:
            for line in map(bytes.decode, tuner.stderr or []):
                lines.append((time.monotonic() - start, line))
                if until(line):
                    tuner.send_signal(signal.SIGINT)
                    tuner.communicate()
                    return Timeline(lines, lines[-1][0])
        if tuner.returncode != 0:
            raise SystemExit("".join(line for _, line in lines))
        return Timeline(lines, time.monotonic() - start)

    def record(self, arguments: Sequence[object]) -> tuple[Timeline, list[Record]]:
        """Also gives the trials, as a T4 file has them."""
        with tempfile.TemporaryDirectory() as folder:
            recording = Path(folder, "trials.json")
            timeline = self.tune([*arguments, "--t4", recording])
            return timeline, json.loads(recording.read_text())["results"]


@contextmanager
def cold_workplace(store: Path) -> Iterator[Workplace]:
    """Has no binaries, and nothing of `store` but the roofs, which are measured once for a GPU."""
    with tempfile.TemporaryDirectory() as folder:
        workplace = Workplace(Path(folder, "store"), Path(folder, "cache"))
        shutil.copytree(store, workplace.store, ignore=shutil.ignore_patterns("journal", "winners", "recordings"))
        yield workplace
