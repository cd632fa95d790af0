"""Draw the book, worksheets, features and largest shapes in docs/images: python docs/render_maths.py"""

from pathlib import Path

from render_sheets import side_by_side

from tatami_maker.book import book_file, book_puzzles, worksheet_files, worksheet_puzzles
from tatami_maker.drawing import Drawing, drawing_bytes
from tatami_maker.drawing.theme import BODY
from tatami_maker.grid import features, list_coverings, rectangle
from tatami_maker.language import speaking
from tatami_maker.pictures.coverings import features_picture
from tatami_maker.pictures.records import record_picture, staircase_picture
from tatami_maker.polyforms import Avoid, dekking_staircase, find_largest
from tatami_maker.support.files import write_file

HEIGHT, GAP = 52, 7
IMAGES = Path(__file__).with_name("images")


def in_a_row(pictures: dict[str, Drawing]) -> bytes:
    """A PNG of the pictures at one height, each over its caption."""
    row = Drawing(GAP, HEIGHT + 2 * GAP + 2.5 * BODY.leading)
    for caption, picture in pictures.items():
        width = picture.width * HEIGHT / picture.height
        row.place(picture, row.width, GAP, HEIGHT / picture.height)
        row.paragraph(row.width, HEIGHT + GAP + 2, width, caption, BODY, "middle")
        row.width += width + GAP
    return drawing_bytes(row, ".png", dpi=100)


def example(kind: str) -> Drawing:
    """The covering with only this feature whose shortest ray is longest."""
    board = ("....####",) * 3 + rectangle(5, 8) if kind == "corner" else rectangle(8, 8)
    found = {grid: features(grid) for grid in list_coverings(board)}
    alone = [grid for grid in found if [feature.kind for feature in found[grid]] == [kind]]
    best = max(
        alone, key=lambda grid: (len(found[grid][0].rays), min(map(len, found[grid][0].rays), default=0))
    )
    return features_picture(best, found[best], key=False)


def largest() -> dict[str, Drawing]:
    records = {
        "Triangles, no 3 incentres collinear": find_largest("polyabolo", Avoid(3), centre="incentre"),
        "No copy of I, L, N, V, W or Z": find_largest("polyomino", Avoid(patterns=tuple("ILNVWZ"))),
        "No 3 of one colour collinear": find_largest("polyomino", Avoid(3), colours=2, effort=3),
    }
    pictures = {f"{name}: {record.summary}": record_picture(record) for name, record in records.items()}
    return pictures | {"No 5 equally spaced: unbounded": staircase_picture(dekking_staircase(50))}


def book() -> bytes:
    pages = book_file(book_puzzles()).pages["book.pdf"]
    return side_by_side([pages[number - 1] for number in (1, 5, 8, 11)], 520)


def classroom() -> bytes:
    tomoku = worksheet_files(worksheet_puzzles("tomoku", (6, 6), 2, seed=1), "a.pdf", pupils=30).pages
    with speaking("es"):
        ray = worksheet_files([], "a.pdf").pages
    return side_by_side(
        [tomoku["a.pdf"][0], ray["a.pdf"][0], ray["a-key.pdf"][0], tomoku["a-key.pdf"][-1]], 520
    )


if __name__ == "__main__":
    kinds = {kind: example(kind) for kind in ("loner", "vee", "bidimer", "vortex", "corner")}
    images = {
        "book": book(),
        "classroom": classroom(),
        "features": in_a_row(kinds),
        "largest": in_a_row(largest()),
    }
    for name, image in images.items():
        write_file(IMAGES / f"{name}.png", image, overwrite=True, kind="picture")
