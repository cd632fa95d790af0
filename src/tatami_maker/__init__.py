"""Printable parts, a mechanism checker and puzzles for the Tatami Maker game board."""

__version__ = "0.2.0"
