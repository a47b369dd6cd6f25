#!/usr/bin/env python3
"""Runs `check --measure` on an unchanged kernel, with a planted 10% slowdown, and on a speed-up. Needs an idle GPU."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

PLANTED_SHARE = 0.1

# All blocks are resident at once, so a wait at their start adds just its own length.
KERNEL = """#include "wait.cuh"
__global__ void scale(float4* output, const float4* input, int n) {
  if (const long long cycles = wait_cycles(n); cycles > 0) {
    for (const long long start = clock64(); clock64() - start < cycles;) {}
  }
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const float4 value = input[i];
    output[i] = {2 * value.x, 2 * value.y, 2 * value.z, 2 * value.w};
  }
}
"""
SIZES = {"small": 640_000, "large": 8_000_000}  # about 10 and 90 us on an H100
SPEC = {
    "name": "scale",
    "source": "scale.cuh",
    "problems": [{"name": name, "n": n} for name, n in SIZES.items()],
    "knobs": {"threads": {"values": [256]}},
    "buffers": {
        "input": {"type": "float4", "shape": ["n"], "access": "read", "fill": "uniform"},
        "output": {"type": "float4", "shape": ["n"], "access": "write"},
    },
    "launches": [{"kernel": "scale", "block": "threads", "grid": "4 * sm_count", "args": ["output", "input", "n"]}],
}


def run(rooftune: str, folder: Path, *arguments: str) -> Any:
    done = subprocess.run([rooftune, *arguments, "--json"], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def plant(folder: Path, cycles: dict[int, int]) -> None:
    choices = "".join(f"n == {n} ? {count} : " for n, count in cycles.items())
    (folder / "wait.cuh").write_text(f"__device__ inline long long wait_cycles(int n) {{ return {choices}0; }}\n")


def planted_cycles(folder: Path) -> dict[int, int]:
    (shelf,) = (path.parent for path in folder.glob("configs/*/profile.json"))
    hertz = json.loads((shelf / "profile.json").read_text())["device"]["clock_hertz"]
    results = json.loads((shelf / "winners/scale.json").read_text())["results"]
    return {
        result["subject"]["fields"]["n"]: round(PLANTED_SHARE * result["winner"]["timing"]["seconds"] * hertz)
        for result in results
    }


def gate(rooftune: str, folder: Path, runs: int, expected: str) -> bool:
    """Whether every run gave `expected` for every problem, and failed only if that is a slowdown."""
    start = time.perf_counter()
    documents = [run(rooftune, folder, "check", "--measure") for _ in range(runs)]
    passes = sum(document["passed"] for document in documents)
    print(f"expecting {expected}: {passes} of {runs} runs passed, in {(time.perf_counter() - start) / runs:.2f} s each")
    measured = [winner for document in documents for winner in document["measured"]]
    for problem in SIZES:
        own = [winner for winner in measured if winner["problem"] == problem]
        ratios = [seconds / winner["stored_seconds"] for winner in own for seconds in winner["attempts"] if seconds]
        changes = dict(Counter(winner["change"] for winner in own))
        print(
            f"  {problem}, stored {own[0]['stored_seconds'] * 1e6:.2f} us: {changes};",
            f"{len(ratios)} attempts at {min(ratios):.3f} to {max(ratios):.3f} of that",
            flush=True,
        )
    return passes == (0 if expected == "slower" else runs) and all(winner["change"] == expected for winner in measured)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooftune", default="build/rooftune")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--speed-ups", type=int, default=3, help="runs after the slowdown is tuned and then removed")
    options = parser.parse_args()
    rooftune = str(Path(shutil.which(options.rooftune) or options.rooftune).absolute())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scale.cuh").write_text(KERNEL)
        (folder / "scale.json").write_text(json.dumps(SPEC))
        plant(folder, {})
        run(rooftune, folder, "tune", "scale.json")
        is_quiet = gate(rooftune, folder, options.runs, "unchanged")
        plant(folder, planted_cycles(folder))
        is_alert = gate(rooftune, folder, options.runs, "slower")
        run(rooftune, folder, "tune", "scale.json")
        plant(folder, {})
        return 0 if gate(rooftune, folder, options.speed_ups, "faster") and is_quiet and is_alert else 1


if __name__ == "__main__":
    sys.exit(main())
