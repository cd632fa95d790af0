"""A kit's preview as the 3D viewer takes it."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Any

import numpy as np

from tatami_maker.kit.preview import Copy, Preview
from tatami_maker.support.files.ownership import digest


def _look(copy: Copy) -> tuple[str, str, str, str, int, float, str]:
    return copy.name, copy.role, copy.colour, copy.paint, copy.layer, copy.change or 0, copy.paint_above or ""


def _batches(copies: Iterable[Copy], keys: dict[str, str]) -> list[dict[str, Any]]:
    """The copies that look alike, together. Matrices go column by column, as WebGL reads them."""
    return [
        {
            "mesh": keys[name],
            "name": name,
            "role": role,
            "colour": colour,
            "paint": paint,
            "layer": layer,
            "change": change,
            "paintAbove": above,
            "matrices": np.array([copy.matrix.T for copy in alike], dtype="<f4").tobytes(),
        }
        for (name, role, colour, paint, layer, change, above), alike in groupby(
            sorted(copies, key=_look), _look
        )
    ]


def scenes_of(preview: Preview, known: Collection[str]) -> dict[str, Any]:
    """The game and each plate. A mesh goes by its digest, and is left out if the page has it already."""
    meshes, keys = {}, {}
    for name, mesh in preview.meshes.items():
        vertices, faces = mesh.vertices.astype("<f4").tobytes(), mesh.faces.astype("<u4").tobytes()
        keys[name] = digest(vertices + faces)[:16]
        if keys[name] not in known:
            meshes[keys[name]] = {"vertices": vertices, "faces": faces}
    return {
        "meshes": meshes,
        "used": list(keys.values()),
        "game": _batches(preview.game, keys),
        "plates": [_batches(plate.copies, keys) for plate in preview.plates],
        "bed": preview.printer.bed,
    }
