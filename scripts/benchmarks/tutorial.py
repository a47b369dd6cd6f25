#!/usr/bin/env python3
"""Follows the tutorial of an installation, and compares the program's times with the stored ones. Needs an idle GPU.

The commands are read from the installed tutorial.md, and run in a copy of its example, with an empty store and an empty
binary cache.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET_PERCENT = 5
MOST_COMMANDS = 5


def commands_of(tutorial: Path) -> list[str]:
    block: str = re.findall(r"^```sh\n(.*?)^```", tutorial.read_text(), re.MULTILINE | re.DOTALL)[0]
    return block.splitlines()


def run(command: str, folder: Path, environment: dict[str, str]) -> str:
    start = time.perf_counter()
    done = subprocess.run(
        ["bash", "-c", command], cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    print(f"{time.perf_counter() - start:5.1f} s  {command}", flush=True)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}it ended with {done.returncode}")
    return done.stdout


def count_winners(store: Path) -> int:
    return sum(len(json.loads(path.read_text())["results"]) for path in store.glob("*/winners/*.json"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where rooftune is installed")
    prefix = parser.parse_args().prefix.absolute()
    docs = prefix / "share/doc/rooftune/docs"
    commands = commands_of(docs / "tutorial.md")
    with tempfile.TemporaryDirectory() as name:
        project = shutil.copytree(docs / "example", Path(name, "example"))
        environment = os.environ | {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "XDG_CACHE_HOME": f"{name}/cache"}
        outputs = [run(command, project, environment) for command in commands]
        winners = count_winners(project / "configs")
    print(outputs[-1], end="")
    percents = [abs(float(percent)) for percent in re.findall(r"([-+][0-9.]+)%$", outputs[-1], re.MULTILINE)]
    worst = max(percents, default=float("inf"))
    print(f"{len(percents)} of {winners} winners ran; the worst is {worst:.1f}% off, for a target of {TARGET_PERCENT}%")
    return 0 if len(commands) <= MOST_COMMANDS and len(percents) == winners and worst <= TARGET_PERCENT else 1


if __name__ == "__main__":
    sys.exit(main())
