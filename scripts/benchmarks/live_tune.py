"""Runs `rooftune tune` on a GPU, and notes when it printed each line of its progress."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Record = dict[str, Any]
NO_DRIVER_CACHE = os.environ | {"CUDA_CACHE_DISABLE": "1"}


@dataclass
class Timeline:
    """Times are from the start of the process."""

    lines: list[tuple[float, str]] = field(default_factory=list)
    whole_seconds: float = 0
    peak_megabytes: float = 0  # of the supervising process, until its last line

    def seconds_until(self, text: str) -> float:
        return next(seconds for seconds, line in self.lines if text in line)


def has(text: str) -> Callable[[str], bool]:
    return lambda line: text in line


def peak_megabytes(process: int) -> float:
    """Zero once the process has ended."""
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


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
        timeline = Timeline()
        start = time.monotonic()
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as tuner:
            for line in map(bytes.decode, tuner.stderr or []):
                timeline.whole_seconds = time.monotonic() - start
                timeline.lines.append((timeline.whole_seconds, line))
                timeline.peak_megabytes = max(timeline.peak_megabytes, peak_megabytes(tuner.pid))
                if until(line):
                    tuner.send_signal(signal.SIGINT)
                    tuner.communicate()
                    return timeline
        if tuner.returncode != 0:
            raise SystemExit("".join(line for _, line in timeline.lines))
        timeline.whole_seconds = time.monotonic() - start
        return timeline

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
