#!/usr/bin/env python3
"""Times a replay in which each trial takes as long as it did when it was recorded, on 1 rank and on 8.

Needs mpirun and no GPU. Exits 1 unless 8 ranks finish at least 6 times sooner.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RANKS = 8
TARGET_RATIO = 6.0


@dataclass(frozen=True)
class Run:
    seconds: float
    trials: int
    winner_seconds: float


def replay(ranks: int, tune: list[str]) -> Run:
    """The time includes starting and ending MPI, and reading the recording."""
    mpirun = ["mpirun", "--oversubscribe", "-n", str(ranks)] + (["--allow-run-as-root"] if os.geteuid() == 0 else [])
    with tempfile.TemporaryDirectory() as store:
        start = time.perf_counter()
        ending = subprocess.run([*mpirun, *tune, "--store", store], capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
    if ending.returncode != 0:
        sys.exit(f"{ranks} ranks failed: {ending.stderr[-2000:]}")
    result = json.loads(ending.stdout)["results"][0]
    return Run(seconds, sum(result["outcomes"].values()), result["winner"]["seconds"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", type=Path, help="one sweep with compile times: a T4 file or a Kernel Tuner cache")
    parser.add_argument("--rooftune", type=Path, default=ROOT / "build/rooftune", help="an optimised build")
    parser.add_argument("--strategy", action="append", help="repeatable (default: random and guided)")
    parser.add_argument("--trials", type=int, default=400)
    parser.add_argument("--pace", type=float, default=1, help="multiplies the recorded times")
    arguments = parser.parse_args()
    ratios = []
    for strategy in arguments.strategy or ["random", "guided"]:
        tune = [str(arguments.rooftune), "tune", f"--replay={arguments.recording}", f"--pace={arguments.pace}"]
        tune += [f"--strategy={strategy}", f"--max-trials={arguments.trials}", "--json"]
        runs = {ranks: replay(ranks, tune) for ranks in (1, RANKS)}
        for ranks, run in runs.items():
            winner = f"winner {run.winner_seconds * 1e3:.4g} ms"
            print(f"{strategy}, -n {ranks}: {run.trials} trials in {run.seconds:.1f} s, {winner}")
        ratios.append(runs[1].seconds / runs[RANKS].seconds)
        print(f"{strategy}: {ratios[-1]:.2f} times sooner (target: {TARGET_RATIO:g})", flush=True)
    return 0 if min(ratios) >= TARGET_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
