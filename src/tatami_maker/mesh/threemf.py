"""3MF, written by lib3mf and read back in its strict mode."""

import io
import locale
import re
import tempfile
import uuid
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from tatami_maker.errors import CheckError
from tatami_maker.mesh.slicers import (
    CURA_NAMESPACE,
    PRUSA_VERSION,
    FilamentChange,
    HeightRange,
    ModelObject,
    Settings,
    cura_settings,
    slicer_files,
)
from tatami_maker.mesh.stl import verify
from tatami_maker.mesh.triangles import Mesh, turn_matrix
from tatami_maker.support.files import MARK

_SETTINGS = "http://schemas.openxmlformats.org/package/2006/relationships/mustpreserve"
_PREFIXES = {PRUSA_VERSION[0]: b"slic3rpe", CURA_NAMESPACE: b"cura"}


@dataclass(frozen=True)
class Item:
    """One copy of a mesh on a plate: turned by `degrees` about z, then moved by `x` and `y`.

    Items with the same `Mesh` object and the same height `ranges` share one object in the file.
    """

    name: str
    mesh: Mesh
    x: float = 0.0
    y: float = 0.0
    degrees: float = 0.0
    ranges: tuple[HeightRange, ...] = ()

    def placed(self) -> Mesh:
        """The mesh where it lies on the plate."""
        return self.mesh.turned(self.degrees).moved(self.x, self.y)


def _centred(items: Sequence[Item]) -> list[Item]:
    """The same placements, of welded meshes whose middles are at x = y = 0.

    Cura 4 adds a mesh's middle to its placement without turning it, which drops turned parts on others.
    """
    middles = {mesh: mesh.bounds.mean(axis=0) * (1, 1, 0) for mesh in {item.mesh for item in items}}
    meshes = {mesh: mesh.moved(*-middle).welded() for mesh, middle in middles.items()}
    centred = []
    for item in items:
        x, y, _ = turn_matrix(item.degrees) @ middles[item.mesh]
        centred.append(replace(item, mesh=meshes[item.mesh], x=item.x + x, y=item.y + y))
    return centred


def _uuid(*words: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr((MARK, *words))))


def _geometry(lib3mf: Any, item: Item) -> tuple[list[Any], list[Any]]:
    """An item's mesh, verified, as lib3mf's positions and triangles."""
    mesh = item.mesh
    verify(mesh, item.name)
    positions = (lib3mf.Position * len(mesh.vertices)).from_buffer_copy(mesh.vertices.astype("f4").tobytes())
    triangles = (lib3mf.Triangle * len(mesh.faces)).from_buffer_copy(mesh.faces.astype("u4").tobytes())
    return list(positions), list(triangles)


def _printable(text: str) -> str:
    """`text` without the control characters that XML forbids."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _transform(lib3mf: Any, item: Item) -> Any:
    rows = np.vstack([turn_matrix(item.degrees).T, [item.x, item.y, 0]])
    return lib3mf.Transform.from_buffer_copy(rows.astype("f4").tobytes())


def _with_known_prefixes(xml: bytes) -> bytes:
    """lib3mf makes up a prefix for each namespace, but slicers know theirs only by the prefix."""
    for made_up, namespace in re.findall(rb'xmlns:(customXMLNS\d+)="([^"]+)"', xml[:2000]):
        for before in (b" xmlns:", b'<metadata name="'):
            xml = xml.replace(before + made_up, before + _PREFIXES[namespace.decode()])
    return xml


def _repack(package: bytes) -> bytes:
    """The same zip with fixed dates, so that equal models give equal bytes, and our mark as its comment."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(package)) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            data = _with_known_prefixes(source.read(name))
            target.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=3)
        target.comment = MARK.encode()
    return out.getvalue()


def _verify_written(lib3mf: Any, path: Path, title: str) -> None:
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    if reader.GetWarningCount():
        raise CheckError(f"{title} is not strict 3MF: {reader.GetWarning(0)[1]}", "report this as a bug")
    solids = model.GetMeshObjects()
    while solids.MoveNext():
        solid = solids.GetCurrentMeshObject()
        if not solid.IsManifoldAndOriented():
            raise CheckError(
                f"{solid.GetName()} does not read back from 3MF as a solid", "report this as a bug"
            )


def _attach(model: Any, files: dict[str, bytes]) -> None:
    if files:
        model.GetMetaDataGroup().AddMetaData(*PRUSA_VERSION, "xs:string", False)
    for extension in sorted({name.rpartition(".")[2] for name in files}):
        model.AddCustomContentType(extension, "application/xml")
    for name, data in files.items():
        model.AddAttachment(name, _SETTINGS).ReadFromBuffer(data)


def threemf_bytes(
    items: Sequence[Item],
    title: str = "part",
    *,
    settings: Settings | None = None,
    change: FilamentChange | None = None,
    thumbnail: bytes | None = None,
) -> bytes:
    """A 3MF file in mm, read back and verified; a mesh that is not one sound solid raises `CheckError`.

    With `settings`, every copy is an object of its own that carries them, as Bambu Studio and Orca need.
    `thumbnail` is a PNG.
    """
    import lib3mf  # Loads a native library, which most commands never need.

    model = lib3mf.get_wrapper().CreateModel()
    model.SetUnit(lib3mf.ModelUnit.MilliMeter)
    model.SetBuildUUID(_uuid(title))
    for field, value in (("Title", _printable(title)), ("Application", MARK)):
        model.GetMetaDataGroup().AddMetaData("", field, value, "xs:string", False)
    solids: dict[object, Any] = {}
    objects = []
    items = _centred(items)
    geometries = {mesh: _geometry(lib3mf, item) for mesh, item in {item.mesh: item for item in items}.items()}
    callers_locale = locale.setlocale(locale.LC_ALL)
    try:
        for number, item in enumerate(items):
            key = number if settings else (item.mesh, item.ranges)
            if key not in solids:
                solid = solids[key] = model.AddMeshObject()
                name, mesh = _printable(item.name), item.mesh
                solid.SetName(name)
                solid.SetGeometry(*geometries[mesh])
                solid.SetUUID(_uuid(title, "object", number))
                for setting in cura_settings(settings).items() if settings else ():
                    solid.GetMetaDataGroup().AddMetaData(CURA_NAMESPACE, *setting, "xs:string", True)
                objects.append(
                    ModelObject(solid.GetModelResourceID(), name, len(mesh.faces), mesh.size[2], item.ranges)
                )
            placed = model.AddBuildItem(solids[key], _transform(lib3mf, item))
            placed.SetUUID(_uuid(title, "item", number))
        _attach(model, slicer_files(objects, settings, change))
        if thumbnail:
            model.CreatePackageThumbnailAttachment().ReadFromBuffer(thumbnail)
        with tempfile.TemporaryDirectory() as folder:  # The binding copies a buffer one byte at a time.
            path = Path(folder, "plate.3mf")
            model.QueryWriter("3mf").WriteToFile(str(path))
            data = _repack(path.read_bytes())
            path.write_bytes(data)
            _verify_written(lib3mf, path, title)
    except lib3mf.ELib3MFException as error:
        raise CheckError(f"lib3mf refuses {title}: {error}", "report this as a bug") from None
    finally:  # Writing a file sets the whole program's locale to "C", and so its text files to ASCII.
        locale.setlocale(locale.LC_ALL, callers_locale)
    return data
