"""Triangle meshes in mm: verifying them, and turning them into STL and 3MF bytes. Needs no CadQuery."""

from tatami_maker.mesh.slicers import FilamentChange, HeightRange, Settings
from tatami_maker.mesh.stl import read_stl, stl_bytes, verify
from tatami_maker.mesh.threemf import Item, threemf_bytes
from tatami_maker.mesh.triangles import Mesh
