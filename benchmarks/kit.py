"""Speed and memory of `tatami kit` and `tatami part`, as ratios measured in one run.

    python benchmarks/kit.py [--gridfinity PATH]

A checked kit starts with an empty cache of verdicts; a rerun starts with its own. Memory is that of the largest
process. The comparison needs the `gridfinitybase` script: pip install --no-deps cqgridfinity cqkit
"""

import argparse
import contextlib
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from timing import Cost, measure, report, tatami, unit


def modelling_seconds(rows: int, columns: int) -> tuple[float, float]:
    """The least CPU time, of three, to model a tray and its lid; and to model, mesh and verify them."""
    from tatami_maker.boards.module import Module
    from tatami_maker.boards.part import Piece
    from tatami_maker.cad import printable
    from tatami_maker.design import load_design

    design, module, runs = load_design("classic"), Module.rectangle(rows, columns), []
    for _ in range(3):
        start = time.process_time()
        parts = [printable(design, Piece(role, module=module)) for role in ("tray", "lid")]
        modelled = time.process_time()
        for part in parts:
            part.stl()
        runs.append((modelled - start, time.process_time() - start))
    return min(run[0] for run in runs), min(run[1] for run in runs)


def checked_kit(*arguments: str) -> tuple[Cost, Cost]:
    """The cost of a kit whose design has not been checked before, the median of three; and of a rerun."""
    runs = []
    for _ in range(3):
        os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(dir=Path.cwd())
        runs.append(tatami("kit", *arguments, "-o", "kit", repeats=1))
    first = Cost(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))
    return first, tatami("kit", *arguments, "-o", "kit", repeats=1)


def preview_seconds(change: dict[str, float]) -> float:
    """The time from a changed value to the starter's preview, with CadQuery loaded and the last preview made."""
    from tatami_maker.design import load_design
    from tatami_maker.kit import plan_kit, preview_kit

    design = load_design("light")
    preview_kit(plan_kit(design, 5, 5))
    changed = design.changed({key: design.values()[key] + step for key, step in change.items()})
    start = time.perf_counter()
    preview_kit(plan_kit(changed, 5, 5))
    return time.perf_counter() - start


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    beside_python = shutil.which("gridfinitybase", path=Path(sys.executable).parent)
    parser.add_argument("--gridfinity", default=beside_python or shutil.which("gridfinitybase"))
    rival = parser.parse_args().gridfinity
    rival = rival and Path(rival).absolute()

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        one = unit().seconds
        met = [report("--help, in imports", tatami("--help").seconds / one, at_most=0.1)]
        base = measure([rival, 4, 4, "-f", "stl"]).seconds if rival else None
        if not base:
            print("gridfinitybase is not installed, so that comparison is left out")
        for design in ("classic", "light"):
            tray = tatami("part", "tray", design, "--size", "4x4", "-o", "tray.stl").seconds
            met.append(report(f"a {design} 4x4 tray, in imports", tray / one, at_most=1.6))
            if base:
                met.append(report("the same over gridfinitybase 4 4 -f stl", tray / base, at_most=1))
        for name, arguments, most in (
            ("the starter kit", (), 4.5),
            ("the light 8x8 kit", ("--board", "8x8"), 5),
            ("the classic 8x8 kit", ("classic", "--board", "8x8"), 6),
        ):
            first, again = checked_kit(*arguments)
            met += [
                report(f"{name}, check included, in imports", first.seconds / one, at_most=most),
                report(f"{name}, peak MB", first.megabytes, at_most=1000),
                report(f"{name}, rerun, in imports", again.seconds / one),
            ]
        report("the coupon, in imports", tatami("coupon", "-o", "coupon", repeats=1).seconds / one)
    for key, step in (("mat.weave", 0.1), ("clearance.joint", 0.02), ("pitch", 0.5)):
        met.append(
            report(
                f"the starter's preview after changing {key}, in imports",
                preview_seconds({key: step}) / one,
                at_most=0.3,
            )
        )
    small, big = modelling_seconds(4, 4), modelling_seconds(10, 16)
    met += [
        report("modelling 160 intersections over 16", big[0] / small[0], at_most=10),
        report("the same, with meshing and verifying", big[1] / small[1], at_most=10),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
