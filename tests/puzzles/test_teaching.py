import json
import re

import pytest
from grid import oracle

from tatami_maker.grid import Tile, features, rectangle, tiles
from tatami_maker.language import speaking
from tatami_maker.puzzles import Puzzle, explain, find_puzzle, generate_batch, hint, solve, varied
from tatami_maker.puzzles.examples import example
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.reasoning.position import Setting
from tatami_maker.puzzles.reasoning.reasons import claim

TAUGHT = [key for key, idea in IDEAS.items() if idea.grade]


@pytest.mark.parametrize("language", ["en", "es", "fr", "de"])
def test_every_idea_has_an_example_in_every_language(language):
    for key in TAUGHT:
        english = example(key).step
        with speaking(language):
            step = example(key).step
        assert step.idea == key and step.tiles == english.tiles and "{" not in step.sentence
        assert (step.sentence == english.sentence) == (language == "en")
        assert json.loads(json.dumps(step.to_json(grids=False)))["sentence"] == step.sentence


def test_a_ray_is_named_and_laid_to_the_edge_in_one_step():
    (step,) = hint(Puzzle("consultant", ("..^..", "<>v..", ".....", ".....")))
    assert step.name == "ray" and step.grid == ("..^..", "<>v^.", ".<>v^", "..<>v")
    assert step.rays[0][0] == Tile("horizontal", 1, 0) and step.rays[0][2:] == step.tiles


@pytest.mark.parametrize(("idea", "rays"), [("loner", 1), ("vee", 2), ("bidimer", 4), ("vortex", 4)])
def test_a_feature_sends_out_as_many_rays_as_the_paper_says(idea, rays):
    assert len(example(idea).step.rays) == rays


def test_a_shared_count_is_true_and_its_sentence_says_it():
    for covering in oracle.coverings(rectangle(6, 5))[::9]:
        puzzle = Puzzle("tomoku", rectangle(6, 5), *oracle.clues(covering))
        for count in (count for count in Setting(puzzle).counts if count.shared):
            line, at, kind = count.clue
            shared = sum(tile.kind == kind and getattr(tile, line) == at for tile in tiles(covering))
            text = claim(puzzle, count).text
            assert f"{line}s {at + 1}-{at + 2} share {shared or 'no'} " in text


def test_hints_use_one_word_for_each_thing():
    for name in ("tomoku-8x8-hard", "consultant-8x8-hard-unsolvable", "oku-6x6-easy", "noku-5x5-easy"):
        for step in explain(find_puzzle(name)):
            assert not re.search("monomino|vertical|horizontal|cell", step.sentence)


def test_varied_puzzles_have_long_rays_on_both_diagonals():
    def diagonal(puzzle):
        ray = max((ray for one in features(solve(puzzle).solutions[0]) for ray in one.rays), key=len)
        return ray[2].row - ray[0].row == ray[2].column - ray[0].column

    candidates = sorted(generate_batch("tomoku", "7x8", 12, difficulty="medium"), key=diagonal)
    chosen = varied(candidates, 3)
    assert len(set(chosen)) == 3 and {diagonal(puzzle) for puzzle in chosen} == {True, False}
