"""Linear finite elements on exported meshes, with frictionless contact between bodies. Units are mm, N and MPa.

A body is cut into boxes along its own flat faces. scikit-fem assembles them as hexahedra with Wilson's three
incompatible modes, which bend truly even where a wall is one or two elements thick. The plastic is solid and
isotropic. Stress is read on the free faces and averaged over a spot 1.2 mm across, which is three printed lines:
at a sharp corner the stress at a point has no limit.
"""

from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
import shapely
from manifold3d import Manifold
from printed import section
from scipy import sparse
from scipy.optimize import nnls
from scipy.sparse.linalg import splu
from scipy.spatial import KDTree
from skfem import Basis, BilinearForm, ElementHex1, MeshHex

POISSON = 0.35
X, Y, Z = np.eye(3)
_LAME = POISSON / (1 + POISSON) / (1 - 2 * POISSON), 0.5 / (1 + POISSON)  # For a modulus of 1.
_MERGED = 0.07  # Faces that are closer than this count as one, as they do in a print.
_SPOT = 0.6  # Radius.
_WEAK = 1e-10  # Springs to the ground, so that a body which only contacts hold has a stiffness matrix.


def region(x=(-999, 999), y=(-999, 999), z=(-999, 999)):
    """A box, as its lowest and its highest corner."""
    return np.sort([x, y, z]).T.astype(float)


def cut(solid, box):
    """The part of a solid within a region."""
    return solid ^ Manifold.cube(box[1] - box[0]).translate(box[0])


class _BendingHex(ElementHex1):
    interior_dofs, maxdeg = 3, 3
    dofnames = ("u",) * 4
    doflocs = np.vstack([ElementHex1.doflocs, np.full((3, 3), 0.5)])

    def lbasis(self, at, i):
        if i < 8:
            return super().lbasis(at, i)
        slope = np.zeros_like(at)
        slope[i - 8] = 4 - 8 * at[i - 8]
        return 4 * at[i - 8] * (1 - at[i - 8]), slope


def _grid_lines(solid, sizes):
    """For each axis, planes through the solid's bigger flat faces, and between them at most `sizes` apart."""
    mesh = solid.to_mesh64()
    corners = np.array(mesh.vert_properties)[np.array(mesh.tri_verts), :3]
    areas = np.abs(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])) / 2
    for axis, size in enumerate(sizes):
        flat = np.ptp(corners[:, :, axis], axis=1) < 1e-4
        places, which = np.unique(corners[flat, 0, axis].round(3), return_inverse=True)
        totals, kept = np.bincount(which, areas[flat, axis]), list(solid.bounding_box()[axis::3])
        for n in np.argsort(-totals):
            if totals[n] > 0.5 and np.abs(np.subtract(kept, places[n])).min() > _MERGED:
                kept.append(places[n])
        spans = (
            np.linspace(a, b, int(np.ceil((b - a) / size - 1e-3)) + 1)[:-1] for a, b in pairwise(sorted(kept))
        )
        yield np.concatenate([*spans, [max(kept)]])


@dataclass(frozen=True, eq=False)
class Patch:
    """Some free faces of a body. `shares` spreads a force evenly over their nodes."""

    body: "Body"
    shares: np.ndarray
    normal: np.ndarray

    def force(self, vector):
        return np.outer(vector, self.shares).ravel()


