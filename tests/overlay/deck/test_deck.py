"""The deck, read back from its files and played by brute force."""

import re
import shlex
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import shapely
from overlay import brute, readers
from overlay.samples import DESIGN, LIGHT, write_kit
from PIL import Image

from tatami_maker.drawing.model import Text
from tatami_maker.fabrication.contents import Contents
from tatami_maker.grid import tiles
from tatami_maker.language import speaking
from tatami_maker.overlay import kit_overlays
from tatami_maker.overlay.deck import LESSONS, LEVELS, cards, challenges, deck_files, write_deck
from tatami_maker.overlay.deck.answers import answer_page_numbers
from tatami_maker.overlay.deck.course import open_boards
from tatami_maker.puzzles import DIFFICULTIES, GAMES, explain, line_of_reasoning, parse_puzzle
from tatami_maker.puzzles.words import tile_name

STARTER = Contents.usual(LIGHT, 5, 5)
CARD = (96, 86)


@pytest.fixture(scope="module")
def deck():
    return challenges()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("deck")
    write_deck(deck_files(page="letter"), path)
    return path


@cache
def read_page(file, page):
    return readers.pdf_words(file, page), readers.read_pdf(file, page)


def printed_cards(file):
    """Each card's page, its box, and the words on it."""
    for page, (width, height) in enumerate(readers.pdf_sizes(file), 1):
        words = readers.pdf_words(file, page)
        for row, column in np.ndindex(3, 2):
            x, y = width / 2 + (column - 1) * CARD[0], height / 2 + (row - 1.5) * CARD[1]
            area = x, y, x + CARD[0], y + CARD[1]
            if found := readers.words_within(words, area):
                yield page, area, found


def board_on(shapes, area, size):
    """The board that a card shows: white squares, grey blanks and dark tiles, and the box round them."""
    x, y, right, bottom = area
    beside_the_bar = shapely.box(x + 24, y, right, bottom)
    fills = {"#ffffff": ".", "#dfe2e5": "#", "#66758a": "tile"}
    parts = [
        s for s in shapes if s.fill in fills and min(s.size) > 6.9 and beside_the_bar.contains(s.polygon)
    ]
    left, top, right, bottom = frame = shapely.total_bounds([s.polygon for s in parts])
    grid = [list(line) for line in readers.tiles_in([s for s in parts if s.fill == "#66758a"], frame, *size)]
    for shape in (s for s in parts if fills[s.fill] == "#"):
        across, down = (shape.middle[0] - left) / (right - left), (shape.middle[1] - top) / (bottom - top)
        grid[int(down * size[0])][int(across * size[1])] = "#"
    return tuple(map("".join, grid)), frame


def test_the_starter_has_60_challenges_in_five_levels_five_games_and_three_grades(deck):
    assert [challenge.number for challenge in deck] == list(range(1, 61))
    assert [challenge.level for challenge in deck] == [level for level in LEVELS for _ in range(12)]
    assert {challenge.puzzle.game for challenge in deck[:24]} == set(GAMES)
    grades = Counter(challenge.puzzle.difficulty for challenge in deck)
    assert min(grades[grade] for grade in DIFFICULTIES) >= 12
    assert len({challenge.puzzle for challenge in deck}) == 60


def test_difficulty_never_falls_and_neighbours_have_different_answers(deck):
    order = [(DIFFICULTIES.index(one.puzzle.difficulty), line_of_reasoning(one.puzzle).score) for one in deck]
    assert order == sorted(order)
    assert all(one.solution.covering != other.solution.covering for one, other in pairwise(deck))


