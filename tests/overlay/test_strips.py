"""Clue strips and cards, measured from the files."""

from types import SimpleNamespace

import numpy as np
import pytest
import shapely
from overlay import brute, readers
from overlay.samples import COVERING, DESIGN, GARDEN, LIGHT, SECRET_COVERING, SECRETIVE, TOMOKU, make

from tatami_maker.boards.base import board_of
from tatami_maker.errors import InputError
from tatami_maker.fabrication.contents import Contents
from tatami_maker.fabrication.printers import find_printer
from tatami_maker.grid import rectangle
from tatami_maker.overlay import Laser, OverlayOptions, write_overlay
from tatami_maker.puzzles import find_puzzle
from tatami_maker.support.notices import listening

WITHIN = 0.3  # mm between a clue and its row or column.


def strips_in(files):
    """Each strip's outline, with the bounds of the tiles pictured on it."""
    if files[0].suffix == ".stl":
        meshes = map(readers.read_stl, files)
        tops = [(mesh, readers.section(mesh, mesh.bounds[1, 2] - 0.1)) for mesh in meshes]
        return [
            (
                readers.material(readers.section(mesh, 0.1))[0],
                [
                    a.bounds
                    for a in loops
                    if sum(a.contains(b) for b in loops) == 3 and a.area > max(10, 0.9 * a.envelope.area)
                ],
            )
            for mesh, loops in tops
        ]
    if files[0].suffix == ".pdf":
        tiles = [shape.bounds for shape in readers.read_pdf(files[0]) if readers.is_light_tile(shape)]
    else:
        tiles = [shape.bounds for shape in readers.laser_lines(files[0]) if shape.layer == "score"]
    return [
        (strip, [box for box in tiles if strip.envelope.contains(shapely.box(*box))])
        for strip in readers.material(readers.cuts(files[0]))
    ]


