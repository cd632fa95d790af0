"""The book, read back through poppler."""

import re
from itertools import pairwise

import pytest
from overlay import brute, readers

from tatami_maker.book import book_file, book_puzzles, write_book
from tatami_maker.book.examples import small_examples
from tatami_maker.book.lessons import EXAMPLE, RAY
from tatami_maker.drawing import Drawing, Style
from tatami_maker.drawing.page_layout import PageLayout
from tatami_maker.errors import InputError
from tatami_maker.grid import Tile, cells, first_fault, images, place, region
from tatami_maker.puzzles import GAMES, Puzzle, explain, generate, line_of_reasoning, remake, why_impossible
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.noku import analyse
from tatami_maker.puzzles.words import tile_name
from tatami_maker.support.deadline import Deadline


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
        return frozenset(frozenset([line, line[::-1]]) for line in puzzle.printed_clues), min(
            images(puzzle.board)
        )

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
    assert "Dots and dashes" in "".join(pages[starts["How to play"] - 1 : starts["Ideas that help"] - 1])
    assert "Step 3" in pages[starts["Worked examples"] - 1]
    assert len(pages) % 2 == 0
    assert starts["Solutions"] % 2 == 1  # The front of a new sheet.
    fonts = readers.poppler("pdffonts", path).splitlines()[2:]
    assert fonts and all(line.split()[-5] == "yes" for line in fonts)  # Embedded.


def test_the_printed_clues_of_the_first_page_lead_to_the_printed_solutions(tmp_path):
    puzzles = book_puzzles(4, difficulties="easy", sizes="6x6", blanks=0, given=0, hide=0)
    pages = write_book(puzzles, path := tmp_path / "b.pdf")
    texts = readers.pdf_text(path).split("\f")[:pages]
    starts = {text.split()[0]: number for number, text in enumerate(texts, 1)}
    shapes, answers = readers.read_pdf(path, starts["Easy"]), readers.read_pdf(path, starts["Solutions"])
    frames = readers.board_frames(shapes)
    assert len(readers.board_frames(answers)) == len(frames) == 4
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
    scores = [line_of_reasoning(puzzle).score for puzzle in puzzles]
    assert scores == sorted(scores)
    for puzzle in puzzles[::3]:
        steps = explain(puzzle)
        assert len(steps) > 1 and not steps[0].trials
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
    squeezed = re.sub(r"[\s-]", "", readers.poppler("pdftotext", "-raw", tmp_path / "b.pdf", "-"))
    for number in impossible:
        assert "".join(why_impossible(puzzles[number - 1]).split()).replace("-", "") in squeezed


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
        book_puzzles(
            67, difficulties="easy", sizes="4x4", blanks=0, given=0, hide=0
        )  # The board has 66 coverings in all.


def test_a_size_that_runs_out_passes_its_share_on():
    puzzles = book_puzzles(30, difficulties="easy", sizes=["6x7", "2x2", "7x6"])
    assert len(puzzles) == len({puzzle.id for puzzle in puzzles}) == 30
    assert {puzzle.size for puzzle in puzzles} == {(7, 6)}


def test_a_users_unsolvable_puzzle_is_named_by_its_number(tmp_path):
    with pytest.raises(InputError, match="puzzle 2 is unsolvable"):
        write_book([Puzzle("oku", ("..",)), Puzzle("lazy-paver", ("...",))], tmp_path / "b.pdf")
    assert list(tmp_path.iterdir()) == []


def test_the_default_book_has_every_twist_states_its_rule_and_never_repeats_a_neighbours_solution(book):
    puzzles, path, _, _ = book
    text = " ".join(readers.poppler("pdftotext", path, "-").split())
    assert any("#" in "".join(one.board) for one in puzzles) and "no clue counts it" in text
    assert any(set("".join(one.board)) & set("o<^") for one in puzzles) and "count them too" in text
    assert any(None in one.rows for one in puzzles) and "hides a clue" in text
    solutions = [brute.tomoku(*one.printed_clues, one.board) for one in puzzles[:20]]
    assert all(len(found) == 1 for found in solutions)
    assert all(one != other for one, other in pairwise(solutions))


