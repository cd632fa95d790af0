"""The five games, each a `Game` in a module of its own. Ids depend on every choice that their generators make."""

from tatami_maker.puzzles.games.consultant import Consultant
from tatami_maker.puzzles.games.lazy_paver import LazyPaver
from tatami_maker.puzzles.games.noku import Noku
from tatami_maker.puzzles.games.oku import Oku
from tatami_maker.puzzles.games.tomoku import Tomoku
from tatami_maker.puzzles.puzzle import ALL_GAMES

ALL_GAMES.update({game.name: game for game in (Oku(), Tomoku(), LazyPaver(), Consultant(), Noku())})
GAMES = tuple(ALL_GAMES)
