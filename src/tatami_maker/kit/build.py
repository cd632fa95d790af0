"""Building a planned kit: check the design, model the parts, and gather the files in memory."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from tatami_maker import solids
from tatami_maker.boards.base import board_of
from tatami_maker.design import design_to_toml
from tatami_maker.errors import CheckError, InputError
from tatami_maker.fabrication.manifest import Manifest, load_manifest
from tatami_maker.kit import verdict_cache
from tatami_maker.kit.coupon import SHEET, coupon_files, coupon_job
from tatami_maker.kit.plan import KitPlan
from tatami_maker.kit.preview import assemble_kit
from tatami_maker.language import find_language
from tatami_maker.mechanism import check, may_build
from tatami_maker.mechanism.remedy import with_remedy
from tatami_maker.mechanism.verdict import Verdict
from tatami_maker.support.files import archive
from tatami_maker.support.files.folder import MANIFEST, OutputFolder, with_manifest
from tatami_maker.support.files.ownership import digest
from tatami_maker.support.notices import notify
from tatami_maker.support.progress import Progress, silent
from tatami_maker.support.workers import in_background

GUIDE = "guide.html"
DESIGN = "design.toml"
TRANSLATION = "language.po"


@dataclass(frozen=True)
class Kit:
    """A whole kit in memory: its files by their paths in the folder, and the manifest that describes them."""

    files: dict[str, bytes]
    manifest: Manifest


def zip_bytes(kit: Kit) -> bytes:
    """The kit's folder, `manifest.json` included, as a zip file."""
    return archive.zip_bytes(with_manifest(kit.files, kit.manifest.to_dict()))


class RefusedDesignError(CheckError):
    """A design that fails its check. Each of `suggestions` is a set of changed values with which it passes."""

    def __init__(self, verdict: Verdict) -> None:
        reasons = "".join(f"\n  - {reason}" for reason in may_build(verdict).reasons)
        super().__init__(
            f"the design fails its check. {verdict.summary()}{reasons}\nNo kit was made",
            "change the design, or pass `force` to build it anyway",
        )
        self.suggestions: list[Mapping[str, float]] = [verdict.remedy] if verdict.remedy else []


def _approve(verdict: Verdict, force: bool, progress: Progress) -> None:
    if not force and not may_build(verdict).allowed:
        raise RefusedDesignError(with_remedy(verdict, progress))


def _deck(plan: KitPlan, progress: Progress) -> tuple[dict[str, bytes], bytes]:
    """The deck's files, and a picture of its first cards."""
    from tatami_maker.drawing.png import png_bytes
    from tatami_maker.overlay.deck import deck_files  # Only the worker needs it.

    choices = plan.choices
    deck = deck_files(
        plan, seed=choices.seed, page=choices.page, language=choices.language, progress=progress
    )
    return deck.files, png_bytes(deck.pages["cards.pdf"][0], dpi=60)


