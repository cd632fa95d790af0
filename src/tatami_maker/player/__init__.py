"""The player, and the book as one page that plays with no server and no network."""

from tatami_maker.player.page import playable_page
