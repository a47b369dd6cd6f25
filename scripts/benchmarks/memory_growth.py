#!/usr/bin/env python3
"""Samples host and device memory over a long tune, and prints what each grows by for a trial.

    scripts/benchmarks/memory_growth.py [--trials 20000] [--store configs]

It needs a GPU that nothing else uses, and `rooftune` on the PATH. Every configuration of its kernel has machine code
of its own, so each is compiled, loaded, verified and timed; it fails unless the journal shows that. Growth is the
slope of a straight line through the samples after the first fifth of the trials, by when everything has warmed up.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import TextIO

# No key ever matches, which the compiler cannot know. So the launches and answers are equal, but not the code.
SOURCE = """template <int Key>
__global__ void keyed_copy(int* output, const int* input, int key) {
  output[threadIdx.x] = key == Key ? 0 : input[threadIdx.x];
}
"""
ROW = 100
WARM_UP_SHARE = 0.2
SAMPLE_SECONDS = 0.25
COMPILER_NICENESS = 19

Sample = dict[str, float]


def write_spec(folder: Path, trials: int) -> Path:
    kernel = "keyed_copy<{" + f"{ROW} * row + column" + "}>"
    spec = {
        "name": "keyed_copy",
        "source": "kernel.cuh",
        "problems": [{"name": "small", "n": 256}],
        "knobs": {"row": {"values": f"range({trials // ROW})"}, "column": {"values": f"range({ROW})"}},
        "buffers": {
            "input": {"type": "int", "shape": ["n"], "access": "read"},
            "output": {"type": "int", "shape": ["n"], "access": "write"},
        },
        "launches": [{"kernel": kernel, "block": "n", "grid": 1, "args": ["output", "input", -1]}],
    }
    (folder / "kernel.cuh").write_text(SOURCE)
    (folder / "kernel.json").write_text(json.dumps(spec))
    return folder / "kernel.json"


def host_bytes(supervisor: int) -> Sample:
    """Resident memory, by the role of the process."""
    sample: Sample = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = file.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        parent, niceness, pages = (int(fields[number - 3]) for number in (4, 19, 24))  # numbered as in proc(5)
        if int(file.parent.name) == supervisor:
            role = "supervisor"
        elif parent == supervisor:
            role = "compile workers" if niceness == COMPILER_NICENESS else "measuring worker"
        else:
            continue
        sample[role] = sample.get(role, 0) + pages * os.sysconf("SC_PAGESIZE")
    return sample


def device_bytes() -> Sample:
    if not shutil.which("nvidia-smi"):
        return {}
    query = ["nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
    return {"device": sum(int(mebibytes) for mebibytes in subprocess.check_output(query).split()) * 2**20}


def journal_text(store: Path) -> bytes:
    return b"".join(file.read_bytes() for file in store.glob("*/journal/*.jsonl"))


def sample_tune(spec: Path, store: Path, cache: Path, log: TextIO) -> list[tuple[int, Sample]]:
    """Each sample with the number of trials that had finished."""
    command = ["rooftune", "tune", str(spec), "--strategy", "exhaustive", "--store", str(store)]
    samples = []
    with subprocess.Popen(command, env=os.environ | {"XDG_CACHE_HOME": str(cache)}) as tune:
        while tune.poll() is None:
            sample = host_bytes(tune.pid) | device_bytes()
            samples.append((journal_text(store).count(b'"trial"'), sample))
            print(json.dumps(samples[-1]), file=log, flush=True)
            time.sleep(SAMPLE_SECONDS)
    if tune.returncode != 0:
        raise SystemExit(f"rooftune ended with status {tune.returncode}")
    return samples


def check_distinct(store: Path, trials: int) -> None:
    entries = (json.loads(line).get("trial", {}) for line in journal_text(store).splitlines())
    codes = {trial["code_digest"] for trial in entries if "timing" in trial}
    if len(codes) < trials:
        raise SystemExit(f"only {len(codes)} of {trials} trials were distinct and timed")


def report(samples: list[tuple[int, Sample]], trials: int) -> None:
    steady = [(count, sample) for count, sample in samples if WARM_UP_SHARE * trials <= count < trials]
    if len(steady) < 2:
        raise SystemExit("the tune was too short to sample: ask for more --trials")
    print(f"{len(steady)} samples, from trial {steady[0][0]} to {steady[-1][0]} of {trials}")
    print(f"{'MB':<18}{'first':>9}{'last':>9}{'peak':>9}{'bytes a trial':>15}")
    for role in sorted(steady[0][1]):
        counts = [count for count, _ in steady]
        sizes = [sample[role] for _, sample in steady]
        peak = max(sample.get(role, 0) for _, sample in samples)
        megabytes = "".join(f"{size / 1e6:9.1f}" for size in (sizes[0], sizes[-1], peak))
        print(f"{role:<18}{megabytes}{statistics.linear_regression(counts, sizes).slope:15.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=20_000, help=f"a multiple of {ROW}")
    parser.add_argument("--store", type=Path, default=Path("configs"), help="one that has this GPU's roofs")
    parser.add_argument("--samples", type=Path, default=Path(os.devnull), help="where to write each, as a JSON line")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, options.samples.open("w") as log:
        folder = Path(name)
        store = folder / "store"
        shutil.copytree(options.store, store, ignore=shutil.ignore_patterns("journal", "winners", "recordings"))
        start = time.monotonic()
        samples = sample_tune(write_spec(folder, options.trials), store, folder / "cache", log)
        print(f"{options.trials} trials in {time.monotonic() - start:.1f} s")
        check_distinct(store, options.trials)
        report(samples, options.trials)


if __name__ == "__main__":
    main()
