"""Loads CadQuery and the helpers that need it, or says what to install."""

# ruff: noqa: E402, F401

import re

from tatami_maker.errors import InputError

_PACKAGES = "apt install libgl1 libx11-6 libexpat1 (Fedora: dnf install mesa-libGL libX11 expat)"


def _explain(error: ImportError) -> InputError:
    if library := re.search(r"lib[\w+-]+\.so[.\d]*", str(error)):
        return InputError(f"CadQuery needs the system library {library[0]}", f"run: sudo {_PACKAGES}")
    return InputError(f"CadQuery does not load ({error})", "run: pip install --force-reinstall cadquery")


try:
    from cadquery import Assembly, Solid
except ImportError as error:
    if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):  # A native module wraps Ctrl-C.
        raise KeyboardInterrupt from None
    raise _explain(error) from None

from tatami_maker.solids.assembly import assembly_of, assembly_step, ball
from tatami_maker.solids.export import Printable
from tatami_maker.solids.inlay import Inlay, bridged, inlaid
from tatami_maker.solids.primitives import (
    at_corners,
    bar,
    combined,
    glued,
    hull,
    loft,
    prism,
    revolved,
    turned,
)
from tatami_maker.solids.terraces import terraced
