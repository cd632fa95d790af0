"""Measuring whole processes against the project's unit: one `import cadquery`, timed in the same run."""

import compileall
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # Peak resident size of the largest process.


def _run_once(command: Sequence[str], exit_code: int) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != exit_code:
        raise SystemExit(f"{' '.join(command)} exited with {process.returncode}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Cost(time.perf_counter() - start, kilobytes / 1024)


def measure(command: Sequence[object], repeats: int = 3, exit_code: int = 0) -> Cost:
    """The median time and the peak memory of a command."""
    runs = [_run_once([str(word) for word in command], exit_code) for _ in range(repeats)]
    return Cost(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))


def tatami(*arguments: object, repeats: int = 3, exit_code: int = 0) -> Cost:
    """The cost of one `tatami` command."""
    return measure([sys.executable, "-m", "tatami_maker", *arguments], repeats, exit_code)


@cache
def unit() -> Cost:
    """The cost of importing CadQuery. pip has compiled that to bytecode, so our source is compiled too."""
    compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=1)
    cost = measure([sys.executable, "-c", "import cadquery"])
    print(f"unit: import cadquery takes {cost.seconds:.2f} s and {cost.megabytes:.0f} MB")
    return cost


def report(name: str, value: float, *, at_most: float | None = None, at_least: float | None = None) -> bool:
    """Print a figure beside its target, and return whether it meets it."""
    met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
    target = f"at most {at_most:.4g}" if at_most is not None else ""
    target += f"at least {at_least:.4g}" if at_least is not None else ""
    print(
        f"{name:<62}{value:>10.4g}  {target:<16}{('met' if met else 'MISSED') if target else ''}", flush=True
    )
    return met
