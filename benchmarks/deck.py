"""A whole deck against one `import cadquery`: start-up, picking, answers and files. Exits 1 if a target is missed."""

import sys
import tempfile
from pathlib import Path

from timing import report, tatami, unit

DECKS = {
    "the starter's deck": (),
    "the starter's deck in German": ("--language", "de", "--seed", 1),
    "an 8x8 kit's deck": ("--board", "8x8"),
    "a classic 5x5 kit's deck": ("--design", "classic"),
}


def main() -> bool:
    """Print every figure, and return whether all targets were met."""
    second, met = unit().seconds, []
    with tempfile.TemporaryDirectory() as folder:
        for name, flags in DECKS.items():
            cost = tatami("deck", *flags, "-o", Path(folder, "deck"))
            met.append(report(f"{name}, imports", cost.seconds / second, at_most=1))
            report(f"{name}, MB", cost.megabytes)
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