class Body:
    """A solid in elements of at most `size`. `layers` is the direction across its printed layers.

    `held` lists regions, each with the directions in which its nodes cannot move, such as "xz".
    """

    scale = 1.0  # Of every body's elements, to see whether a figure depends on them.

    def __init__(self, solid, size, held=(), layers=Z):
        self.layers, lines = layers, list(_grid_lines(solid, self.scale * np.broadcast_to(size, 3)))
        middles = [(line[1:] + line[:-1]) / 2 for line in lines]
        plan = np.meshgrid(*middles[:2], indexing="ij")
        inside = np.stack([shapely.contains_xy(section(solid, z), *plan) for z in middles[2]], axis=-1)
        cells = np.argwhere(inside)
        corners = cells[:, None] + ElementHex1.doflocs.astype(int)
        nodes, self.elements = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
        self.elements = self.elements.reshape(-1, 8)
        self.nodes = np.column_stack([line[index] for line, index in zip(lines, nodes.T, strict=True)])
        self.mesh = MeshHex(np.ascontiguousarray(self.nodes.T), np.ascontiguousarray(self.elements.T))
        padded = np.pad(inside, 1)
        self.free = {  # For each outward normal, the elements with a free face that looks that way.
            tuple(normal): np.flatnonzero(~padded[tuple((cells + 1 + normal).T)])
            for normal in np.vstack([np.eye(3, dtype=int), -np.eye(3, dtype=int)])
        }
        self._factorise(held)

    def _factorise(self, held):
        basis = Basis(self.mesh, _BendingHex(), intorder=3)
        blocks = {}
        for i, j in product(range(3), repeat=2):
            form = BilinearForm(lambda u, v, _, i=i, j=j: v.grad[i] * u.grad[j])
            blocks[i, j] = blocks[j, i].T if j < i else form.assemble(basis)
        (lame, shear), laplace = _LAME, sum(blocks[n, n] for n in range(3))
        whole = sparse.bmat(
            [
                [lame * blocks[i, j] + shear * (blocks[j, i] + (i == j) * laplace) for j in range(3)]
                for i in range(3)
            ],
            format="csr",
        )
        # In a box the incompatible modes are independent of each other, so they are eliminated by a division.
        self._nodal = np.tile(np.arange(basis.N) < len(self.nodes), 3)
        coupling = whole[~self._nodal][:, self._nodal]
        self._modes = -sparse.diags(1 / whole.diagonal()[~self._nodal]) @ coupling
        stiffness = whole[self._nodal][:, self._nodal] + coupling.T @ self._modes
        moving = np.ones((3, len(self.nodes)), bool)
        for box, directions in held:
            within = self._within(self.nodes, box)
            assert within.any()
            moving[np.ix_(["xyz".index(way) for way in directions], within)] = False
        self._moving = moving.ravel()
        reduced = stiffness[self._moving][:, self._moving] + _WEAK * sparse.identity(moving.sum())
        self._solver = splu(
            reduced.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}
        )

    @staticmethod
    def _within(points, box):
        return ((points > box[0] - 1e-3) & (points < box[1] + 1e-3)).all(axis=1)

    def patch(self, box, normal):
        """The free faces that look along `normal` and have their middles in a region."""
        side = ElementHex1.doflocs @ np.abs(normal) == (normal.sum() > 0)
        faces = self.elements[self.free[tuple(normal.astype(int))]][:, side]
        faces = faces[self._within(self.nodes[faces].mean(axis=1), box)]
        areas = (np.ptp(self.nodes[faces], axis=1) + np.abs(normal)).prod(axis=1)
        assert len(faces), "no free face there"
        return Patch(
            self, np.bincount(faces.ravel(), np.repeat(areas / 4 / areas.sum(), 4), len(self.nodes)), normal
        )

    def moves(self, forces):
        """The displacements under nodal forces, for a modulus of 1."""
        found = np.zeros_like(forces)
        found[self._moving] = self._solver.solve(forces[self._moving])
        return found

    def stresses(self, moves):
        """The middles of the free faces, and the stress tensor at each, for a modulus of 1."""
        values = np.zeros(len(self._nodal))
        values[self._nodal], values[~self._nodal] = moves, self._modes @ moves
        points, slopes = [], []
        for normal, elements in self.free.items():
            middle = (0.5 + np.array(normal)[:, None] / 2, np.ones(1))
            basis = Basis(self.mesh, _BendingHex(), elements=elements, quadrature=middle)
            points.append(np.array(basis.global_coordinates())[..., 0].T)
            slope = np.array([basis.interpolate(part).grad[..., 0] for part in values.reshape(3, -1)])
            sizes = np.ptp(self.nodes[self.elements[elements]], axis=1)
            tree = KDTree(points[-1] * (1 + 9 * np.abs(normal)))  # Faces in other planes are far away.
            near = sparse.csr_array(tree.sparse_distance_matrix(tree, _SPOT, output_type="coo_matrix"))
            near.data[:] = 1
            weights = near * (sizes.prod(axis=1) / (sizes @ np.abs(normal)))
            slopes.append(weights @ slope.reshape(9, -1).T / weights.sum(axis=1)[:, None])
        strain = np.concatenate(slopes).reshape(-1, 3, 3)
        swell = np.trace(strain, axis1=1, axis2=2)[:, None, None] * np.eye(3)
        return np.concatenate(points), _LAME[0] * swell + _LAME[1] * (strain + strain.transpose(0, 2, 1))


