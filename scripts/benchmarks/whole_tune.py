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
        cold = workplace.tune([])
        if options.timeline:
            options.timeline.write_text("".join(f"{seconds:.3f} {line}" for seconds, line in cold.lines))
        print(f"from an empty store and cache: {cold.whole_seconds:.1f} s", flush=True)
        repeats = sorted(workplace.tune([]).whole_seconds for _ in range(REPEATS))
        print(
            f"a repeat: {statistics.median(repeats):.2f} s (median of {', '.join(f'{each:.2f}' for each in repeats)})"
        )


def keep_contested(file: Path, known_file: Path) -> tuple[int, int]:
    """Leaves the results whose best known winner is another, with that as their second. Counts all, and those."""
    document = json.loads(file.read_text())
    results = {result["subject"]["problem"]: result for result in document["results"]}
    known_results: list[Record] = json.loads(known_file.read_text())["results"]
    document["results"] = []
    for known in known_results:
        result = results[known["subject"]["problem"]]
        if result["winner"]["code_digest"] == known["winner"]["code_digest"]:
            continue
        # `check` would time again whatever is not clearly as fast as it was stored.
        for winner in (result["winner"], known["winner"]):
            winner["timing"] = dict.fromkeys(winner["timing"], 1.0)
        document["results"].append(result | {"default_layout_winner": known["winner"]})
    file.write_text(json.dumps(document))
    return len(known_results), len(document["results"])


def time_pairs(store: Path, pairs: int) -> list[tuple[Record, Record]]:
    """`check` times each result's winner, and right after it the one for the default's layout."""
    command = ["rooftune", "check", "--measure", "--json", "--store", str(store)]
    document = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    measured = document.get("measured", [])
    if sum(winner["seconds"] is not None for winner in measured) != 2 * pairs:
        raise SystemExit(f"not every winner was timed: {json.dumps(document)}")
    return list(zip(measured[::2], measured[1::2], strict=True))


def compare(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "store")
        shutil.copytree(options.store, store, ignore=shutil.ignore_patterns("journal"))
        (shelf,) = (profile.parent for profile in store.glob("*/profile.json"))
        known_files = (options.known / shelf.name / "winners").glob("*.json")
        counts = [keep_contested(shelf / "winners" / file.name, file) for file in known_files]
        problems, contested = map(sum, zip(*counts, strict=True))
        pairs = time_pairs(store, contested) if contested else []
    for new, known in pairs:
        name = f"{new['kernel']}/{new['problem']}"
        print(f"{name:36}{1e6 * new['seconds']:9.2f} us, {new['seconds'] / known['seconds']:.4f} of the best known")
    print(f"{problems - contested} of {problems} winners have the code of the best known")
    if ratios := [new["seconds"] / known["seconds"] for new, known in pairs]:
        print(f"the others take {min(ratios):.4f} to {max(ratios):.4f} of its time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    steps = parser.add_subparsers(required=True)
    tune_parser = steps.add_parser("tune")
    tune_parser.add_argument("store", type=Path)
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
