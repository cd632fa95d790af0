"""The option that chooses a language, for every command that prints words for players."""

from tatami_maker.language import LANGUAGES
from tatami_maker.support.options import Option

LANGUAGE = Option(
    "language",
    "text",
    "Language",
    "en, es, fr or de (machine-made translations), or a .po file of your own.",
    default="en",
    choices=tuple(LANGUAGES),
    metavar="CODE",
)
"""Its value may be a path, so a front end that takes values from a browser allows only the choices."""
