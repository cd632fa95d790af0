"""Binary STL, and verifying meshes. trimesh does the reading and the judging; it is slow to import."""

import io

import numpy as np

from tatami_maker.errors import CheckError
from tatami_maker.mesh.triangles import Mesh
from tatami_maker.support.files import MARK

_HEADER = 80
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_LEAST_AREA = 1e-9  # mm²


def fault_in(mesh: Mesh) -> str | None:
    """Why a mesh is not one closed, consistently wound solid with no degenerate facets, if it is not."""
    from trimesh import Trimesh, graph, triangles

    if not len(mesh.faces):
        return "it is empty"
    if not np.isfinite(mesh.vertices).all():
        return "a coordinate is not a finite number"
    solid = Trimesh(mesh.vertices, mesh.faces, process=False)
    if flat := int((triangles.area(solid.triangles) < _LEAST_AREA).sum()):
        return f"{flat} facets are degenerate"
    if not solid.is_watertight:
        return "some edges are open, or belong to more than two facets"
    if not solid.is_winding_consistent:
        return "its facets are not consistently wound"
    if pieces := graph.connected_component_labels(solid.face_adjacency, len(mesh.faces)).max():
        return f"it is in {pieces + 1} pieces"
    return "it is inside out" if mesh.volume <= 0 else None


def verify(mesh: Mesh, name: str = "the mesh") -> None:
    """Raise `CheckError` if the mesh has a fault."""
    if fault := fault_in(mesh):
        fix = "change a dimension slightly, and report this as a bug"
        raise CheckError(f"{name} is not a printable solid: {fault}", fix)


def read_stl(data: bytes) -> Mesh:
    """The mesh in a binary STL file, unrepaired."""
    from trimesh.exchange.stl import load_stl_binary

    return Mesh.from_triangles(load_stl_binary(io.BytesIO(data)).get("vertices", []))


def stl_bytes(mesh: Mesh, name: str = "part") -> bytes:
    """A binary STL file, read back and verified; a mesh that is not one sound solid raises `CheckError`."""
    mesh = mesh.welded()
    normals = mesh.area_vectors
    facets = np.zeros(len(mesh.faces), _FACET)
    facets["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    facets["corners"] = mesh.triangles
    header = f"{MARK}, mm: {name}".encode("ascii", "replace")[:_HEADER].ljust(_HEADER)
    data = header + len(facets).to_bytes(4, "little") + facets.tobytes()
    verify(read_stl(data), name)
    return data
