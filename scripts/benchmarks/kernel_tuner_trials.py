"""Has Kernel Tuner's released package try given configurations of a T1 file, in a process on a core of its own."""

import functools
import json
import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from live_tune import NO_DRIVER_CACHE, Record


class Listener:
    """A strategy, as Kernel Tuner takes them. It answers with each trial's wall seconds, and whether it had a time."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def tune(self, _space: object, runner: Any, options: Any) -> list[object]:
        runner.warmed_up = True
        is_warm_up = True
        while True:
            configuration = self.connection.recv()
            start = time.monotonic()
            try:
                (result,) = runner.run([tuple(configuration[knob] for knob in options.tune_params)], options)
            except RuntimeError:
                # A refused launch is a trial like any other, but the warm-up must work.
                if is_warm_up:
                    raise
                result = {}
            self.connection.send((time.monotonic() - start, isinstance(result.get("time"), float)))
            is_warm_up = False
            # It would otherwise skip a configuration that it has seen, and stop after as many as the space has.
            options.cache.clear()
            options.budget.add_evaluations(-1)


def serve(file: Path, core: int, folder: str, connection: Connection) -> None:
    os.sched_setaffinity(0, {core})
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.environ.update(NO_DRIVER_CACHE)
    toolkit = os.environ.setdefault("CUDA_HOME", "/usr/local/cuda")
    flags = [*json.loads(file.read_text())["KernelSpecification"]["CompilerOptions"], f"-I{toolkit}/include/cccl"]
    interface: Any = import_module("kernel_tuner.interface")
    # Its reader of T1 files drops their compiler options, without which CUB does not compile.
    interface.tune_kernel = functools.partial(interface.tune_kernel, compiler_options=flags)
    interface.tune_kernel_T1(file, output_T4=False, device=0, strategy=Listener(connection))


class KernelTuner:
    """Neither its start-up nor its warm-up trial is timed."""

    def __init__(self, file: Path, core: int, warm_up: Record) -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.connection, theirs = multiprocessing.Pipe()
        arguments = (file.resolve(), core, self.folder.name, theirs)
        self.process = multiprocessing.get_context("spawn").Process(target=serve, args=arguments, daemon=True)
        self.process.start()
        theirs.close()
        self.failures = 0
        self.seconds_for(warm_up)

    def seconds_for(self, configuration: Record) -> float:
        self.connection.send(configuration)
        seconds, has_time = self.connection.recv()
        self.failures += not has_time
        return float(seconds)

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.folder.cleanup()


def start_tuners(file: Path, cores: list[int], warm_up: Record) -> list[KernelTuner]:
    with ThreadPoolExecutor(len(cores)) as pool:
        return list(pool.map(lambda core: KernelTuner(file, core, warm_up), cores))


def trial_seconds(tuners: list[KernelTuner], configurations: list[Record]) -> list[float]:
    """Each configuration goes to the next tuner that is free."""
    free: SimpleQueue[KernelTuner] = SimpleQueue()
    for tuner in tuners:
        free.put(tuner)

    def run(configuration: Record) -> float:
        tuner = free.get()
        try:
            return tuner.seconds_for(configuration)
        finally:
            free.put(tuner)

    with ThreadPoolExecutor(len(tuners)) as pool:
        return list(pool.map(run, configurations))
