"""Speed of the checker and the tuner: python benchmarks/mechanism.py

Each figure is one whole command on two cores, in imports of CadQuery timed in the same run. Memory is that of the
largest process; a check or a tuning has one more, of about the same size, for each core.
"""

import tempfile
from pathlib import Path

from timing import report, tatami, unit


def main() -> bool:
    imports = unit().seconds
    static = tatami("check", "--static", repeats=5)
    check = tatami("check", "light", repeats=1)
    alone = tatami("check", "light", "--workers", 1, repeats=1)
    with tempfile.TemporaryDirectory() as folder:
        readings = ("--ball", 7.98, "--post", 10.08, "--hole", 9.9, "--slide-angle", 16)
        tune = tatami("tune", "light", *readings, "-o", Path(folder, "tuned.toml"), repeats=1)
        readings = ("--ball", 7.97, "--post", 10.1, "--hole", 9.86, "--slide-angle", 27)
        hopeless = tatami("tune", *readings, "-o", Path(folder, "none.toml"), repeats=1, exit_code=1)
    met = [
        report("static clearances, in imports", static.seconds / imports, at_most=0.1),
        report("check light, in imports", check.seconds / imports, at_most=5),
        report("check light, MB in three processes", 3 * check.megabytes, at_most=1000),
        report("check light, every core against one", alone.seconds / check.seconds, at_least=1.7),
        report("tune light, in imports", tune.seconds / imports, at_most=40),
        report("tune light, MB in three processes", 3 * tune.megabytes, at_most=1000),
        report("tune light, a hopeless 27°, in imports", hopeless.seconds / imports, at_most=15),
    ]
    return all(met)


if __name__ == "__main__":
    raise SystemExit(not main())
