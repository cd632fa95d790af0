"""A kit's deck: numbered challenges that climb through five levels, with rule cards, hints and solutions."""

from tatami_maker.overlay.deck.course import LEVELS, Challenge, challenges
from tatami_maker.overlay.deck.files import deck_files, write_deck
from tatami_maker.overlay.deck.lessons import LESSONS
