import random
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from grid import oracle

from tatami_maker.drawing.theme import TILE_COLOURS
from tatami_maker.errors import InputError
from tatami_maker.grid import (
    boundary,
    draw,
    features,
    images,
    lay_forced,
    rebuild,
    rectangle,
    tiles,
)  # fmt: skip
from tatami_maker.pictures.coverings import features_svg, gallery_svg


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("<>^/^ov/v<>", [("vortex", 4)]),
        ("<><>/^<>^/v<>v/<><>", [("bidimer", 4)]),
        ("^oo^/v<>v/<><>", [("vee", 2)]),
        ("^o<>/v<>o/<><>", [("loner", 1)]),
        ("<><>/o<>o/<><>", []),
        ("^<>/v##", [("corner", 1)]),
    ],
)
def test_each_feature_is_found_in_every_orientation(picture, expected):
    for image in images(tuple(picture.split("/"))):
        assert [(feature.kind, len(feature.rays)) for feature in features(image)] == expected


def test_a_square_has_one_bidimer_or_vortex_exactly_when_it_has_fewer_than_n_monominoes():
    """Erickson and Schurch, "Monomer-dimer tatami tilings of square regions" (2012)."""
    for covering in oracle.coverings(rectangle(6, 6)):
        inner = [feature for feature in features(covering) if feature.kind in ("bidimer", "vortex")]
        assert len(inner) == ("".join(covering).count("o") < 6)


def test_rays_run_to_the_boundary_and_take_in_every_meeting_of_the_two_bonds():
    def touch(one, other):
        return any(abs(a - c) + abs(b - d) == 1 for a, b in one.cells for c, d in other.cells)

    for covering in oracle.coverings(rectangle(5, 6)):
        rays = [ray for feature in features(covering) for ray in feature.rays]
        laid, edge = tiles(covering), tiles(boundary(covering))
        across, down = ([tile for tile in laid if tile.kind == kind] for kind in ("horizontal", "vertical"))
        meetings = {frozenset((one, other)) for one in across for other in down if touch(one, other)}
        assert {frozenset(pair) for ray in rays for pair in pairwise(ray)} == meetings
        assert all(ray[-1] in edge for ray in rays)


@pytest.mark.parametrize("size", [(4, 4), (5, 6), (3, 7)])
def test_lemma_1_the_boundary_of_a_rectangle_gives_back_its_covering(size):
    for covering in oracle.coverings(rectangle(*size)):
        assert rebuild(boundary(covering)) == covering


def test_lemma_1_fails_on_another_region_unless_corners_count_as_touching():
    one, other = ("#<>#", "oooo", "#<>#"), ("#<>#", "o<>o", "#<>#")
    assert boundary(one) == boundary(other) == ("#<>#", "o..o", "#<>#")
    with pytest.raises(InputError, match="more than one"):
        rebuild(boundary(one))
    assert [rebuild(boundary(grid, corners=True)) for grid in (one, other)] == [one, other]


def test_a_vortex_forces_its_whole_square():
    start = (".....", ".<>..", "..o..", ".....", ".....")
    assert lay_forced(start) == (*oracle.coverings(start), False)


def test_forced_tiles_are_in_every_completion_and_a_clash_means_there_is_none():
    chance, clashes = random.Random(4), 0
    for _ in range(300):
        board = oracle.random_board(chance, given=4)
        grid, clash = lay_forced(board)
        assert not oracle.four_meet(grid)
        assert sorted(oracle.coverings(board)) == ([] if clash else sorted(oracle.coverings(grid)))
        clashes += clash
    assert clashes > 5


def test_the_terminal_drawing_outlines_tiles():
    assert draw(("<>", "o."), ascii_only=True).splitlines() == [
        "     1   2",
        "   +-------+",
        "1  |       |   <>",
        "   +---+---+",
        "2  |   | . |   o.",
        "   +---+---+",
    ]


def test_svg_has_a_shape_for_each_tile_and_keeps_a_title_as_text():
    covering, title = ("<>^", "^ov", "v<>"), '</title><script>&"'
    gallery = ElementTree.fromstring(gallery_svg([covering] * 3, title + "\x01"))
    fills = [path.get("fill") for path in gallery.findall(".//{*}path")]
    assert [fills.count(TILE_COLOURS[kind]) for kind in ("horizontal", "vertical", "monomino")] == [6, 6, 3]
    for root in (gallery, ElementTree.fromstring(features_svg(covering, features(covering), title))):
        assert root.find("{*}title").text == title
