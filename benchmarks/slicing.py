"""A light kit's plates through PrusaSlicer: grams and hours against the targets and the kit's own estimates.

    python benchmarks/slicing.py [--board 8x8] [--fit]

Each plate is sliced as it lies, with the settings that it carries, at PrusaSlicer's default speeds ("slow") and
with tests/kit/fast.ini ("fast"). The coupon is not counted. The starter takes about five minutes.
`--fit` instead slices small plates of both boards, and prints `PACES` for fabrication/filament.py.
"""

import argparse
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares
from timing import report

from tatami_maker.design import load_design
from tatami_maker.fabrication.filament import PACES, SPEEDS, plate_work
from tatami_maker.kit import plan_kit
from tatami_maker.kit.coupon import coupon_job
from tatami_maker.kit.job import Job
from tatami_maker.support.progress import silent
from tatami_maker.support.units import parse_size

sys.path.append(str(Path(__file__).parents[1] / "tests" / "kit"))  # Here, `kit` would be kit.py.
from prusaslicer import slice_plate

_PULL = 0.03  # Towards today's paces, so that a column that the plates say little about stays sensible.


def sliced(job):
    """Each plate, with the slicer's result at each speed."""
    files, done = job.files(silent), {}
    with tempfile.TemporaryDirectory() as folder:
        for plate in job.plates:
            if (data := files[plate.file]) not in done:
                (path := Path(folder, "plate.3mf")).write_bytes(data)
                done[data] = {speed: slice_plate(path, job.design, job.bed, speed) for speed in SPEEDS}
            yield plate, done[data]


def measure(board):
    job = plan_kit(load_design("light"), *board).job()
    grams, hours, errors = Counter(), Counter(), []
    for plate, results in sliced(job):
        grams[plate.colour] += results["slow"].grams
        line = f"{plate.file:<22}{results['slow'].grams:6.1f} g (estimate {job.plate_grams(plate):.1f})"
        for speed, result in results.items():
            hours[speed, plate.colour] += result.hours
            errors.append(abs(job.plate_hours(plate, speed) / result.hours - 1))
            line += f", {speed} {result.hours:.2f} h ({job.plate_hours(plate, speed):.2f})"
        print(line, flush=True)
    starter, full = board == (5, 5), board == (8, 8)
    slow, fast = (sum(time for key, time in hours.items() if key[0] == speed) for speed in SPEEDS)
    return all(
        [
            report("the whole kit, g", grams.total(), at_most=180 if starter else None),
            report("the whole kit, fast, h", fast, at_most=8 if starter else None),
            report("the whole kit, slow, h", slow),
            report("board and tiles, g", grams["board"] + grams["tiles"], at_most=310 if full else None),
            report("board and tiles, slow, h", slow - hours["slow", "frame"], at_most=44 if full else None),
            report("the worst estimate of a plate's hours, as a share", max(errors), at_most=0.2),
        ]
    )


def fit():
    designs = [load_design("light"), load_design("classic"), load_design("classroom")]
    designs += [
        load_design("classic", settings=text.split())
        for text in ("layer_height=0.12", "nozzle=0.6 layer_height=0.3")
    ]
    jobs = [coupon_job(design, (250, 210)) for design in designs[:2]]
    for design in designs:
        parts = plan_kit(design, 2, 2, bed=(250, 210)).job().parts
        jobs += [Job(design, [replace(part, quantity=min(part.quantity, 3))], (250, 210)) for part in parts]
    jobs.append(plan_kit(designs[0], 5, 5).job())
    rows = [
        (plate_work(Counter(item.mesh for item in plate.items), job.design, ranges), results)
        for job in jobs
        for plate, results in sliced(job)
        for ranges in [{item.mesh: item.ranges for item in plate.items}]
    ]
    for speed, pace in PACES.items():

        def misses(seconds, speed=speed, pace=pace):
            ratios = [replace(pace, seconds=seconds).hours(work) / found[speed].hours for work, found in rows]
            return np.concatenate([np.log(ratios), _PULL * np.log(seconds / pace.seconds)])

        best = least_squares(misses, pace.seconds, bounds=(1e-5, 9), x_scale=pace.seconds).x
        print(
            speed, ", ".join(f"{value:.3g}" for value in best), f"worst miss {np.abs(misses(best)).max():.0%}"
        )
    return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", type=parse_size, default=(5, 5))
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    sys.exit(not (fit() if arguments.fit else measure(arguments.board)))