def clues_on(strip, boxes, pitch):
    """The (dominoes, monominoes) of each square's length of a strip, whose middle each clue must keep to."""
    left, _, right, _ = strip.bounds
    clues = []
    for index in range(round((right - left) / pitch)):
        own = np.array([box for box in boxes if (box[0] - left) // pitch == index]).reshape(-1, 4)
        if len(own):
            assert (own[:, 0].min() + own[:, 2].max()) / 2 - left == pytest.approx(
                (index + 0.5) * pitch, abs=WITHIN
            )
        dominoes = int(((own[:, 3] - own[:, 1]) > 1.5 * (own[:, 2] - own[:, 0])).sum())
        clues.append([dominoes, len(own) - dominoes])
    return clues


@pytest.mark.parametrize("suffix", [".pdf", ".svg", ".dxf", ".stl"])
def test_pegged_strips_line_up_with_the_squares_and_lead_to_the_one_covering(tmp_path, suffix):
    files = make(tmp_path, f"s{suffix}", TOMOKU, style="strips", laser=Laser(kerf=0))
    rows, columns = sorted(strips_in(files), key=lambda strip: strip[0].area)
    assert brute.tomoku(clues_on(*rows, DESIGN.pitch), clues_on(*columns, DESIGN.pitch)) == [COVERING]


@pytest.mark.parametrize("suffix", [".pdf", ".svg", ".dxf", ".stl"])
def test_strips_fit_the_frames_channel_and_its_lip_hides_no_clue(tmp_path, suffix):
    files = make(tmp_path, f"s{suffix}", TOMOKU, LIGHT, laser=Laser(kerf=0))
    rows, columns = sorted(strips_in(files), key=lambda strip: strip[0].area)
    channel = board_of(LIGHT).sheet_mount()
    for (strip, boxes), squares in ((rows, 4), (columns, 5)):
        size = np.ptp(shapely.get_coordinates(strip), axis=0)
        assert size == pytest.approx((channel.length(squares), channel.width), abs=0.02)
        outer = strip.bounds[3] if strip is rows[0] else strip.bounds[1]
        assert min(abs(box[i] - outer) for box in boxes for i in (1, 3)) > channel.hidden
    if suffix == ".stl":
        assert all(readers.read_stl(file).extents[2] <= channel.thickness + 1e-6 for file in files)


def test_the_numbers_on_the_frames_strips_lead_to_the_one_covering(tmp_path):
    (file,) = make(tmp_path, "s.pdf", TOMOKU, LIGHT)
    rows, columns = sorted(readers.cuts(file), key=lambda strip: strip.area)
    assert brute.tomoku(*(readers.read_strip(file, strip, LIGHT.pitch) for strip in (rows, columns))) == [
        COVERING
    ]
    assert (
        readers.pdf_text(file).count("For design light, pitch 24 mm") == 3
    )  # On each strip, and on the page.


@pytest.mark.parametrize("design", [DESIGN, LIGHT], ids=["pegged", "framed"])
@pytest.mark.parametrize("page", ["a4", "letter"])
def test_two_8x8_tomoku_fit_one_page_with_straight_cuts_and_true_grid_lines(tmp_path, design, page):
    puzzles = [find_puzzle("tomoku-8x8-hard"), find_puzzle("tomoku-8x8-easy")]
    (file,) = make(tmp_path, "s.pdf", puzzles, design, style="strips", page=page)
    ((width, height),) = readers.pdf_sizes(file)
    strips = readers.cuts(file)
    assert len(strips) == 4
    lines = [s.bounds for s in readers.read_pdf(file) if not s.closed and s.size[0] < 0.01 and s.size[1] > 8]
    for strip in strips:
        assert strip.area == pytest.approx(strip.envelope.area)
        assert shapely.box(6.35, 6.35, width - 6.35, height - 6.35).contains(strip)
        xs = sorted(line[0] - strip.bounds[0] for line in lines if strip.contains(shapely.Point(line[:2])))
        assert xs == pytest.approx(design.pitch * np.arange(1, 8), abs=0.05)


def test_a_strip_too_long_for_the_bed_is_parted_at_a_grid_line_and_each_part_has_its_pegs(tmp_path):
    puzzle, printer = find_puzzle("tomoku-6x6-hard"), find_printer("prusa-mini")
    files = make(tmp_path, "s.stl", puzzle, style="strips", printer=printer)
    parts = strips_in(files)
    assert all(strip.bounds[2] - strip.bounds[0] <= max(printer.room) for strip, _ in parts)
    assert [len(strip.interiors) for strip, _ in parts] == [2] * 4
    clues = [clue for part in parts for clue in clues_on(*part, DESIGN.pitch)]
    assert clues[:6] == [[clue.horizontal // 2, clue.monomino] for clue in puzzle.rows]
    assert clues[6:] == [[clue.vertical // 2, clue.monomino] for clue in puzzle.columns]


def test_a_card_shows_where_the_given_tiles_go(tmp_path):
    puzzle = find_puzzle("consultant-8x8-medium")
    (file,) = make(tmp_path, "c.pdf", puzzle, LIGHT)
    shapes = readers.read_pdf(file)
    (frame,) = readers.board_frames(shapes)
    assert readers.tiles_in(filter(readers.is_dark_tile, shapes), frame, 8, 8) == puzzle.board


@pytest.mark.parametrize(
    ("design", "blanks", "words"),
    [
        (LIGHT, 5, "blanks on the 5 striped"),
        (LIGHT, 4, "Leave the striped"),
        (DESIGN, 0, "Leave the striped"),
    ],
)
def test_a_card_asks_for_blanks_only_if_the_kit_has_enough(tmp_path, design, blanks, words):
    kit, options = (
        Contents(design, (), rectangle(6, 6), (SimpleNamespace(role="blank", quantity=blanks, given=False),)),
        OverlayOptions(style="strips"),
    )
    with listening(lambda _: None):
        files = write_overlay(GARDEN, design, tmp_path / "c.pdf", options, kit=kit)
    assert words in readers.pdf_text(files[0])


def test_a_puzzle_larger_than_the_frame_is_refused(tmp_path):
    kit = Contents(LIGHT, (), board=rectangle(4, 4))
    with pytest.raises(InputError, match="too small"):
        write_overlay(TOMOKU, LIGHT, tmp_path / "s.pdf", kit=kit)


@pytest.mark.parametrize("design", [DESIGN, LIGHT], ids=["pegged", "framed"])
def test_strips_and_their_card_set_up_a_blank_a_given_tile_and_hidden_clues(tmp_path, design):
    (file,) = make(tmp_path, "s.pdf", SECRETIVE, design, style="strips", clues="numbers", page="a3")
    rows, columns, _card = readers.cuts(file)
    shapes = readers.read_pdf(file)
    (frame,) = readers.board_frames(shapes)
    given = readers.tiles_in(filter(readers.is_dark_tile, shapes), frame, 5, 5)
    assert given[0] == ".o..."
    assert "striped square" in readers.pdf_text(file)
    clues = (readers.read_strip(file, strip, design.pitch) for strip in (rows, columns))
    assert brute.tomoku(*clues, (".o..#", *given[1:])) == [SECRET_COVERING]


@pytest.mark.parametrize("design", [DESIGN, LIGHT], ids=["pegged", "framed"])
def test_a_laser_cuts_that_puzzles_strips_and_card(tmp_path, design):
    (file,) = make(tmp_path, "s.svg", SECRETIVE, design, style="strips", clues="numbers")
    strips = sorted(strips_in([file]), key=lambda strip: strip[0].area)[:2]
    assert sorted(len(boxes) for _strip, boxes in strips) == [6, 6]  # Three clues each; two are hidden.