def test_the_rule_comes_first_then_the_ray_then_each_game_before_it_is_played(deck):
    assert [[lesson.key for lesson in challenge.lessons] for challenge in deck[:2]] == [["rule"], ["ray"]]
    assert all(challenge.solution.covering for challenge in deck[:2])
    assert any(step.rays for step in explain(deck[1].puzzle))
    taught = []
    for challenge in deck[2:]:
        taught += [lesson.key for lesson in challenge.lessons]
        assert challenge.puzzle.game in taught
        assert challenge.puzzle.difficulty == "easy" or "look-ahead" in taught
    assert len(taught) == len(set(taught))


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lessons_examples_are_right_or_wrong_as_marked(lesson):
    for example in lesson.examples:
        if example.is_right is not None and lesson.key != "ray":
            assert bool(brute.coverings(example.laid or example.board)) == example.is_right
        elif example.laid and lesson.key == "ray":
            endings = brute.coverings(example.board)
            assert endings and all(set(tiles(example.laid)) <= set(tiles(grid)) for grid in endings)


def test_the_starters_parts_suffice_for_every_challenge_and_every_game_of_noku(deck):
    for challenge in deck:
        puzzle, text = challenge.puzzle, "".join(challenge.solution.covering or challenge.puzzle.board)
        assert puzzle.size == (5, 5)
        assert text.count("#") <= STARTER.count("blank")
        assert text.count("<") + text.count("^") <= STARTER.count("domino")
        most = brute.most_monominoes(puzzle.board) if puzzle.game == "noku" else text.count("o")
        assert most <= STARTER.count("monomino")
    for board in open_boards(STARTER):
        assert brute.most_monominoes(board) <= STARTER.count("monomino")


def test_a_hint_names_a_tile_of_the_solution_in_words_that_the_cards_teach(deck):
    for challenge in deck:
        hint, solution = challenge.hint(), challenge.solution
        assert not re.search("vortex|bidimer|vee|loner|cannot", hint)
        if solution.covering and not solution.moves:
            assert any(tile_name(tile) in hint for tile in tiles(solution.covering))


def test_every_card_shows_its_puzzle_and_a_tomokus_card_alone_leads_to_its_solution(deck, folder):
    file = folder / "cards.pdf"
    numbered = [card for card in printed_cards(file) if "Hint:" in card[2]]
    assert [int(words[0]) for _page, _area, words in numbered] == list(range(1, 61))
    for challenge, (page, area, _words) in list(zip(deck, numbered, strict=True))[::3]:
        words, shapes = read_page(file, page)
        board, (left, top, right, _bottom) = board_on(shapes, area, (5, 5))
        assert board == challenge.puzzle.board
        if challenge.puzzle.game == "tomoku":
            step = (right - left) / 4.9
            lines = [((line - 0.05) * step, (line + 0.95) * step) for line in range(5)]
            beside = [
                readers.read_clue(words, shapes, (area[0] + 23.5, top + a, left, top + b)) for a, b in lines
            ]
            above = [
                readers.read_clue(words, shapes, (left + a, area[1] + 4, left + b, top)) for a, b in lines
            ]
            assert brute.tomoku(beside, above, board) == [challenge.solution.covering]


def test_each_back_lies_behind_its_face_and_gives_nothing_away(deck, folder):
    found = {
        (page, round(area[0]), round(area[1])): words
        for page, area, words in printed_cards(folder / "cards-two-sided.pdf")
    }
    left, right = sorted({x for _page, x, _y in found})
    faces = [(place, words) for place, words in found.items() if "Hint:" in words]
    assert len(faces) == 60
    for challenge, ((page, x, y), _words) in zip(deck, faces, strict=True):
        back = found[page + 1, left + right - x, y]
        assert challenge.puzzle.kind.title.split()[-1] in back
        assert not any(word[0].isdigit() for word in back)


def test_a_card_names_the_pages_of_its_answers_which_its_neighbours_never_share(deck, folder):
    text = cache(
        lambda page: " ".join(
            readers.poppler("pdftotext", "-raw", "-f", page, "-l", page, folder / "answers.pdf", "-").split()
        )
    )
    printed = re.findall(
        r"Hint: page (\d+) · Solution: page (\d+)",
        readers.poppler("pdftotext", "-raw", folder / "cards.pdf", "-"),
    )
    for challenge, (hint, solution) in zip(deck, printed, strict=True):
        assert f"{challenge.number} {challenge.hint()}" in text(hint)
        assert challenge.puzzle.id in text(solution)
    for total in (2, 7, 60, 300):
        pages = [answer_page_numbers(number, total) for number in range(1, total + 1)]
        assert all(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(pages))


