"""The book, read back through poppler."""

import re

import pytest
from overlay import brute, readers

from tatami_maker.book import book_puzzles, write_book
from tatami_maker.book.lessons import EXAMPLE, RAY
from tatami_maker.errors import InputError
from tatami_maker.grid import Tile, cells, first_fault, place, region
from tatami_maker.puzzles import GAMES, Puzzle, explain, generate, line_of_reasoning, remake
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.noku import analyse
from tatami_maker.puzzles.words import tile_name


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    puzzles, path = book_puzzles(), tmp_path_factory.mktemp("book") / "book.pdf"
    write_book(puzzles, path)
    pages = readers.pdf_text(path).split("\f")[:-1]
    starts = {
        name: int(page)
        for name, page in re.findall(r"^ *([A-Z][a-z]+(?: [a-z]+)*) {2,}.*?(\d+)$", pages[1], re.M)
    }
    return puzzles, path, pages, starts


def test_the_default_book_has_80_tomoku_from_easy_to_hard_and_no_two_alike(book):
    puzzles, _, pages, _ = book
    grades = [("easy", "medium", "hard").index(puzzle.difficulty) for puzzle in puzzles]
    assert grades == sorted(grades)
    assert min(map(grades.count, range(3))) >= 26

    def up_to_symmetry(puzzle):
        beside = [(clue.horizontal, clue.monomino) for clue in puzzle.rows]
        under = [(clue.vertical, clue.monomino) for clue in puzzle.columns]
        return frozenset(tuple(min(line, line[::-1])) for line in (beside, under))

    assert len({up_to_symmetry(puzzle) for puzzle in puzzles}) == 80
    ids = re.findall(r"tomoku-\S+", "".join(pages))
    assert sorted(ids) == sorted(puzzle.id for puzzle in puzzles)
    assert remake(puzzles[40].id) == puzzles[40]


def test_the_contents_point_at_the_chapters_in_order(book):
    _, path, pages, starts = book
    assert list(starts) == [
        "How to play",
        "Ideas that help",
        "Worked examples",
        "Easy",
        "Medium",
        "Hard",
        "Solutions",
    ]
    assert sorted(starts.values()) == list(starts.values())
    for name, number in starts.items():
        assert pages[number - 1].split()[0] == ("A" if name == "Worked examples" else name.split()[0])
    assert "Dots and dashes" in pages[starts["How to play"] - 1]
    assert "Step 3" in pages[starts["Worked examples"] - 1]
    assert len(pages) % 2 == 0
    assert starts["Solutions"] % 2 == 1  # The front of a new sheet.
    fonts = readers.poppler("pdffonts", path).splitlines()[2:]
    assert fonts and all(line.split()[-5] == "yes" for line in fonts)  # Embedded.


def test_the_printed_clues_of_the_first_page_lead_to_the_printed_solutions(book):
    puzzles, path, _, starts = book
    shapes, answers = readers.read_pdf(path, starts["Easy"]), readers.read_pdf(path, starts["Solutions"])
    frames = readers.board_frames(shapes)
    assert len(readers.board_frames(answers)) >= len(frames) >= 4
    for puzzle, frame, solved in zip(puzzles, frames, readers.board_frames(answers), strict=False):
        (rows, columns), (left, top, right, bottom) = puzzle.size, frame
        unit = (right - left) / columns
        assert unit >= 6.99
        near = [
            shape.bounds
            for shape in filter(readers.is_light_tile, shapes)
            if shape.middle[0] < right + 2.6 * unit and shape.middle[1] < bottom + 2.6 * unit
        ]
        found = brute.tomoku(*readers.count_clues(near, (left, top), unit, rows, columns))
        assert found == [readers.tiles_in(filter(readers.is_light_tile, answers), solved, rows, columns)]


def test_the_default_book_climbs_and_its_hints_are_short_and_use_only_ideas_that_it_teaches(book):
    puzzles, path, _, starts = book
    lessons = readers.poppler(
        "pdftotext", "-f", starts["Ideas that help"], "-l", starts["Worked examples"] - 1, path, "-"
    )
    headings = lessons.lower().replace("\f", "").splitlines()
    for grade in ("easy", "medium", "hard"):
        scores = [line_of_reasoning(puzzle).score for puzzle in puzzles if puzzle.difficulty == grade]
        assert scores == sorted(scores)
    for puzzle in puzzles[::3]:
        steps = explain(puzzle)
        assert len(steps) > 1
        assert max(len(step.trials) for step in steps) <= 2
        forced = [inner for step in steps for trial in step.trials for inner in trial.forced]
        assert {IDEAS[step.idea].name for step in (*steps, *forced)} <= set(headings)


