#!/usr/bin/env python3
"""Times `dispatch` for every kernel of a store, with sizes that the compiler cannot know. Needs no GPU."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TARGET_NANOSECONDS = 100


def program_for(header: str) -> str:
    """Times each kernel on each device that it has winners for."""
    calls = []
    for kernel, body in re.findall(
        r"^namespace rooftune::tuned::(\w+) \{(.*?)^\}  // namespace rooftune::", header, re.MULTILINE | re.DOTALL
    ):
        space = f"rooftune::tuned::{kernel}"
        sizes = ", ".join(f"&{space}::Problem::{field}" for field in re.findall(r"\.with\(asked\.(\w+)", body))
        calls += [
            f'dispatch_time::time_kernel<{space}::Problem>("{kernel}/{device}", {space}::{device}::gpu, {{{sizes}}});'
            for device in re.findall(r"^namespace (\w+) \{", body, re.MULTILINE)
        ]
    return '#include "tuned.h"\n#include "dispatch_time.h"\nint main() {\n' + "\n".join(calls) + "\n}\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*")
    parser.add_argument("--rooftune", default="build/rooftune")
    parser.add_argument("--store", default="configs")
    parser.add_argument("--compiler", default="g++")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        header, source, program = (Path(name, file) for file in ("tuned.h", "main.cpp", "program"))
        subprocess.run(
            [options.rooftune, "export", *options.kernels, "--store", options.store, "-o", header], check=True
        )
        source.write_text(program_for(header.read_text()))
        subprocess.run(
            [options.compiler, "-std=c++17", "-O2", "-I", Path(__file__).parent, source, "-o", program], check=True
        )
        rows = [line.split() for line in subprocess.check_output([program], text=True).splitlines()]
    print(f"{'ns a call':40}{'slowest tuned':>16}{'untuned, shuffled':>20}{'slowest untuned':>18}")
    for kernel, tuned, shuffled, untuned in rows:
        print(f"{kernel:40}{tuned:>16}{shuffled:>20}{untuned:>18}")
    worst = max(float(time) for row in rows for time in row[1:])
    print(f"the worst takes {worst / TARGET_NANOSECONDS:.2f} of the {TARGET_NANOSECONDS} ns target")
    return 0 if worst < TARGET_NANOSECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
