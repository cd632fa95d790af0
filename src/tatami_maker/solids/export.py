"""From a solid to the bytes of an STL, 3MF or STEP file."""

import re
import tempfile
from functools import cached_property
from pathlib import Path

import cadquery as cq
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepTools import BRepTools
from OCP.IMeshTools import IMeshTools_MeshAlgoType, IMeshTools_Parameters
from OCP.StlAPI import StlAPI_Writer

from tatami_maker.errors import CheckError
from tatami_maker.mesh import HeightRange, Item, Mesh, read_stl, stl_bytes, threemf_bytes, verify
from tatami_maker.mesh.stl import fault_in
from tatami_maker.support.files import MARK

_CHORD = 0.02  # mm between a curve and its facets.
_ANGLE = 0.65  # rad between neighbouring facets' normals, at most.
_STEP_VOLUME = 1e-4  # How closely a STEP file's volume must match, as a share.


def _tessellate(solid: cq.Solid, algorithm: IMeshTools_MeshAlgoType) -> Mesh:
    settings = IMeshTools_Parameters()
    settings.Deflection, settings.Angle, settings.MeshAlgo = _CHORD, _ANGLE, algorithm
    settings.InParallel = True
    BRepTools.Clean_s(solid.wrapped)  # A shape would otherwise keep an earlier, coarser mesh.
    BRepMesh_IncrementalMesh(solid.wrapped, settings)
    writer = StlAPI_Writer()
    writer.ASCIIMode = False
    with tempfile.TemporaryDirectory() as folder:  # Many times faster than fetching triangles one by one.
        path = Path(folder, "part.stl")
        writer.Write(solid.wrapped, str(path))
        return read_stl(path.read_bytes()).welded()


def reproducible_step(step: str, name: str) -> str:
    """STEP text without the clock and the writer's running count, and with our mark."""
    label = re.sub(r"[^A-Za-z0-9 ._-]", "_", name)
    header = (
        f"FILE_DESCRIPTION(('{MARK}'),'2;1');\n"
        f"FILE_NAME('{label}','2000-01-01T00:00:00',(''),(''),'Open CASCADE','tatami-maker','');\n"
    )
    step = re.sub(r"FILE_DESCRIPTION\(.*?(?=FILE_SCHEMA)", header, step, count=1, flags=re.DOTALL)
    return re.sub(r"\s*'Open CASCADE STEP translator[^']*'", f"'{label}'", step)


class Printable:
    """A solid as it lies on the bed, with its bounding box starting at the origin, in every file format.

    `flip` turns it upside down first, and `lay` on to its +y side. Each format is read back and verified
    before it is returned. Only 3MF can carry height `ranges`.
    """

    def __init__(
        self,
        name: str,
        solid: cq.Solid,
        *,
        flip: bool = False,
        lay: bool = False,
        ranges: tuple[HeightRange, ...] = (),
    ) -> None:
        self.name, self.solid, self.flip, self.lay, self.ranges = name, solid, flip, lay, ranges

    @cached_property
    def in_place(self) -> Mesh:
        """The mesh where the solid was modelled."""
        # Delabella takes linear time on a face with a thousand holes; the default is quadratic but surer.
        mesh = _tessellate(self.solid, IMeshTools_MeshAlgoType.IMeshTools_MeshAlgoType_Delabella)
        if fault_in(mesh):
            mesh = _tessellate(self.solid, IMeshTools_MeshAlgoType.IMeshTools_MeshAlgoType_Watson)
        return mesh

    @property
    def _turned(self) -> Mesh:
        mesh = self.in_place.flipped() if self.flip else self.in_place
        return Mesh(mesh.vertices[:, [0, 2, 1]] * (1, 1, -1), mesh.faces) if self.lay else mesh

    @cached_property
    def mesh(self) -> Mesh:
        """The mesh on the bed."""
        return self._turned.on_bed()

    def stl(self) -> bytes:
        """Binary STL."""
        return stl_bytes(self.mesh, self.name)

    def threemf(self) -> bytes:
        """3MF."""
        return threemf_bytes([Item(self.name, self.mesh, ranges=self.ranges)], self.name)

    def step(self) -> bytes:
        """STEP, in mm."""
        verify(self.mesh, self.name)
        turned = self.solid.rotate((0, 0, 0), (0, 1, 0), 180) if self.flip else self.solid
        turned = turned.rotate((0, 0, 0), (1, 0, 0), -90) if self.lay else turned
        solid = turned.translate(cq.Vector(*(-self._turned.bounds[0]).tolist()))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "part.step")
            solid.exportStep(str(path), write_pcurves=False)
            data = reproducible_step(path.read_text(), self.name).encode()
            path.write_bytes(data)
            read = cq.importers.importStep(str(path)).findSolid().Solids()
        if (
            len(read) != 1
            or not read[0].isValid()
            or abs(read[0].Volume() / solid.Volume() - 1) > _STEP_VOLUME
        ):
            raise CheckError(f"{self.name} does not read back from STEP as one solid", "use .stl or .3mf")
        return data

    def export(self, suffix: str) -> bytes:
        """The file for one of `FORMATS`, such as `.stl`."""
        return FORMATS[suffix](self)


FORMATS = {".stl": Printable.stl, ".3mf": Printable.threemf, ".step": Printable.step, ".stp": Printable.step}
