"""Draw the pictures of features and largest shapes in docs/images: python docs/render_maths.py"""

from pathlib import Path

from tatami_maker.drawing import Drawing, drawing_bytes
from tatami_maker.drawing.theme import BODY
from tatami_maker.grid import features, list_coverings, rectangle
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


if __name__ == "__main__":
    kinds = ("loner", "vee", "bidimer", "vortex", "corner")
    for name, pictures in (("features", {kind: example(kind) for kind in kinds}), ("largest", largest())):
        write_file(IMAGES / f"{name}.png", in_a_row(pictures), overwrite=True, kind="picture")
