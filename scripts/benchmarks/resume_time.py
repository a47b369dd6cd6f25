#!/usr/bin/env python3
"""Times whole tunes that resume from a journal of a million trials, add a few, and store a winner. Needs no GPU.

Build the targets rooftune, pretending_worker and fill_journal first.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TRIALS = 1_000_000
NEW_TRIALS = 8
TARGET_SECONDS = 5
TARGET_BYTES = 1e9
RUNS = 3

SOURCE = "__global__ void work(int* output, int value) { output[threadIdx.x] = value; }\n"
SPEC = {
    "name": "work",
    "source": "work.cuh",
    "problems": [{"name": "only", "n": 64}],
    "knobs": {
        "microseconds": {"values": list(range(200, 240))},
        "group": {"role": "group_size", "values": [64, 128, 256, 512, 1024]},
        "items": {"role": "group_size", "values": list(range(1, 17))},
        "pad": {"role": "stride_padding", "values": [0, 1, 2, 4, 8, 16, 32, 64]},
        "unroll": {"values": [1, 2, 4, 8]},
        "layout": {"role": "shared_layout", "values": ["by_block", "by_field", "padded", "swizzled"]},
        "merge": {"values": ["atomics", "partials", "cub_warps"]},
        "backwards": {"values": [False, True]},
        "prefetch": {"values": [False, True], "when": "items > 4"},
    },
    "where": ["group * items <= 8192"],
    "buffers": {"output": {"type": "int", "shape": ["n"], "access": "write"}},
    "launches": [{"kernel": "work", "block": 64, "grid": 1, "args": ["output", "microseconds * items"]}],
    "reference": {"launches": [{"kernel": "work", "block": 64, "grid": 1, "args": ["output", 0]}]},
}


def prepare(folder: Path, build: Path) -> None:
    """An installation whose worker pretends to have a GPU, a project, and its long journal."""
    for name in ("bin", "libexec/rooftune", "share"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for program in ("rooftune", "fill_journal"):
        shutil.copy(build / "bin" / program, folder / "bin")
    shutil.copy(build / "bin/pretending_worker", folder / "libexec/rooftune/rooftune-worker")
    if not (folder / "share/rooftune").exists():
        (folder / "share/rooftune").symlink_to(build / "share/rooftune")
    (folder / "work.cuh").write_text(SOURCE)
    (folder / "work.json").write_text(json.dumps(SPEC))
    subprocess.run(["bin/rooftune", "calibrate"], cwd=folder, check=True, capture_output=True)
    subprocess.run(["bin/fill_journal", "work.json", "configs", str(TRIALS)], cwd=folder, check=True)


def resume(folder: Path, strategy: str) -> tuple[float, float, float]:
    """The seconds, processor seconds and peak bytes of one tune, which is then undone."""
    (journal,) = folder.glob("configs/*/journal/*.jsonl")
    size = journal.stat().st_size
    wanted = TRIALS + NEW_TRIALS
    command = ["bin/rooftune", "tune", "work.json", "--json", f"--strategy={strategy}", f"--max-trials={wanted}"]
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        document = json.load(output)
    os.truncate(journal, size)
    if status != 0 or sum(document["results"][0]["outcomes"].values()) != wanted:
        sys.exit(f"the tune failed: {document}")
    shutil.rmtree(journal.parent.parent / "winners")
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024.0


def measure(folder: Path, build: Path) -> bool:
    prepare(folder, build)
    print(f"{TRIALS} trials in {next(folder.glob('configs/*/journal/*.jsonl')).stat().st_size / 1e6:.0f} MB")
    is_met = True
    for strategy in ("guided", "exhaustive"):
        runs = [resume(folder, strategy) for _ in range(RUNS)]
        seconds, processor, peak = (statistics.median(column) for column in zip(*runs, strict=True))
        print(
            f"{strategy:12}{seconds:.2f} s ({processor:.2f} s of processor), {seconds / TARGET_SECONDS:.2f} of the "
            f"target; {peak / 1e6:.0f} MB, {peak / TARGET_BYTES:.2f} of the target",
            flush=True,
        )
        is_met = is_met and seconds < TARGET_SECONDS and peak < TARGET_BYTES
    (folder / "work.json").write_text(json.dumps(SPEC, indent=1))
    seconds, _, peak = resume(folder, "guided")
    print(f"after an edit of the spec, which has each trial planned again: {seconds:.1f} s, {peak / 1e6:.0f} MB")
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--folder", type=Path, help="keep the journal here, since making it takes a minute")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if measure(options.folder or Path(scratch), options.build.resolve()) else 1


if __name__ == "__main__":
    sys.exit(main())
