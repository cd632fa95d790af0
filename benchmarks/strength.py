"""The figures of docs/strength.md: finite elements on the light board's exported parts. It takes a few minutes.

An argument scales the elements: 0.75 makes them a quarter smaller, and takes longer.
"""

import sys
from pathlib import Path

from timing import report

from tatami_maker.boards.light.strength import PLASTICS

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from fea import cases
from fea.elastic import Body
from fea.parts import LIGHT
from fea.targets import frame_figures, latch_figures


def measure():
    ribs, foot = cases.ribs(LIGHT), cases.foot(LIGHT)
    for name, plastic in PLASTICS.items():
        print(name)
        for text, value, most in (*latch_figures(LIGHT, plastic), *frame_figures(LIGHT, plastic)):
            yield report(text, value, at_most=most)
        yield report("the push that the ribs bear, N", plastic.along / ribs, at_least=25)
        yield report("the side load that a foot's tip bears, N", 1 / foot.share(plastic))


if __name__ == "__main__":
    Body.scale = float(sys.argv[1]) if sys.argv[1:] else 1
    sys.exit(False in list(measure()))
