#!/usr/bin/env python3
"""Times the refusal of input that is past each limit in docs/limits.md, under a memory cap of 1 GB.

Fails unless each is refused with exit code 2, by a message that names the file, within a second. Needs no GPU.
"""

import argparse
import gzip
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHELF = ROOT / "configs/nvidia-h200"
MIB = 1 << 20
Writer = Callable[[Path], object]


@dataclass(frozen=True)
class Reader:
    name: str
    file: str
    command: str
    limit_mib: int
    is_json: bool = True


@dataclass(frozen=True)
class Case:
    reader: Reader
    name: str
    write: Writer
    message: str


SPEC = Reader("spec", "k.json", "space k.json", 4)
RECORDING = Reader("recording", "r.json", "tune --replay r.json", 512)
RESPONSE = Reader("response file", "build/r.rsp", "space k.json", 4, is_json=False)
JOURNAL = Reader("journal", "configs/r-replay/journal/r.default.jsonl", "tune --replay r.json", 16)
READERS = [
    SPEC,
    RECORDING,
    RESPONSE,
    Reader("included spec", "part.json", "space k.json", 4),
    Reader("source", "k.cuh", "init k.cuh -o draft.json", 64, is_json=False),
    Reader("compile commands", "build/compile_commands.json", "space k.json", 256),
    Reader("profile", "configs/gpu/profile.json", "report", 256),
    Reader("winners", "configs/gpu/winners/k.json", "report", 256),
]


def spec_text(**changes: object) -> str:
    spec = {"name": "k", "source": "k.cuh", "include": ["part.json"], "compile_commands": "build"}
    buffers = {"x": {"type": "int", "shape": [1], "access": "write"}}
    return json.dumps(spec | {"buffers": buffers, "launches": [{"kernel": "k", "grid": 1, "block": 1}]} | changes)


def results_text(trials: int) -> str:
    trial = '{"configuration": {"a": 1, "b": 2}, "invalidity": "correct", "times": {"runtimes": [1.5]}}'
    return '{"results": [' + ",".join([trial] * trials) + "]}"


def make_project(folder: Path) -> None:
    command = {"directory": ".", "file": "../k.cuh", "command": "nvcc @r.rsp"}
    for name in ("build", "configs/gpu/winners", "configs/r-replay/journal"):
        (folder / name).mkdir(parents=True)
    files = {"k.json": spec_text(), "part.json": "{}", "k.cuh": "", RESPONSE.file: "", RECORDING.file: results_text(1)}
    for name, content in (files | {"build/compile_commands.json": json.dumps([command])}).items():
        (folder / name).write_text(content)
    shutil.copy(SHELF / "profile.json", folder / "configs/gpu")


def text(content: Callable[[], str]) -> Writer:
    return lambda path: path.write_text(content())


def sparse(size: int) -> Writer:
    def write(path: Path) -> None:
        with path.open("wb") as file:
            file.truncate(size)

    return write


def compressed(piece: Callable[[], bytes], total_mib: int) -> Writer:
    def write(path: Path) -> None:
        data = piece()
        with gzip.open(path, "wb", compresslevel=1) as file:
            for _ in range(total_mib * MIB // len(data) + 1):
                file.write(data)

    return write


def file_cases(reader: Reader) -> Iterator[Case]:
    yield Case(reader, "one byte too large", sparse(reader.limit_mib * MIB + 1), "limit of")
    yield Case(reader, "64 GiB", sparse(64 << 30), "limit of")
    yield Case(reader, "a device", lambda path: path.symlink_to("/dev/zero"), "")
    yield Case(reader, "an endless pipe", lambda path: path.symlink_to("/dev/stdin"), "")
    yield Case(reader, "a pipe with no writer", os.mkfifo, "")
    if reader.is_json:
        yield Case(reader, "nested", text(lambda: "[" * min(reader.limit_mib, 100) * MIB), "nested")


def spec_cases() -> Iterator[Case]:
    def case(name: str, message: str, **changes: object) -> Case:
        return Case(SPEC, name, text(lambda: spec_text(**changes)), message)

    def values(listed: object) -> object:
        return {"a": {"values": listed}}

    doubling = {"a0": "sm_count"} | {f"a{n + 1}": f"a{n} + a{n}" for n in range(60)}
    structs = {"s0": {"x": 1}} | {f"s{n + 1}": {"x": f"s{n}", "y": f"s{n}"} for n in range(40)}
    yield case("keys", "side by side", let={f"a{n}": 1 for n in range(200_000)})
    yield case("problems", "side by side", problems=[{"n": n} for n in range(200_000)])
    yield case("knobs", "256 knobs", knobs={f"a{n}": {"values": [1]} for n in range(8000)})
    yield case("a value list", "262144", knobs=values([0] * 1_300_000))
    yield case("computed values", "262144", knobs=values("range(1999990)"))
    yield case("launches", "1024 launches", launches=[{"kernel": "k", "grid": 1, "block": 1}] * 8000)
    yield case("struct members", "65536 scalars", let=structs, constants={"c": "s40"})
    yield case("expression length", "65536 characters", where=["1+" * 2_000_000 + "1"])
    yield case("expression depth", "levels", where=["(" * 30_000 + "1" + ")" * 30_000])
    yield case("expression terms", "terms", let=doubling)
    yield case("expression steps", "steps", knobs=values("[[0] * 10**6 for k in range(10**6)]"))


def all_cases() -> Iterator[Case]:
    def recorded() -> bytes:
        return gzip.decompress((SHELF / "recordings/transpose.T4.json.gz").read_bytes())

    for reader in READERS:
        yield from file_cases(reader)
    # What has no journal's first line is refused as another program's file.
    yield from (replace(case, message="") for case in file_cases(JOURNAL))
    yield from spec_cases()
    yield Case(RESPONSE, "names itself", text(lambda: "@r.rsp " * 1000), "response files")
    yield Case(RECORDING, "gzip of 600 MiB of trials", compressed(recorded, 600), "expands")
    yield Case(RECORDING, "gzip of 4 GiB of zeros", compressed(lambda: bytes(MIB), 4096), "expands")
    yield Case(RECORDING, "trials", text(lambda: results_text(2_500_000)), "trials")
    yield Case(RECORDING, "values in a trial", text(lambda: '{"results": [[' + "1," * 50_000_000), "values")


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


def refusal_seconds(program: Path, case: Case) -> tuple[float, str]:
    """The time, and what was wrong with the refusal, if anything."""
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        make_project(Path(folder))
        path = Path(folder, case.reader.file)
        path.unlink(missing_ok=True)
        case.write(path)
        command = ["timeout", "20", str(program), *case.reader.command.split()]
        start = time.perf_counter()
        run = subprocess.run(
            command, cwd=folder, stdin=endless.stdout, capture_output=True, preexec_fn=cap_memory, check=False
        )
        seconds = time.perf_counter() - start
    log = run.stderr.decode(errors="replace")
    is_named = run.returncode == 2 and path.name in log and case.message in log
    return seconds, "" if is_named else f"exit code {run.returncode}: {log[:200].strip()}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooftune", type=Path, default=ROOT / "build/rooftune")
    program = parser.parse_args().rooftune.resolve()
    results = []
    for case in all_cases():
        seconds, fault = refusal_seconds(program, case)
        results.append((seconds, fault))
        print(f"{seconds:6.3f} s  {case.reader.name}: {case.name}  {fault}".rstrip(), flush=True)
    failures = sum(seconds > 1 or bool(fault) for seconds, fault in results)
    print(f"{len(results)} cases, {failures} failed; the slowest took {max(results)[0]:.2f} s")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
