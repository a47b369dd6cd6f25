#!/usr/bin/env python3
"""Times `rooftune tune` of every built-in from an empty store and cache, and judges its winners.

    scripts/benchmarks/whole_tune.py tune NEW_STORE
    scripts/benchmarks/whole_tune.py compare NEW_STORE

It needs a GPU and a host to itself, and `rooftune` on the PATH. `tune` also times repeats, and leaves its results in
NEW_STORE. Where a winner has other code than the best known one, `compare` times both again, in one process.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from live_tune import Record, Workplace

REPEATS = 5


def tune(options: argparse.Namespace) -> None:
    if options.store.exists() and any(options.store.iterdir()):
        raise SystemExit(f"{options.store}: is not empty")
    with tempfile.TemporaryDirectory() as cache:
        workplace = Workplace(options.store, Path(cache))
        cold = workplace.tune(options.kernels)
        if options.timeline:
            options.timeline.write_text("".join(f"{seconds:.3f} {line}" for seconds, line in cold.lines))
        print(f"from an empty store and cache: {cold.whole_seconds:.1f} s", flush=True)
        repeats = sorted(workplace.tune(options.kernels).whole_seconds for _ in range(REPEATS))
        print(
            f"a repeat: {statistics.median(repeats):.2f} s (median of {', '.join(f'{each:.2f}' for each in repeats)})"
        )


def keep_contested(file: Path, known_file: Path) -> int:
    """Leaves the results whose best known winner is another, with that as their second. Returns how many there were."""
    document = json.loads(file.read_text())
    results: list[Record] = document["results"]
    known = {result["subject"]["problem"]: result["winner"] for result in json.loads(known_file.read_text())["results"]}
    for result in results:
        result["default_layout_winner"] = known[result["subject"]["problem"]]
        # `check` would time again whatever is not clearly as fast as it was stored.
        for winner in (result["winner"], result["default_layout_winner"]):
            winner["timing"] = dict.fromkeys(winner["timing"], 1.0)
    document["results"] = [
        result
        for result in results
        if result["winner"]["code_digest"] != result["default_layout_winner"]["code_digest"]
    ]
    file.write_text(json.dumps(document))
    return len(results)


def compare(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "store")
        shutil.copytree(options.store, store, ignore=shutil.ignore_patterns("journal"))
        files = store.glob("*/winners/*.json")
        problems = sum(keep_contested(file, options.known / file.relative_to(store)) for file in files)
        # It times each result's winner, and right after it the one for the default's layout.
        command = ["rooftune", "check", "--measure", "--json", "--store", str(store)]
        measured = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout).get("measured", [])
    ratios = []
    for new, known in zip(measured[::2], measured[1::2], strict=True):
        name = f"{new['kernel']}/{new['problem']}"
        if not (new["attempts"] and known["attempts"] and new["attempts"][0] and known["attempts"][0]):
            raise SystemExit(f"{name}: was not timed: {new['reason']} {known['reason']}")
        ratios.append(new["attempts"][0] / known["attempts"][0])
        print(f"{name:36}{1e6 * new['attempts'][0]:9.2f} us,{1e6 * known['attempts'][0]:9.2f} known, {ratios[-1]:.4f}")
    print(f"{problems - len(ratios)} of {problems} winners have the code of the best known")
    if ratios:
        print(f"the others take {min(ratios):.4f} to {max(ratios):.4f} of its time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    steps = parser.add_subparsers(required=True)
    tune_parser = steps.add_parser("tune")
    tune_parser.add_argument("store", type=Path)
    tune_parser.add_argument("kernels", nargs="*", help="(default: all)")
    tune_parser.add_argument("--timeline", type=Path, help="a file for its progress, with the time of each line")
    tune_parser.set_defaults(step=tune)
    compare_parser = steps.add_parser("compare")
    compare_parser.add_argument("store", type=Path)
    compare_parser.add_argument("--known", type=Path, default=Path("configs"), help="the store of the best known")
    compare_parser.set_defaults(step=compare)
    options = parser.parse_args()
    options.step(options)


if __name__ == "__main__":
    main()