@dataclass(frozen=True)
class Contact:
    """A patch that meets an `other` patch, or something rigid, once it has moved `gap` along its normal."""

    patch: Patch
    other: Patch | None = None
    gap: float = 0.0

    def push(self, body):
        """The nodal forces on a body when the contact bears 1 N."""
        sides = ((self.patch, -1), (self.other, 1))
        forces = [one.force(sign * self.patch.normal) for one, sign in sides if one and one.body is body]
        return sum(forces, np.zeros(body.nodes.size))


@dataclass(frozen=True)
class Stress:
    along: float  # The greatest von Mises stress.
    across: float  # The greatest tension across the layers.
    place: tuple  # Where that tension is.

    def share(self, plastic):
        """How much of the plastic's strength is used."""
        return max(self.along / plastic.along, self.across / plastic.across)


class Solution:
    """Bodies under `loads`, which are pairs of a patch and a force. `reactions` are the contacts' forces."""

    def __init__(self, modulus, loads=(), contacts=()):
        patches = [
            *(patch for patch, _ in loads),
            *(one for c in contacts for one in (c.patch, c.other) if one),
        ]
        self.modulus, self._moves, responses = modulus, {}, {}
        gaps, compliance = np.array([contact.gap for contact in contacts], float), 0
        for body in dict.fromkeys(patch.body for patch in patches):
            own = sum(
                (patch.force(force) for patch, force in loads if patch.body is body),
                np.zeros(body.nodes.size),
            )
            forces = np.column_stack([own, *(contact.push(body) for contact in contacts)])
            responses[body] = body.moves(forces) / modulus
            work = forces[:, 1:].T @ responses[body]
            gaps, compliance = gaps + work[:, 0], compliance + work[:, 1:]
        self.reactions = np.zeros(0)
        if contacts:  # No contact pulls and no gap is negative: that is the least complementary energy.
            root = np.linalg.cholesky((compliance + compliance.T) / 2 + 1e-5 * np.eye(len(gaps)))
            self.reactions = nnls(root.T, -np.linalg.solve(root, gaps), maxiter=2000)[0]
        self._moves = {body: moves @ np.r_[1, self.reactions] for body, moves in responses.items()}

    def move(self, patch):
        """The mean displacement of a patch."""
        return self._moves[patch.body].reshape(3, -1) @ patch.shares

    def stress(self, body, box=None):
        """The worst stresses in a body, or in a region of it."""
        points, tensors = body.stresses(self._moves[body] * self.modulus)
        if box is not None:
            points, tensors = (values[body._within(points, box)] for values in (points, tensors))
        deviator = tensors - np.trace(tensors, axis1=1, axis2=2)[:, None, None] * np.eye(3) / 3
        across = tensors @ body.layers @ body.layers
        along = np.sqrt(1.5 * (deviator**2).sum(axis=(1, 2))).max()
        return Stress(float(along), float(across.max()), tuple(points[across.argmax()].round(1).tolist()))
