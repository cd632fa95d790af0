import random
from collections import Counter
from itertools import combinations, product

import pytest
import shapely

from tatami_maker.boards.classic.layout import outline
from tatami_maker.boards.module import Module, extent
from tatami_maker.boards.tile import most_monominoes
from tatami_maker.design import load_design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.packing import pack
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.kit import plan_kit

DESIGN = load_design("classic")


def most_tiles(rows, columns):
    """The most monominoes, vertical, horizontal and all dominoes in any covering, by exhaustive search.

    Squares are filled in reading order; coverings that end in the same squares are searched on together.
    """
    fronts = {(None,) * (columns + 1): (0, 0, 0, 0)}
    for row, column in product(range(rows), range(columns)):
        after = {}
        for front, best in fronts.items():
            corner, above, left = front[0], front[1], front[-1] if column else None
            forced = ["v"] * (above == "^") + [">"] * (left == "<")
            free = ["o"] + ["^"] * (row + 1 < rows) + ["<"] * (column + 1 < columns)
            for mark in (forced or free) if len(forced) < 2 else []:
                if row and column and corner not in "<^" and mark not in ">v":
                    continue  # No domino lies inside this 2x2 block, so four tiles meet in it.
                gain = (mark == "o", mark == "^", mark == "<", mark in "^<")
                key, score = (*front[1:], mark), [a + b for a, b in zip(best, gain, strict=True)]
                after[key] = tuple(map(max, score, after.get(key, score)))
        fronts = after
    return tuple(map(max, zip(*fronts.values(), strict=True)))


@pytest.mark.parametrize("columns", range(1, 8))
def test_the_tiles_suffice_for_every_covering_and_a_double_stacked_tomoku(columns):
    for rows in range(1, 13):
        monominoes, vertical, horizontal, dominoes = most_tiles(rows, columns)
        plain = Counter({batch.role: batch.quantity for batch in plan_kit(DESIGN, rows, columns).tiles})
        assert plain["monomino"] >= 2 * monominoes and plain["domino"] >= dominoes
        batches = plan_kit(DESIGN, rows, columns, colours="vertical,given").tiles
        coloured = Counter({(batch.role, batch.colour): batch.quantity for batch in batches})
        assert coloured["domino", "vertical"] >= vertical and coloured["domino", "tiles"] >= horizontal
        assert coloured["monomino", "given"] >= monominoes and coloured["domino", "given"] >= dominoes
        if rows == columns or columns == 1:
            assert most_monominoes(rows, columns) == monominoes == rows  # The paper's n for an n x n square.


@pytest.mark.parametrize("seed", range(30))
def test_modules_cover_each_intersection_once_and_fit_the_bed(seed):
    dice = random.Random(seed)
    rows, columns = dice.randint(1, 64), dice.randint(1, 20)
    bed = dice.choice([*(p.bed for p in PRINTERS.values()), (dice.uniform(80, 400), dice.uniform(80, 400))])
    plan = plan_kit(DESIGN, rows, columns, bed=bed)
    covered = [
        (m.row + r, m.column + c) for m in plan.modules for r in range(m.rows) for c in range(m.columns)
    ]
    assert sorted(covered) == list(product(range(rows + 1), range(columns + 1)))
    assert plan.balls == len(covered)
    for size in {module.size for module in plan.modules}:
        x0, y0, x1, y1 = outline(DESIGN, Module.rectangle(*size)).bounds
        assert y1 - y0 <= min(bed) and x1 - x0 <= max(bed)
        assert x1 - x0 == pytest.approx(extent(DESIGN, size[1]))


def test_a_bed_that_just_takes_the_whole_board_gets_one_module():
    side = extent(DESIGN, 6) + 10
    assert len(plan_kit(DESIGN, 5, 5, bed=(side, side)).modules) == 1
    assert len(plan_kit(DESIGN, 5, 5, bed=(side - 0.1, side)).modules) == 2


def test_the_papers_modules_can_be_asked_for():
    plan = plan_kit(DESIGN, 7, 11, printer="solidoodle", module=(4, 4))
    assert [module.name for module in plan.modules] == ["4x4"] * 6


@pytest.mark.parametrize("seed", range(30))
def test_packed_parts_lie_on_the_bed_and_clear_of_each_other(seed):
    dice = random.Random(seed)
    bed = dice.uniform(100, 260), dice.uniform(100, 260)
    kinds = [(dice.uniform(3, 90), dice.uniform(3, 90)) for _ in range(4)]
    sizes = [dice.choice(kinds) for _ in range(dice.randint(1, 60))]
    plates = pack(sizes, bed)
    assert sorted(spot.index for plate in plates for spot in plate) == list(range(len(sizes)))
    for plate in plates:
        turned = [(spot, sizes[spot.index][:: -1 if spot.turned else 1]) for spot in plate]
        boxes = [shapely.box(spot.x, spot.y, spot.x + w, spot.y + d) for spot, (w, d) in turned]
        assert all(shapely.box(4.99, 4.99, bed[0] - 4.99, bed[1] - 4.99).contains(box) for box in boxes)
        assert all(one.distance(other) > 2.99 for one, other in combinations(boxes, 2))


def test_a_part_bigger_than_the_bed_is_not_packed():
    with pytest.raises(InputError, match="needs a bed of 110 x 30"):
        pack([(10, 10), (100, 20)], (100, 100))


@pytest.mark.parametrize(
    "text", ["..#\n...", "\n. . #\n. . .\n\n", "..#\n…", "####\n#..#\n#...", "\t..#  \r\n\t...\r\n"]
)
def test_a_mask_reads_the_same_however_it_is_spaced(text):
    assert Module.from_mask(text).cells == {(0, 0), (0, 1), (1, 0), (1, 1), (1, 2)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_mask_file_reads_the_same_in_any_encoding(encoding, tmp_path):
    (tmp_path / "mask.txt").write_bytes(".#\r\n..\r\n".encode(encoding))
    assert Module.read(tmp_path / "mask.txt").cells == {(0, 0), (1, 0), (1, 1)}


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "no intersection"),
        ("##", "no intersection"),
        (".#\n#.", "row 2, column 2 is cut off"),
        ("..\nx.", "line 2, column 1"),
        ("...\n..", "2 marks in line 2 but 3"),
        ("." * 41, "at most 40x40"),
    ],
)
def test_a_bad_mask_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Module.from_mask(text)
