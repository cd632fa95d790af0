"""Overlays against one `import cadquery`. Exits 1 if a target is missed.

Each figure is a whole process: start-up and the answers are included.
"""

import statistics
import sys
import tempfile
from itertools import product
from pathlib import Path

from timing import measure, report, tatami, unit

PUZZLES = ("tomoku-8x8-hard", "tomoku-12x12-hard", "consultant-8x8-hard")
ROUNDS = 3


def overlays(folder: Path) -> list[bool]:
    """An overlay takes under a second, so each round times its own import, and a change of load cancels out."""
    runs = {case: [] for case in product(PUZZLES, ("svg", "pdf"))}
    for _ in range(ROUNDS):
        second = measure([sys.executable, "-c", "import cadquery"], repeats=1).seconds
        for (puzzle, suffix), costs in runs.items():
            cost = tatami(
                "overlay", puzzle, "--design", "classic", "-o", folder / f"overlay.{suffix}", repeats=1
            )
            costs.append((cost.seconds / second, cost.megabytes))
    met = []
    for (puzzle, suffix), costs in runs.items():
        ratios, megabytes = zip(*costs, strict=True)
        met.append(report(f"{puzzle} as {suffix}, imports", statistics.median(ratios), at_most=0.4))
        met.append(report(f"{puzzle} as {suffix}, MB", max(megabytes), at_most=200))
    return met


def main() -> bool:
    """Print every figure, and return whether all targets were met."""
    second, met = unit().seconds, []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met += overlays(folder)
        for suffix in ("dxf", "stl", "png"):
            cost = tatami(
                "overlay",
                "tomoku-8x8-hard",
                "--design",
                "classic",
                "-o",
                folder / f"overlay.{suffix}",
                repeats=1,
            )
            report(f"tomoku-8x8-hard as {suffix}, imports", cost.seconds / second)

        strips = "overlay", "tomoku-8x8-hard", "tomoku-8x8-easy", "-o", folder / "strips.pdf"
        report("two 8x8 Tomoku as strips, imports", tatami(*strips, repeats=1).seconds / second)

    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
