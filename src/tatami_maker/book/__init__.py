"""Puzzles for pencil and paper: the book, worksheets, and the book as a playable page.

The names load on first use, because the studio's player is in this package and must start quickly.
"""

from typing import TYPE_CHECKING

from tatami_maker.support.lazy import lazy_imports

if TYPE_CHECKING:
    from tatami_maker.book.binding import book_file, write_book
    from tatami_maker.book.class_set import worksheet_puzzles
    from tatami_maker.book.selection import book_puzzles
    from tatami_maker.book.worksheets import worksheet_files

__all__ = ["book_file", "book_puzzles", "worksheet_files", "worksheet_puzzles", "write_book"]

__getattr__ = lazy_imports(
    __name__,
    {
        "tatami_maker.book.binding": ("book_file", "write_book"),
        "tatami_maker.book.class_set": ("worksheet_puzzles",),
        "tatami_maker.book.selection": ("book_puzzles",),
        "tatami_maker.book.worksheets": ("worksheet_files",),
    },
)
