"""Where the design presets and the starter puzzles are."""

from pathlib import Path
from typing import Literal


def data_folder(name: Literal["models", "overlays"]) -> Path:
    """The folder inside an installed wheel, or at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    shipped = package / "data" / name
    return shipped if shipped.is_dir() else package.parent.parent / name
