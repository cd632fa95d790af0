from contextlib import nullcontext
from functools import cache

import pytest

from tatami_maker import mechanism
from tatami_maker.kit import build, verdict_cache
from tatami_maker.overlay.deck import deck_files


@pytest.fixture
def quick_check(monkeypatch):
    """Static clearances only; tests/paths and the mechanism's own tests simulate."""

    def static(design, printer):
        return nullcontext(lambda progress: mechanism.check(design, printer, trials=0))

    monkeypatch.setattr(verdict_cache, "check_aside", static)


@cache
def short_deck():
    return deck_files(count=2).files, b"<svg/>"


@pytest.fixture
def quick_deck(monkeypatch):
    """Two of the starter's challenges in place of the kit's own deck, which tests/paths makes."""
    monkeypatch.setattr(build, "in_background", lambda *_: nullcontext(lambda progress: short_deck()))
