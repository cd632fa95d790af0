"""From a design and a board size to files to print: single parts, the coupon, and the whole kit."""

from tatami_maker.kit.build import build_kit, write_kit, zip_bytes
from tatami_maker.kit.coupon import write_coupon
from tatami_maker.kit.part import write_part
from tatami_maker.kit.plan import plan_kit
from tatami_maker.kit.preview import assemble_kit, preview_kit

__all__ = [
    "assemble_kit",
    "build_kit",
    "plan_kit",
    "preview_kit",
    "write_coupon",
    "write_kit",
    "write_part",
    "zip_bytes",
]
