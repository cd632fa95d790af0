"""Puzzles for pencil and paper: the book, and worksheets for a class."""

from tatami_maker.book.binding import book_file, write_book
from tatami_maker.book.selection import book_puzzles, worksheet_puzzles
from tatami_maker.book.worksheets import worksheet_files

__all__ = ["book_file", "book_puzzles", "worksheet_files", "worksheet_puzzles", "write_book"]
