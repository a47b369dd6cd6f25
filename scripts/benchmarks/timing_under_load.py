#!/usr/bin/env python3
"""Shows how much the times of a sweep change while every core compiles.

    scripts/benchmarks/timing_under_load.py fir_convolve --problem short_clip

It needs a GPU and `rooftune` on the PATH. With its binaries in the cache, the problem is swept twice on an idle host,
and once while another rooftune compiles icp_system into an empty cache.
"""

import argparse
import json
import os
import shutil
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from live_tune import Workplace, cold_workplace


def sweep(workplace: Workplace, options: argparse.Namespace) -> dict[str, float]:
    """The milliseconds of each correct configuration."""
    for journal in workplace.store.glob("*/journal"):
        shutil.rmtree(journal)
    _, trials = workplace.record([options.kernel, "--problem", options.problem, "--strategy", "exhaustive"])
    correct = (trial for trial in trials if trial["invalidity"] == "correct")
    return {json.dumps(trial["configuration"]): trial["measurements"][0]["value"] for trial in correct}


def every_core_is_busy() -> bool:
    runnable = Path("/proc/loadavg").read_text().split()[3].partition("/")[0]
    return int(runnable) > len(os.sched_getaffinity(0))


def sweep_under_load(workplace: Workplace, options: argparse.Namespace) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as cache:
        command = ["rooftune", "space", "icp_system", "--problem", "uhd", "--compile"]
        environment = os.environ | {"XDG_CACHE_HOME": cache}
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as load:
            try:
                while load.poll() is None and not (every_core_is_busy() and any(Path(cache).iterdir())):
                    time.sleep(0.05)
                times = sweep(workplace, options)
                if load.poll() is not None:
                    raise SystemExit("the compiles ended before the sweep did")
            finally:
                load.send_signal(signal.SIGINT)
    return times


def compare(label: str, first: dict[str, float], second: dict[str, float]) -> None:
    changes = [100 * (second[configuration] / first[configuration] - 1) for configuration in first]
    sizes = sorted(map(abs, changes))
    print(
        f"{label}: {len(changes)} configurations from {1000 * min(first.values()):.2f} us, "
        f"median change {statistics.median(changes):+.2f}%, 95% within {sizes[len(sizes) * 95 // 100]:.2f}%, "
        f"all within {sizes[-1]:.2f}%"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kernel")
    parser.add_argument("--problem", required=True)
    parser.add_argument("--store", type=Path, default=Path("configs"), help="one that has this GPU's roofs")
    options = parser.parse_args()
    with cold_workplace(options.store) as workplace:
        sweep(workplace, options)  # This one only fills the cache.
        idle = sweep(workplace, options)
        compare("idle against idle", idle, sweep(workplace, options))
        compare("loaded against idle", idle, sweep_under_load(workplace, options))


if __name__ == "__main__":
    main()