def test_without_answers_the_book_has_none(tmp_path):
    write_book([generate("tomoku", "4x4")], tmp_path / "b.pdf", answers=False)
    assert "olutions" not in readers.pdf_text(tmp_path / "b.pdf")


def test_impossible_consultants_are_mixed_in_unannounced_and_explained_at_the_back(tmp_path):
    puzzles = book_puzzles(6, games="consultant", difficulties="easy", sizes="5x6")
    impossible = [number for number, puzzle in enumerate(puzzles, 1) if not brute.coverings(puzzle.board)]
    assert 0 < len(impossible) < 4
    write_book(puzzles, tmp_path / "b.pdf")
    front, _, back = " ".join(readers.poppler("pdftotext", tmp_path / "b.pdf", "-").split()).partition(
        "it cannot be done"
    )
    assert "unsolvable" not in front
    assert back.count("it cannot be done") == len(impossible) - 1
    for number in impossible:
        assert " ".join(explain(puzzles[number - 1])[-1].clash.sentence.split()[-3:]) in back


def test_the_answer_to_a_noku_lists_every_winning_move(tmp_path):
    puzzle = Puzzle("noku", ("o...", "....", "...."), difficulty="easy")
    empty = [cell for cell in cells(puzzle.board) if puzzle.board[cell[0]][cell[1]] == "."]
    tiles = [Tile(kind, *cell) for cell in empty for kind in ("monomino", "horizontal", "vertical")]
    after = {tile: place(puzzle.board, [tile]) for tile in tiles if set(tile.cells) <= set(empty)}
    legal = [tile for tile, grid in after.items() if not first_fault(grid, complete=False)]
    winning = [tile for tile in legal if analyse(after[tile]).winner == 2]
    assert 1 < len(winning) < len(legal)
    write_book([puzzle], tmp_path / "b.pdf")
    answers = "".join(
        readers.poppler("pdftotext", "-raw", tmp_path / "b.pdf", "-").rpartition("moves win")[2].split()
    )
    assert [tile for tile in legal if tile_name(tile).replace(" ", "") in answers] == winning


def test_the_pictures_in_the_rules_are_true():
    assert EXAMPLE in brute.coverings(region(EXAMPLE))
    beside = [[line.count("<"), line.count("o")] for line in EXAMPLE]
    assert brute.tomoku(beside, [[c.count("^"), c.count("o")] for c in zip(*EXAMPLE, strict=True)]) == [
        EXAMPLE
    ]
    start, forced = RAY
    assert brute.coverings(start) == brute.coverings(forced) != []


@pytest.mark.parametrize(
    ("page", "size"), [("letter", (215.9, 279.4)), ("6x9in", (152.4, 228.6)), ("250x180", (250, 180))]
)
def test_a_mixed_book_teaches_each_game_and_keeps_within_its_margins(tmp_path, page, size):
    puzzles = book_puzzles(10, games="all", difficulties="easy", sizes="6x6", seed=4)
    assert sorted(puzzle.game for puzzle in puzzles) == sorted(GAMES * 2)
    path = tmp_path / "mixed.pdf"
    pages = write_book(puzzles, path, page=page, clues="numbers", title="Garden " * 20)
    assert readers.pdf_sizes(path) == [pytest.approx(size, abs=0.01)] * pages
    for words in (
        "lazy paver will",
        "walked off",
        "take turns",
        "use exactly those",
        "The clue of a row",
    ):
        assert words in " ".join(readers.poppler("pdftotext", path, "-").split())
    if page == "6x9in":
        assert min(readers.type_sizes(path)) >= 7
    for number in range(1, pages + 1):
        for _, (left, top, right, bottom) in readers.pdf_words(path, number):
            assert min(left, top, size[0] - right, size[1] - bottom) > 6


def test_asking_for_more_puzzles_than_exist_says_so():
    with pytest.raises(InputError, match=r"only \d+ different easy tomoku puzzles on 4x4"):
        book_puzzles(67, difficulties="easy", sizes="4x4")  # The board has 66 coverings in all.


def test_a_size_that_runs_out_passes_its_share_on():
    puzzles = book_puzzles(30, difficulties="easy", sizes=["6x7", "3x3", "7x6"])
    assert len(puzzles) == len({puzzle.id for puzzle in puzzles}) == 30
    assert len({puzzle.size for puzzle in puzzles}) == 2


def test_a_users_unsolvable_puzzle_is_named_by_its_number(tmp_path):
    with pytest.raises(InputError, match="puzzle 2 is unsolvable"):
        write_book([Puzzle("oku", ("..",)), Puzzle("lazy-paver", ("...",))], tmp_path / "b.pdf")
    assert list(tmp_path.iterdir()) == []
