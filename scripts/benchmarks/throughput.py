#!/usr/bin/env python3
"""Times rooftune and Kernel Tuner on the same list of configurations of a T1 file, from cold caches.

    scripts/benchmarks/throughput.py scripts/benchmarks/throughput/light.json --trials 2048 --single-trials 256

It needs a GPU and a host to itself, `rooftune` on the PATH, and the packages kernel_tuner and cuda-python.

1. rooftune draws the list at random and runs it on every core. Its time includes its start-up.
2. Kernel Tuner runs the list, and its time is the sum of its trials. --cores splits the list over several processes.
3. The start of the list is run again by one Kernel Tuner and by `rooftune --jobs 1`, side by side on a core each. If
   Kernel Tuner is quicker now than it was in step 2, its time there is lowered in proportion.
"""

import argparse
import json
import os
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

from kernel_tuner_trials import KernelTuner, start_tuners, trial_seconds
from live_tune import Record, cold_workplace, has

LAST_TRIAL = ": confirming "


def random_list(file: Path, trials: int) -> list[object]:
    return [file, "--strategy", "random", "--seed", 1, "--max-trials", trials]


def single_job_seconds(options: argparse.Namespace, core: int) -> float:
    with cold_workplace(options.store) as workplace:
        arguments = random_list(options.file, options.single_trials)
        return workplace.tune(arguments, until=has(LAST_TRIAL), core=core).whole_seconds


def side_by_side(options: argparse.Namespace, tuner: KernelTuner, listed: list[Record]) -> tuple[float, list[float]]:
    """The seconds of `rooftune --jobs 1`, on the last core, and those of Kernel Tuner's trials."""
    with ThreadPoolExecutor(1) as pool:
        ours = pool.submit(single_job_seconds, options, max(os.sched_getaffinity(0)))
        theirs = trial_seconds([tuner], listed[: options.single_trials])
        return ours.result(), theirs


def split_seconds(tuners: list[KernelTuner], trials: list[Record]) -> list[float]:
    """The slowest go first, so that the cores finish together."""
    order = sorted(range(len(trials)), key=lambda index: -trials[index]["times"]["compilation_time"])
    seconds = trial_seconds(tuners, [trials[index]["configuration"] for index in order])
    return [each for _, each in sorted(zip(order, seconds, strict=True))]


def show(label: str, trials: int, seconds: float, their_seconds: float | None = None) -> None:
    ratio = f", {their_seconds / seconds:.2f} times Kernel Tuner's rate" if their_seconds else ""
    print(f"  {label}: {trials} in {seconds:.2f} s, {trials / seconds:.3g} a second{ratio}", flush=True)


def compare(options: argparse.Namespace) -> None:
    cores = sorted(os.sched_getaffinity(0))
    with cold_workplace(options.store) as workplace:
        timeline, trials = workplace.record(random_list(options.file, options.trials))
    listed = [trial["configuration"] for trial in trials]
    correct = sum(trial["invalidity"] == "correct" for trial in trials)
    print(f"{options.file.name}: {len(listed)} configurations, {correct} of them correct")
    show(f"rooftune, {len(cores)} jobs", len(listed), timeline.seconds_until(LAST_TRIAL))

    first, *others = tuners = start_tuners(options.file, cores[: options.cores], listed[0])
    split = split_seconds(tuners, trials)
    show(f"Kernel Tuner, summed over {len(tuners)} cores", len(listed), sum(split))
    print(f"  Kernel Tuner {metadata.version('kernel_tuner')} failed on {sum(tuner.failures for tuner in tuners)}")
    for tuner in others:
        tuner.close()
    single_seconds, alone = side_by_side(options, first, listed)
    first.close()
    show("Kernel Tuner, one core", len(alone), sum(alone))
    show("rooftune, one core", len(alone), single_seconds, sum(alone))

    share = sum(alone) / sum(split[: len(alone)])
    print(f"  on one core, Kernel Tuner took {share:.3f} of the time that it took on several")
    their_seconds = min(share, 1) * sum(split)
    show(f"rooftune, {len(cores)} jobs", len(listed), timeline.seconds_until(LAST_TRIAL), their_seconds)
    show("the same with finals and counting", len(listed), timeline.whole_seconds, their_seconds)
    if options.details:
        options.details.write_text(json.dumps({"rooftune": trials, "split": split, "alone": alone}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="a T1 file")
    parser.add_argument("--trials", type=int, required=True, help="the length of the list")
    parser.add_argument("--single-trials", type=int, required=True, help="how many of them step 3 runs")
    parser.add_argument("--cores", type=int, default=1, help="how many Kernel Tuner gets in step 2")
    parser.add_argument("--store", type=Path, default=Path("configs"), help="one that has this GPU's roofs")
    parser.add_argument("--details", type=Path, help="a JSON file for the times of each trial")
    compare(parser.parse_args())


if __name__ == "__main__":
    main()
