"""Gathering the site's files: the kits and their pictures here, the puzzles and the PDFs in two workers."""

import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tatami_maker.design import load_design
from tatami_maker.fabrication.printers import Printer, find_printer
from tatami_maker.kit import build_kit, plan_kit, zip_bytes
from tatami_maker.kit.build import GUIDE
from tatami_maker.site.content import books, printouts
from tatami_maker.site.pages import KitLink, pages
from tatami_maker.support.files import MARK
from tatami_maker.support.files.folder import OutputFolder
from tatami_maker.support.notices import listening
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress, silent
from tatami_maker.support.workers import in_background

COMMON_PRINTERS = ("generic", "ender-3", "ender-3-v3", "prusa-mk4", "bambu")
"""One printer for each common bed."""

SITE = (
    Option(
        "printers",
        "text",
        "Printers",
        f"A printer that gets a kit. Repeatable. Default: {', '.join(COMMON_PRINTERS)}.",
        multiple=True,
        flags=("--printer",),
        metavar="NAME",
    ),
)


def _webp(png: bytes) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.open(io.BytesIO(png)).save(file, "WEBP", quality=80, alpha_quality=70)
    return file.getvalue()


def _pictures() -> dict[str, bytes]:
    from tatami_maker.kit.illustrations import cutaways, finished_game

    plan = plan_kit(load_design(), two_tone="pause")
    pictures = finished_game(plan, 1000, photo=True), *cutaways(plan.design, 560)
    return dict(zip(("board.webp", "three.webp", "four.webp"), map(_webp, pictures), strict=True))


def _site_files(printers: Sequence[Printer], seed: int, progress: Progress) -> dict[str, bytes]:
    files, kits = dict[str, bytes](), list[KitLink]()
    with (
        in_background(partial(books, seed), "making the puzzles") as wait_for_books,
        in_background(partial(printouts, seed), "drawing the PDFs") as wait_for_printouts,
    ):
        with listening(lambda notice: None):  # That clearances are fitted to a printer is no news here.
            plans = [plan_kit(load_design(), printer=printer) for printer in printers]
        for plan in plans:
            kit, path = build_kit(plan, seed=seed, progress=progress), f"kits/starter-{plan.printer.name}"
            files |= {f"{path}.zip": zip_bytes(kit), f"{path}.html": kit.files[GUIDE]}
            kits.append(KitLink(path, plan.printer, kit.manifest, len(files[f"{path}.zip"])))
        pictures = _pictures()
        return files | wait_for_printouts(progress) | pages(wait_for_books(progress), kits, pictures)


def write_site(
    folder: str | Path,
    *,
    printers: Sequence[str] = (),
    seed: int = 0,
    overwrite: bool = False,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Write the site into a folder, and return its manifest. `printers` get kits; by default, the common ones.

    An earlier site there is replaced whole or not at all, and other files stay.
    """
    chosen = list(dict.fromkeys(map(find_printer, printers or COMMON_PRINTERS)))
    output = OutputFolder(folder, "site", overwrite=overwrite)
    output.check(["index.html", "play.html", "site.css", "site.js", "sw.js"])
    files = _site_files(chosen, seed, progress)
    progress("writing the files")
    return output.replace(files, {"generator": MARK, "kind": "site", "seed": seed})
