#!/usr/bin/env python3
"""Times one pipeline in many trials: alone, beside a second rooftune, and beside other programs.

    scripts/benchmarks/shared_card.py [--store configs]

It needs an idle GPU, and `rooftune` and `nvcc` on the PATH. Each row gives the trials that were marked as shared, and
the range of the other trials' times over the median alone.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

KERNEL = """__global__ void pass(float4* output, const float4* input, int trial) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (trial >= 0) output[index] = input[index];
}
"""
# Two launches take about 9 us and 1 ms on an H200.
PROBLEMS = {"small": {"n": 1 << 18, "trials": 100}, "large": {"n": 1 << 26, "trials": 6}}

LOAD = """#include <unistd.h>
#include <cstdio>
#include <cstdlib>
__global__ void spin(long long microseconds) {
  long long start, now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
  do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now)); while (now - start < 1000 * microseconds);
}
int main(int, char** arguments) {
  for (bool is_first = true;; is_first = false) {
    spin<<<1, 1>>>(atoi(arguments[1]));
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    if (is_first) fclose(stdout);
    usleep(atoi(arguments[2]));
  }
}
"""
# Microseconds of work, and of rest.
LOADS = {"an idle context": (0, 2_000_000_000), "steady work": (10_000, 0), "1 ms in every 20": (1000, 19_000)}

Trials = dict[str, list[Any]]


def write_spec(folder: Path) -> None:
    def launch(output: str, source: str) -> Any:
        return {"kernel": "pass", "block": 256, "grid": "n // 256", "args": [output, source, "trial"]}

    spec = {
        "name": "passes",
        "source": "pass.cuh",
        "problems": [{"name": name, **fields} for name, fields in PROBLEMS.items()],
        "knobs": {"trial": {"values": f"range({max(fields['trials'] for fields in PROBLEMS.values())})"}},
        "where": ["trial < trials"],
        "buffers": {
            name: {"type": "float4", "shape": ["n"], "access": access}
            for name, access in (("input", "read"), ("middle", "scratch"), ("output", "write"))
        },
        "launches": [launch("middle", "input"), launch("output", "middle")],
    }
    (folder / "pass.cuh").write_text(KERNEL)
    (folder / "passes.json").write_text(json.dumps(spec))


def tune_at_once(folder: Path, profiles: Path, count: int) -> Trials:
    """The trials of so many tunes, by problem."""
    stores = [Path(tempfile.mkdtemp(dir=folder)) / "store" for _ in range(count)]
    tunes = []
    for store in stores:
        shutil.copytree(profiles, store, ignore=shutil.ignore_patterns("journal", "winners", "recordings"))
        command = ["rooftune", "tune", "passes.json", "--strategy", "exhaustive", "--store", str(store)]
        tunes.append(subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
    if any([tune.wait() for tune in tunes]):  # noqa: C419 (every one is waited for)
        raise SystemExit("a tune failed")
    return {name: [trial for store in stores for trial in journal_trials(store, name)] for name in PROBLEMS}


def journal_trials(store: Path, problem: str) -> list[Any]:
    lines = (line for file in store.glob(f"*/journal/*{problem}*") for line in file.read_text().splitlines())
    timed = [trial for line in lines if "timing" in (trial := json.loads(line).get("trial", {}))]
    return timed[: PROBLEMS[problem]["trials"]]  # The winner's other sizes follow.


@contextmanager
def running(program: Path, microseconds: tuple[int, int]) -> Iterator[None]:
    with subprocess.Popen([program, *map(str, microseconds)], stdout=subprocess.PIPE) as load:
        try:
            assert load.stdout is not None
            load.stdout.read()
            yield
            if load.poll() is not None:
                raise SystemExit("the load ended early")
        finally:
            load.kill()


def show(company: str, trials: Trials, alone: Trials) -> None:
    for problem, own in trials.items():
        usual = statistics.median(trial["timing"]["seconds"] for trial in alone[problem])
        ratios = sorted(trial["timing"]["seconds"] / usual for trial in own if not trial.get("card_was_shared"))
        row = f"{company:<18}{usual * 1e6:8.2f} us: {len(own) - len(ratios)} of {len(own)} marked"
        if ratios:
            row += f"; the others {ratios[0]:.3f} to {ratios[-1]:.3f}, median {statistics.median(ratios):.3f}"
        print(row, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--store", type=Path, default=Path("configs"), help="one that has this GPU's roofs")
    profiles = parser.parse_args().store
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_spec(folder)
        (folder / "load.cu").write_text(LOAD)
        subprocess.run(["nvcc", "-arch=native", "load.cu", "-o", "load"], cwd=folder, check=True)
        alone = tune_at_once(folder, profiles, 1)
        show("alone", alone, alone)
        show("a second rooftune", tune_at_once(folder, profiles, 2), alone)
        for company, microseconds in LOADS.items():
            with running(folder / "load", microseconds):
                show(company, tune_at_once(folder, profiles, 1), alone)


if __name__ == "__main__":
    main()
