"""Binary STL."""

import numpy as np

from tatami_maker.errors import InputError
from tatami_maker.mesh.triangles import Mesh
from tatami_maker.mesh.verification import verify
from tatami_maker.support.files import MARK

_HEADER = 80
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])


def read_stl(data: bytes) -> Mesh:
    """The mesh in a binary STL file, unrepaired."""
    count = int.from_bytes(data[_HEADER : _HEADER + 4], "little")
    if len(data) != _HEADER + 4 + count * _FACET.itemsize:
        raise InputError("this is not a whole binary STL file", "export it again")
    return Mesh.from_triangles(np.frombuffer(data, _FACET, offset=_HEADER + 4)["corners"])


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
