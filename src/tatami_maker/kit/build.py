"""Building a planned kit: check the design, model the parts, and gather the files in memory."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tatami_maker.boards.base import board_of
from tatami_maker.design import design_to_toml
from tatami_maker.errors import CheckError, InputError
from tatami_maker.fabrication.manifest import Manifest
from tatami_maker.kit.coupon import SHEET, coupon_files, coupon_job
from tatami_maker.kit.plan import KitPlan
from tatami_maker.language import find_language
from tatami_maker.support.files import archive
from tatami_maker.support.files.folder import OutputFolder, with_manifest
from tatami_maker.support.notices import notify
from tatami_maker.support.progress import Progress, silent

if TYPE_CHECKING:
    from tatami_maker.kit.verdict_cache import Awaited
    from tatami_maker.mechanism import Approval, Verdict

GUIDE = "guide.html"
DESIGN = "design.toml"


@dataclass(frozen=True)
class Kit:
    """A whole kit in memory: its files by their paths in the folder, and the manifest that describes them."""

    files: dict[str, bytes]
    manifest: Manifest


def zip_bytes(kit: Kit) -> bytes:
    """The kit's folder, `manifest.json` included, as a zip file."""
    return archive.zip_bytes(with_manifest(kit.files, kit.manifest.to_dict()))


def _approval(verdict: "Verdict", force: bool) -> "Approval":
    from tatami_maker.mechanism import may_build

    approval = may_build(verdict)
    if not approval.allowed and not force:
        reasons = "".join(f"\n  - {reason}" for reason in approval.reasons)
        raise CheckError(
            f"the design fails its check. {verdict.summary()}{reasons}\nNo kit was made",
            "change the design, or pass `force` to build it anyway",
        )
    return approval


def _checking(plan: KitPlan, verdict: "Verdict | None", force: bool) -> "AbstractContextManager[Awaited]":
    """The check, started. What is known to fail without simulating is refused at once."""
    from tatami_maker.kit.verdict_cache import check_aside
    from tatami_maker.mechanism import check

    if verdict is not None and verdict.design != plan.design:
        raise InputError("the verdict is for another design", "check this one, or leave the verdict out")
    if not force:
        _approval(verdict or check(plan.design, plan.printer, trials=0), force)
    return nullcontext(lambda _: verdict) if verdict else check_aside(plan.design, plan.printer)


def _puzzles(plan: KitPlan, progress: Progress, **choices: Any) -> dict[str, bytes]:
    from tatami_maker.overlay import kit_overlays

    size, modules = plan.game().rectangles[0], None if plan.region else plan.modules
    return kit_overlays(plan.design, *size, modules=modules, parts=plan.parts, progress=progress, **choices)


def build_kit(
    plan: KitPlan,
    *,
    seed: int = 0,
    page: str = "a4",
    language: str | None = None,
    step: bool = False,
    force: bool = False,
    verdict: "Verdict | None" = None,
    progress: Progress = silent,
) -> Kit:
    """Everything needed to build and play a planned kit. No file is written.

    The design is checked, unless its `verdict` is given; one that fails raises `CheckError`, unless `force`.
    One of the first generation that only falls short is built, with a notice.
    `seed` picks the puzzles, `page` their paper and `language` their words; `step` adds STEP files.
    """
    from tatami_maker.support.workers import in_background

    find_language(language or "en")  # Refuses an unknown one before any long work.
    puzzles = partial(_puzzles, plan, seed=seed, page=page, language=language)
    with (
        _checking(plan, verdict, force) as wait_for_verdict,
        in_background(puzzles, "making puzzles") as wait_for_puzzles,
    ):
        from tatami_maker.kit.guide import guide  # Loads the drawing code, once the others are under way.
        from tatami_maker.kit.illustrations import illustrate

        progress("loading CadQuery")
        job = plan.job(progress)
        files = job.files(progress, step=step)
        coupon = None if plan.have else coupon_job(plan.design, plan.printer)
        if coupon:
            files |= {f"coupon/{name}": data for name, data in coupon_files(coupon, progress).items()}
        pictures = illustrate(plan, progress)
        verdict = wait_for_verdict(progress)
        approval = _approval(verdict, force)
        overlays = wait_for_puzzles(progress)
    for warning in filter(None, [approval.warning, *board_of(plan.design).weaknesses()]):
        notify(warning)

    files |= {f"overlays/{name}": data for name, data in overlays.items()}
    files[GUIDE] = guide(plan, job, coupon, verdict, list(overlays), pictures)
    files[DESIGN] = design_to_toml(plan.design).encode()
    manifest = job.record(
        "kit",
        board=(plan.rows, plan.columns),
        region=plan.region,
        printer=plan.printer.name,
        balls=plan.balls,
        modules=plan.modules,
        have=plan.have,
        guide=GUIDE,
        coupon=coupon and {"sheet": f"coupon/{SHEET}", "plates": [f"coupon/{p.file}" for p in coupon.plates]},
        overlays=tuple(f"overlays/{name}" for name in overlays),
        seed=seed,
        check=verdict.to_dict(),
        forced=not approval.allowed,
    )
    return Kit(files, manifest)


def write_kit(
    plan: KitPlan,
    folder: str | Path,
    *,
    seed: int = 0,
    page: str = "a4",
    language: str | None = None,
    step: bool = False,
    force: bool = False,
    overwrite: bool = False,
    verdict: "Verdict | None" = None,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Write what `build_kit` makes into a folder, and return its manifest as JSON values.

    An earlier kit there is replaced whole or not at all. Other files stay, and one of the earlier kit that
    was edited is kept beside the new one.
    """
    if Path(folder).resolve() == plan.have_folder:
        raise InputError(
            f"{folder} holds the kit that you have, whose parts this one would remove",
            "choose another folder for what it lacks",
            field="output",
        )
    output = OutputFolder(folder, "kit", overwrite=overwrite)
    output.check([GUIDE, DESIGN, f"coupon/{SHEET}", *(f"parts/{batch.role}.stl" for batch in plan.tiles)])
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
    return output.replace(kit.files, kit.manifest.to_dict())