@pytest.mark.parametrize("name", ["cards.pdf", "answers.pdf", "strips.pdf"])
def test_no_ink_falls_where_a_printer_cannot_reach_and_pages_stay_light(folder, tmp_path, name):
    readers.poppler("pdftoppm", "-r", 40, "-gray", "-png", folder / name, tmp_path / "page")
    pages = [np.array(Image.open(picture)) for picture in tmp_path.glob("*.png")]
    assert all((page < 250).sum() == (page[10:-10, 10:-10] < 250).sum() > 0 for page in pages)
    assert max(1 - page.mean() / 255 for page in pages) < 0.2


@pytest.mark.parametrize("language", ["en", "es", "fr", "de"])
def test_words_stay_on_their_card_clear_of_each_other_and_large_enough(deck, language):
    with speaking(language):
        faces = [cards.cover_card(deck, (5, 5)), cards.start_card(STARTER), cards.progress_card(deck)]
        faces += [cards.lesson_card(lesson, (5, 5)) for lesson in LESSONS.values()]
        faces += [cards.card_back(LEVELS[0], game) for game in GAMES]
        faces += [cards.challenge_card(challenge, STARTER, 60) for challenge in deck]
    for face in faces:
        texts = [item for item in face.items if isinstance(item, Text)]
        boxes = [shapely.box(*text.bounds).buffer(-0.25 * text.font.size) for text in texts]
        assert shapely.box(3, 3, 93, 83).contains(shapely.union_all(boxes))
        assert shapely.union_all(boxes).area == pytest.approx(sum(box.area for box in boxes))
        assert min(text.font.size for text in texts if len(text.text) > 1) >= 2.1  # 6 pt.


def test_a_tiny_board_gets_what_it_has_and_says_so():
    with pytest.warns(UserWarning, match="too small for 60"):
        files = kit_overlays(LIGHT, 2, 3)
    puzzles = [parse_puzzle(data.decode()) for name, data in files.items() if name.endswith(".toml")]
    assert 0 < len(puzzles) < 60
    assert all(puzzle.size == (2, 3) for puzzle in puzzles)
    assert f"{len(puzzles)} challenges" in files["README.txt"].decode()


def test_a_kit_without_blanks_is_never_asked_for_one(tmp_path):
    write_deck(deck_files(Contents.usual(DESIGN, 5, 5), count=15), tmp_path)
    assert "blank" not in readers.pdf_text(tmp_path / "cards.pdf")
    assert "For design classic, pitch 30 mm" in readers.pdf_text(tmp_path / "strips.pdf")


def test_the_readmes_commands_make_a_new_deck_and_the_same_deck_for_a_laser(tatami, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_kit(Path(), LIGHT, 5, 5, choices={"language": "de"})
    assert tatami("deck", "--kit", ".", "--challenges", 8, "-o", "first").exit_code == 0
    for command in re.findall(r"tatami (deck .*)", Path("first/README.txt").read_text()):
        assert tatami(*shlex.split(command)).exit_code == 0
    first, new, again = (
        sorted(file.read_bytes() for file in Path(name, "puzzles").iterdir())
        for name in ("first", "deck-1", "deck-laser")
    )
    assert first == again != new
    assert len(new) == 8
    assert (
        "Frosch"
        in readers.pdf_text(Path("deck-1/strips.pdf")) + readers.pdf_text(Path("deck-1/cards.pdf")).title()
    )
    widths = {
        round(strip.bounds[2] - strip.bounds[0]) for strip in readers.cuts(Path("deck-laser/laser.svg"))
    }
    assert widths <= {5 * LIGHT.pitch, 18}
