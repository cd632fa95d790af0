"""What is known of Problem 51: which sets of its four challenges a tiling can meet."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from tatami_maker.errors import CheckError
from tatami_maker.polyforms.board import Board
from tatami_maker.polyforms.checking import challenges_met, faults
from tatami_maker.polyforms.problem import CHALLENGES, PieceSet, Problem, parse_challenges
from tatami_maker.polyforms.storage import DATA
from tatami_maker.polyforms.tiling import Tiling
from tatami_maker.support.files import read_toml


@dataclass(frozen=True)
class Finding:
    """The answer for one set of challenges."""

    require: tuple[str, ...]
    status: Literal["realisable", "impossible", "undecided"]
    witness: Tiling | None = None
    tried: int | None = None  # Placements in the exhaustive search, which `command` repeats.

    @property
    def numbers(self) -> str:
        """The challenges as the source numbers them."""
        return ",".join(str(CHALLENGES.index(name) + 1) for name in self.require) or "none"

    @property
    def command(self) -> str:
        """The command that searches for it from scratch."""
        return f"tatami polyform tile --torus 7x7 --cells 4 --proper --monominoes 1 --require {self.numbers}"


def problem51(require: tuple[str, ...] = ()) -> Problem:
    """The 12 proper tetrakings and a monomino on the 7 x 7 torus."""
    return Problem(Board.torus(7, 7), PieceSet(4, "WF", proper=True, monominoes=1), require)


def problem51_findings() -> list[Finding]:
    """All 16 sets of challenges, from the stored results of earlier searches. Each witness is checked again."""
    stored, problem = read_toml(DATA / "problem51.toml"), problem51()
    witnesses = [Tiling.from_grid(problem.board, entry["tiling"].split()) for entry in stored["witness"]]
    if wrong := [fault for witness in witnesses for fault in faults(problem, witness)]:
        raise CheckError(f"a stored tiling is wrong ({wrong[0]})", "install tatami-maker again")
    met = [(set(challenges_met(witness)), witness) for witness in witnesses]
    exhausted = {parse_challenges(entry["require"]): entry["tried"] for entry in stored["exhausted"]}
    findings = []
    for require in (subset for size in range(5) for subset in combinations(CHALLENGES, size)):
        if meeting := [witness for names, witness in met if names.issuperset(require)]:
            findings.append(Finding(require, "realisable", meeting[0]))
        elif require in exhausted:
            findings.append(Finding(require, "impossible", tried=exhausted[require]))
        else:
            findings.append(Finding(require, "undecided"))
    return findings
