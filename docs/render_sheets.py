"""Draw the pictures of sheets in docs/images: python docs/render_sheets.py (needs poppler's pdftoppm)."""

import io
import subprocess
from pathlib import Path

from PIL import Image, PngImagePlugin

from tatami_maker.design import load_design
from tatami_maker.drawing import Drawing, pdf_bytes
from tatami_maker.overlay import overlay_files
from tatami_maker.overlay.deck import deck_files
from tatami_maker.pictures.puzzles import puzzle_picture
from tatami_maker.puzzles import find_puzzle, generate, generate_batch, solve
from tatami_maker.support.files import MARK, write_file

GAP = 14
CARDS = (
    "consultant-8x8-medium",
    "lazy-paver-6x6-easy",
    "oku-7x7-medium",
    "noku-5x5-easy",
    "lazy-paver-8x8-easy",
    "consultant-6x6-easy",
)


def side_by_side(pages: list[Drawing], height: int, background: str = "#d9dcdf") -> bytes:
    """A small PNG of some pages in a row, all of one height in pixels."""
    command = ["pdftoppm", "-png", "-singlefile", "-scale-to-x", "-1", "-scale-to-y", str(2 * height), "-"]
    files = (
        subprocess.run(command, input=pdf_bytes([page]), capture_output=True, check=True) for page in pages
    )
    pictures = [Image.open(io.BytesIO(file.stdout)).convert("RGB").reduce(2) for file in files]
    row = Image.new("RGB", (sum(one.width + GAP for one in pictures) + GAP, height + 2 * GAP), background)
    left = GAP
    for picture in pictures:
        row.paste(picture, (left, GAP))
        left += picture.width + GAP
    file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Software", MARK)
    small = row.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(file, "PNG", optimize=True, pnginfo=notes)
    return file.getvalue()


def overlays() -> bytes:
    sets = (
        (generate_batch("tomoku", "8x8", 4), "light"),
        (list(map(find_puzzle, CARDS)), "light"),
        ([generate("tomoku", "5x5", seed=2)], "classic"),
    )
    pages = [overlay_files(puzzles, load_design(name), "a.pdf").pages["a.pdf"][0] for puzzles, name in sets]
    return side_by_side(pages, 440)


def deck() -> bytes:
    pages = deck_files().pages["cards.pdf"]
    return side_by_side([pages[0], pages[2], pages[9]], 720)


def puzzle() -> bytes:
    tomoku = generate("tomoku", "5x5", seed=2)
    pictures = [puzzle_picture(tomoku, covering=shown) for shown in (None, solve(tomoku).solutions[0])]
    return side_by_side(pictures, 260, "#ffffff")


if __name__ == "__main__":
    for draw in (overlays, deck, puzzle):
        write_file(
            Path(__file__).with_name("images") / f"{draw.__name__}.png",
            draw(),
            overwrite=True,
            kind="picture",
        )