def test_a_page_of_puzzles_has_one_size_of_square_and_no_page_is_nearly_empty(book):
    puzzles, path, pages, starts = book
    sizes = {puzzle.id: puzzle.size for puzzle in puzzles}
    for number in range(starts["Easy"], starts["Solutions"], 2):
        columns = [sizes[one][1] for one in re.findall(r"tomoku-\S+", pages[number - 1])]
        widths = [right - left for left, _, right, _ in readers.board_frames(readers.read_pdf(path, number))]
        units = [width / count for width, count in zip(sorted(widths), sorted(columns), strict=True)]
        assert not units or (min(units) >= 6.99 and max(units) - min(units) < 0.01)
    for number, text in enumerate(pages[2:], 3):
        if "Room to try" not in text:
            assert max(box[3] for _, box in readers.pdf_words(path, number) if box[3] < 278) > 150


@pytest.mark.parametrize(("per_page", "least_points"), [(1, 11), (2, 11), (4, 7.9)])
def test_per_page_puts_so_many_on_a_page_and_one_or_two_make_large_print(tmp_path, per_page, least_points):
    path = tmp_path / "b.pdf"
    write_book(book_puzzles(4, difficulties="easy", sizes="5x5"), path, per_page=per_page, language="de")
    counts = [page.count("tomoku-5x5") for page in readers.pdf_text(path).split("\f")]
    assert set(counts) == {0, per_page}
    assert min(readers.type_sizes(path)) >= least_points
    for number in range(1, len(counts)):
        for _, (left, top, right, bottom) in readers.pdf_words(path, number):
            assert min(left, top, 210 - right, 297 - bottom) > 6


def test_too_many_to_a_page_are_refused():
    with pytest.raises(InputError, match="smaller `per_page`"):
        book_file([Puzzle("oku", ("." * 20,) * 20)] * 12, per_page=12)


@pytest.mark.parametrize("paper", [(210, 297), (152.4, 228.6), (148, 210)])
def test_the_spine_has_the_room_that_kdp_asks_at_each_thickness(paper):
    layout, spines = PageLayout.for_paper(paper), []
    for pages, inches in ((24, 0.375), (151, 0.5), (301, 0.625), (501, 0.75), (701, 0.875)):
        page = Drawing(layout.width, layout.height)
        page.box(layout.left, layout.top, layout.text_width, 10, Style())
        odd, even = (layout.finished(page, number, "", pages).bounds for number in (3, 4))
        assert odd[0] == pytest.approx(paper[0] - even[2]) and odd[0] >= 25.4 * inches
        assert min(even[0], paper[0] - odd[2]) >= 6.35
        spines.append(odd[0])
    assert all(thin < thick for thin, thick in pairwise(spines))


def test_a_book_of_lazy_pavers_teaches_on_other_lazy_pavers_and_never_of_small_tiles(tmp_path):
    puzzles = book_puzzles(4, games="lazy-paver", difficulties="easy,medium", sizes="6x6")
    examples = small_examples({puzzles[0].kind: puzzles}, Deadline(None, ""))
    assert {one.game for one in examples} == {"lazy-paver"} and not set(examples) & set(puzzles)
    write_book(puzzles, tmp_path / "b.pdf")
    text = readers.pdf_text(tmp_path / "b.pdf")
    assert "Ray" in text and "Looking ahead" in text
    assert not re.search("Vortex|Loner|Vee|Counting", text)


def test_a_long_title_is_printed_whole_or_refused(tmp_path):
    title = "The garden behind the old mill at the end of the lane"
    puzzle = Puzzle("oku", ("...",) * 3, title=title)
    write_book([puzzle] * 4, tmp_path / "b.pdf", title=title.upper())
    text = " ".join(readers.poppler("pdftotext", "-raw", tmp_path / "b.pdf", "-").split())
    assert text.count(title) == 4 and title.upper() in text
    with pytest.raises(InputError, match="too long"):
        book_file([Puzzle("oku", ("...",) * 3, title=title * 18)], per_page=1, page="a5")


def test_the_printed_command_makes_the_same_puzzles(tatami, tmp_path):
    words = "--puzzles 2 --games tomoku,oku --difficulty easy --size 5x5 --given 1 --seed 3"
    assert tatami("book", *words.split(), "-o", tmp_path / "a.pdf").exit_code == 0
    printed = re.search(r"again: tatami (.*)", " ".join(readers.pdf_text(tmp_path / "a.pdf", 2).split()))[1]
    assert tatami(*printed.split(), "-o", tmp_path / "b.pdf").exit_code == 0
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_a_game_that_runs_out_passes_its_share_to_the_others():
    with pytest.warns(UserWarning, match="too few hard consultant"):
        puzzles = book_puzzles(2, games="consultant,oku", difficulties="hard", sizes="4x4")
    assert [one.game for one in puzzles] == ["oku", "oku"]
