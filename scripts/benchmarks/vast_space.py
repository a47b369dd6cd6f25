#!/usr/bin/env python3
"""Times the first trial of a guided search in a constrained space of 32^8 points, and watches the search's memory.

It needs a GPU and `rooftune` on the PATH. Each run starts with no compiled kernels.
"""

import argparse
import statistics
from pathlib import Path

from live_tune import cold_workplace, has

SPEC = Path(__file__).resolve().with_name("throughput") / "vast.json"
RUNS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", type=Path, default=Path("configs"), help="one that has this GPU's roofs")
    parser.add_argument("--trials", type=int, default=400, help="the length of the last run")
    options = parser.parse_args()
    first_seconds = []
    for run in range(RUNS):
        until = has(": confirming " if run == RUNS - 1 else ": best ")
        with cold_workplace(options.store) as workplace:
            timeline = workplace.tune([SPEC, "--max-trials", options.trials], until)
        first_seconds.append(timeline.seconds_until(": best "))
        print(
            f"the search starts at {timeline.seconds_until(': tuning '):.2f} s, "
            f"has a time at {first_seconds[-1]:.2f} s, "
            f"and peaks at {timeline.peak_megabytes:.0f} MB by {timeline.whole_seconds:.2f} s"
        )
    print(f"median: {statistics.median(first_seconds):.2f} s to the first verified time")


if __name__ == "__main__":
    main()