def build_kit(
    plan: KitPlan,
    *,
    seed: int | None = None,
    page: str | None = None,
    language: str | None = None,
    step: bool | None = None,
    force: bool = False,
    verdict: Verdict | None = None,
    progress: Progress = silent,
) -> Kit:
    """Everything needed to build and play a planned kit. No file is written.

    The design is checked, unless its `verdict` is given; one that may not be built raises `CheckError`, unless
    `force`. `seed` picks the puzzles, `page` their paper and `language` their words; `step` adds STEP files.
    """
    choices = plan.choices.changed(seed=seed, page=page, language=language and str(language), step=step)
    plan, design, files = replace(plan, choices=choices), plan.design, {}
    code = find_language(choices.language).code  # Refuses an unknown one before any long work.
    if (translation := Path(choices.language)).suffix.lower() == ".po":
        code, files = TRANSLATION, {TRANSLATION: translation.read_bytes()}
    if verdict is not None and verdict.design != design:
        raise InputError(
            "the verdict is for another design", "check the plan's design, or leave the verdict out"
        )
    _approve(verdict or check(design, plan.printer, trials=0), force, progress)
    with (
        nullcontext(lambda _: verdict)
        if verdict
        else verdict_cache.check_aside(design, plan.printer) as checked,
        in_background(partial(_deck, plan), "making the deck") as dealt,
    ):
        from tatami_maker.kit.guide import guide  # Loads the drawing code, once the others are under way.
        from tatami_maker.kit.illustrations import illustrate

        progress("loading CadQuery")
        job = plan.job(progress)
        files |= job.files(progress, step=choices.step)
        if choices.step:
            progress("exporting the assembly")
            files["assembly.step"] = solids.assembly_step(assemble_kit(plan))
        coupon = None if plan.have else coupon_job(design, plan.printer)
        if coupon:
            files |= {f"coupon/{name}": data for name, data in coupon_files(coupon, progress).items()}
        pictures = illustrate(plan, progress)
        result: Verdict = checked(progress)
        _approve(result, force, progress)
        deck, cards = dealt(progress)
    overlays = {f"overlays/{name}": data for name, data in deck.items()}
    approval = may_build(result)
    for warning in filter(None, [approval.warning, *board_of(design).weaknesses()]):
        notify(warning)

    files |= overlays
    files[GUIDE] = guide(plan, job, coupon, result, overlays, pictures, cards)
    files[DESIGN] = design_to_toml(design).encode()
    manifest = job.record(
        "kit",
        board=(plan.rows, plan.columns),
        region=plan.region,
        printer=plan.printer.name,
        choices=replace(choices, language=code),
        balls=plan.balls,
        modules=plan.modules,
        have=plan.have,
        guide=GUIDE,
        coupon=coupon and {"sheet": f"coupon/{SHEET}", "plates": [f"coupon/{p.file}" for p in coupon.plates]},
        overlays=tuple(overlays),
        seed=choices.seed,
        check=result.to_dict(),
        forced=not approval.allowed,
    )
    parts = (
        replace(entry, given=need.given or None, revision=need.revision)
        for entry, need in zip(manifest.parts, plan.missing, strict=True)
    )
    return Kit(files, replace(manifest, parts=tuple(parts)))


def _identity(kit: Manifest) -> tuple[object, ...]:
    """What two kits have in common if printing one is as good as printing the other."""
    revised = {(part.role, part.revision) for part in kit.parts if (part.revision or 1) > 1}
    return kit.design, kit.board, kit.region, kit.modules, kit.have, revised


def _records_to_keep(output: OutputFolder, new: Manifest) -> dict[str, bytes]:
    """The design and the manifest of a different kit in the folder, by the names under which they will stay."""
    with suppress(InputError):  # There is none, or the folder will keep it as a damaged file.
        old = load_manifest(output.path)
        if old.kind == "kit" and _identity(old) != _identity(new):
            marks = ("earlier" if number == 1 else f"earlier-{number}" for number in count(1))
            mark = next(mark for mark in marks if not any(output.path.glob(f"*.{mark}.*")))
            file = output.path / DESIGN
            design = file.read_bytes() if file.is_file() else b""
            if digest(design) != (old.files or {}).get(DESIGN):  # Edited since, so it is no record.
                design = design_to_toml(old.design).encode()
            return {
                f"design.{mark}.toml": design,
                f"manifest.{mark}.json": (output.path / MANIFEST).read_bytes(),
            }
    return {}


def write_kit(
    plan: KitPlan,
    folder: str | Path,
    *,
    seed: int | None = None,
    page: str | None = None,
    language: str | None = None,
    step: bool | None = None,
    force: bool = False,
    overwrite: bool = False,
    verdict: Verdict | None = None,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Write what `build_kit` makes into a folder, and return its manifest as JSON values.

    An earlier kit there is replaced whole or not at all. Other files stay, and so do those of the earlier kit
    that were edited, and its design and manifest if it was a different kit.
    """
    if Path(folder).resolve() == plan.have_folder:
        raise InputError(
            f"{folder} holds the kit that you have, whose parts this one would remove",
            "choose another folder for what it lacks with `output`",
            field="output",
        )
    output = OutputFolder(folder, "kit", overwrite=overwrite)
    output.check([GUIDE, DESIGN, f"coupon/{SHEET}", *(f"parts/{need.name}.stl" for need in plan.missing)])
    kit = build_kit(
        plan,
        seed=seed,
        page=page,
        language=language,
        step=step,
        force=force,
        verdict=verdict,
        progress=progress,
    )
    progress("writing the files")
    records = _records_to_keep(output, kit.manifest)
    written = output.replace(kit.files, kit.manifest.to_dict(), records)
    if records:
        design, manifest = (output.path / name for name in records)
        notify(
            f"{folder} held a different kit. In case you printed it, its record is kept as {design} and {manifest}; "
            "`kit` and `have` take that manifest"
        )
    return written
