#!/usr/bin/env python3
"""Times live guided searches until they are within 5% of the optimum, against Kernel Tuner's genetic algorithm.

    rooftune tune SPEC --strategy exhaustive --t4 sweep.T4.json.gz
    scripts/benchmarks/time_to_optimum.py sweep.T4.json.gz live SPEC > live.jsonl
    scripts/benchmarks/time_to_optimum.py sweep.T4.json.gz compare live.jsonl

Both need the kernel_tuner package. `live` also needs a GPU and a host to itself. Each search starts with no compiled
kernels and no priors. Its time runs from the start of the process until it names a best configuration that the sweep
puts within 5%. Then Kernel Tuner tries a random sample of the configurations.

`compare` simulates the genetic algorithm on the sweep. A trial is charged the sweep's compile time, scaled so that the
sample costs what Kernel Tuner spent on it.
"""

import argparse
import gzip
import json
import math
import os
import random
import statistics
from pathlib import Path

from kernel_tuner_trials import start_tuners, trial_seconds
from live_tune import Record, cold_workplace
from simulated_kernel_tuner import Recorded, Trial, runs

SEEDS = 60


def read_sweep(file: Path) -> Recorded:
    results = json.loads(gzip.decompress(file.read_bytes()))["results"]
    knobs = list(results[0]["configuration"])
    trials = {}
    for result in results:
        seconds = result["measurements"][0]["value"] / 1000 if result["invalidity"] == "correct" else math.inf
        values = tuple(result["configuration"][knob] for knob in knobs)
        trials[values] = Trial(seconds, result["times"]["compilation_time"] / 1000)
    return Recorded(knobs, trials)


def time_searches(sweep: Recorded, options: argparse.Namespace) -> None:
    near_texts = {
        frozenset(f"{knob}={value}" for knob, value in zip(sweep.knobs, values, strict=True))
        for values in sweep.near_optimum()
    }

    def has_arrived(line: str) -> bool:
        return ": best " in line and frozenset(line.rpartition(": ")[2].split()) in near_texts

    for seed in range(options.runs):
        with cold_workplace(options.store) as workplace:
            seconds, line = workplace.tune([options.spec, "--seed", seed], until=has_arrived).lines[-1]
        print(json.dumps({"seed": seed, "seconds": seconds if has_arrived(line) else math.inf}), flush=True)


def time_their_trials(sweep: Recorded, options: argparse.Namespace) -> None:
    """A compile time of zero is that of a twin, and gives no scale."""
    compiled = [values for values, trial in sweep.trials.items() if trial.cost_seconds > 0]
    sample = [
        dict(zip(sweep.knobs, values, strict=True)) for values in random.Random(0).sample(compiled, options.sample)
    ]
    baseline = dict(zip(sweep.knobs, next(iter(sweep.trials)), strict=True))
    tuners = start_tuners(options.spec, sorted(os.sched_getaffinity(0))[: options.cores], baseline)
    for configuration, seconds in zip(sample, trial_seconds(tuners, sample), strict=True):
        print(json.dumps({"configuration": configuration, "seconds": seconds}))
    for tuner in tuners:
        tuner.close()


def cost_scale(sweep: Recorded, sample: list[Record]) -> float:
    theirs = statistics.fmean(trial["seconds"] for trial in sample)
    tried = [tuple(trial["configuration"][knob] for knob in sweep.knobs) for trial in sample]
    ours = statistics.fmean(sweep.trials[values].cost_seconds for values in tried)
    print(f"Kernel Tuner spent {theirs:.2f} s a trial on {len(sample)} configurations that compiled in {ours:.2f} s")
    return theirs / ours


def compare(sweep: Recorded, live_file: Path) -> None:
    records = [json.loads(line) for line in live_file.read_text().splitlines()]
    print(f"{len(sweep.trials)} configurations, {len(sweep.near_optimum())} within 5% of the optimum")
    scale = cost_scale(sweep, [record for record in records if "configuration" in record])
    theirs = runs(sweep, "genetic_algorithm", SEEDS)
    their_seconds = scale * statistics.median(run.seconds for run in theirs)
    their_trials = statistics.median(run.trials for run in theirs)
    print(f"genetic algorithm, simulated: {their_seconds:.1f} s, {their_trials} trials (medians of {SEEDS})")
    ours = sorted(record["seconds"] for record in records if "seed" in record)
    print(f"guided, live: {statistics.median(ours):.2f} s (median of {', '.join(f'{each:.1f}' for each in ours)})")
    print(f"{their_seconds / statistics.median(ours):.1f} times sooner")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sweep", type=Path)
    steps = parser.add_subparsers(dest="step", required=True)
    live_parser = steps.add_parser("live")
    live_parser.add_argument("spec", type=Path)
    live_parser.add_argument("--store", type=Path, default=Path("configs"), help="one that has this GPU's roofs")
    live_parser.add_argument("--runs", type=int, default=15)
    live_parser.add_argument("--sample", type=int, default=32, help="how many configurations Kernel Tuner tries")
    live_parser.add_argument("--cores", type=int, default=1, help="over how many cores they are split")
    steps.add_parser("compare").add_argument("live", type=Path)
    options = parser.parse_args()
    sweep = read_sweep(options.sweep)
    if options.step == "live":
        time_searches(sweep, options)
        time_their_trials(sweep, options)
    else:
        compare(sweep, options.live)


if __name__ == "__main__":
    main()
