"""A static web site: the game to play in a browser, to print on paper and to build, with nothing to install."""

from tatami_maker.site.build import write_site

__all__ = ["write_site"]
