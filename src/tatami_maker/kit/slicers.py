"""How to open the plates in each slicer, for the guide and the coupon's sheet."""

from tatami_maker.drawing.page import Page
from tatami_maker.kit.job import Job


def list_slicer_steps(page: Page, job: Job) -> None:
    """A few steps for each slicer. Where a slicer drops something that the plates carry, they say how to add it."""
    height = f"{job.design.layer_height:g} mm"
    prusa = [
        f"Choose your printer and filament, and set the first layer's height to {height}.",
        "Open a plate with File > Open Project. If it offers to leave Simple mode, click OK: Cancel loads nothing.",
    ]
    bambu = [
        f"Choose your printer and filament, and set the initial layer's height to {height}.",
        "Open a plate with File > Open Project, and click OK if it says that the file is not from Bambu Lab.",
        "Check that the seam position is Aligned. Import, unlike Open Project, resets it without a word.",
    ]
    cura = [
        f"Choose your printer and filament, and set Layer Height and Initial Layer Height to {height}.",
        "Open a plate with File > Open File(s). Each part brings its own walls and infill.",
    ]
    if any(item.ranges for plate in job.plates for item in plate.items):
        cura.append(
            "Cura has no height ranges, so the trays lose their fine layers. In simulation they still work, but jam "
            "at a lower friction; use another slicer for them if you can."
        )
    if change := next((plate.change for plate in job.plates if plate.change), None):
        layer = round(change.height / job.design.layer_height) + 1
        if change.by == "pause":
            prusa.append(
                f"The tiles' plates pause before layer {layer}. Start pale, and change to dark there."
            )
            bambu.append(
                f"These slicers drop the tiles' pause. After slicing, move the slider to layer {layer}, right-click "
                "its handle and choose Add Pause. Start pale, and change to dark there."
            )
        else:
            slots = (
                "For the tiles, make filament 1 pale and filament 2 dark. Drag the tower clear if need be."
            )
            prusa.append(slots)
            bambu.append(slots)
        cura.append(
            f"For the tiles, add Filament Change at layer {layer} under Extensions > Post Processing > Modify G-Code. "
            "Start pale, and change to dark there. Remove it again before you slice other plates."
        )
    for slicer, steps in (
        ("In PrusaSlicer:", prusa),
        (
            "In Bambu Studio, Orca and slicers made from them (from their source code; we have not run them):",
            bambu,
        ),
        ("In Cura:", cura),
    ):
        page.text(slicer)
        page.steps(*steps)
