"""The same search handed to clingo, which learns from dead ends and so finishes where backtracking does not."""

from tatami_maker.grid.bitboard import Lattice, Options
from tatami_maker.grid.propagation import Quotas
from tatami_maker.support.deadline import Deadline


def _indices(mask: int) -> list[int]:
    return [index for index, digit in enumerate(f"{mask:b}"[::-1]) if digit == "1"]


def search_with_clingo(
    lattice: Lattice, options: Options, quotas: Quotas, clock: Deadline, most: int
) -> list[Options]:
    """Up to `most` coverings within the options."""
    import clingo

    control = clingo.Control([str(most)], logger=lambda code, message: None)
    stride = lattice.stride
    with control.backend() as program:
        h, v, m = atoms = [{index: program.add_atom() for index in _indices(mask)} for mask in options]
        program.add_rule([atom for kind in atoms for atom in kind.values()], choice=True)

        def exactly(number: int, group: list[int]) -> None:
            program.add_weight_rule([], number + 1, [(atom, 1) for atom in group])
            program.add_weight_rule([], len(group) - number + 1, [(-atom, 1) for atom in group])

        for at in _indices(lattice.squares):
            clock.check()
            exactly(
                1, list(filter(None, (h.get(at), h.get(at - 1), v.get(at), v.get(at - stride), m.get(at))))
            )
        for at in _indices(lattice.points):
            program.add_rule(
                [], [-atom for atom in (h.get(at), h.get(at + stride), v.get(at), v.get(at + 1)) if atom]
            )
        for kind, possible, group in zip(atoms, options, quotas, strict=True):
            for mask, number in group:
                exactly(number, [kind[at] for at in _indices(mask & possible)])

    found: list[Options] = []

    def keep(answer: clingo.Model) -> None:
        across, down, small = (
            sum(1 << at for at, atom in kind.items() if answer.is_true(atom)) for kind in atoms
        )
        found.append((across, down, small))

    with control.solve(on_model=keep, async_=True) as running:
        while not running.wait(0.05):
            clock.check()
        running.get()
    return found
