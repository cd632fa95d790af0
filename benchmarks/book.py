"""Worksheets and the book against one `import cadquery`. Exits 1 if a target is missed.

Each figure is a whole process: start-up, generating the puzzles, and the answers are all included.
"""

import sys
import tempfile
from pathlib import Path

from timing import report, tatami, unit


def main() -> bool:
    """Print every figure, and return whether all targets were met."""
    second, met = unit().seconds, []
    with tempfile.TemporaryDirectory() as name:
        output = ("-o", Path(name, "out.pdf"))
        for size, language in (("6x6", "en"), ("8x8", "fr")):
            cost = tatami("worksheet", "tomoku", size, "--pupils", 28, "--language", language, *output)
            met.append(
                report(f"28 worksheets of {size} in {language}, imports", cost.seconds / second, at_most=0.6)
            )
        book = tatami("book", *output)
        met.append(report("book of 80, imports", book.seconds / second, at_most=2))
        report("book of 80, MB", book.megabytes)
        thick = tatami("book", "--puzzles", 800, *output, repeats=1)
        met.append(report("book of 800, imports", thick.seconds / second, at_most=20))
        met.append(report("book of 800, in books of 80", thick.seconds / book.seconds, at_most=10))
        report("book of 800, MB", thick.megabytes)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
