"""Rays and their sources on a board, whether or not it is fully covered.

Squares are bit numbers here, and a direction is the step from one to the next: 1, -1, or the stride either way.
A ray is a chain of links. In a link, the end of one domino meets the side of the next:

    k T        A A is the domino behind, pointing `across` at the `head` of T T, which points `along`.
  A A T        N N is the next domino, which the tatami rule forces. k is the crook, where the ray's
    N N        source lies if this is its first link.
"""

from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

from tatami_maker.grid.bitboard import NOTHING, Lattice, Options, bits, union

SourceKind = Literal["loner", "vee", "bidimer", "vortex"]


class Link(NamedTuple):
    head: int
    across: int
    along: int

    @property
    def next(self) -> "Link":
        return Link(self.head + self.along, self.along, self.across)

    @property
    def previous(self) -> "Link":
        return Link(self.head - self.across, self.along, self.across)

    @property
    def crook(self) -> int:
        return self.head - self.across - self.along


class Source(NamedTuple):
    """A feature that sends out rays."""

    kind: SourceKind
    tiles: Options


class Floor:
    """Some laid tiles, read as rays."""

    def __init__(self, lattice: Lattice, laid: Options) -> None:
        self.lattice, self.laid = lattice, laid
        self._directions = (1, -1, lattice.stride, -lattice.stride)

    def _inside(self, square: int) -> bool:
        return square >= 0 and bool(self.lattice.squares >> square & 1)

    def mate(self, square: int) -> int | None:
        """The other square of the domino on a square, the square itself under a monomino, or else None."""
        if square < 0:
            return None
        (h, v, m), stride, bit = self.laid, self.lattice.stride, 1 << square
        for mask, step in ((h, 1), (v, stride)):
            if mask & bit:
                return square + step
            if mask & bit >> step:
                return square - step
        return square if m & bit else None

    def domino(self, one: int, other: int) -> Options:
        """The domino on two neighbouring squares."""
        bit = 1 << min(one, other)
        return (bit, 0, 0) if abs(one - other) == 1 else (0, bit, 0)

    def has(self, link: Link) -> bool:
        """Whether both dominoes of a link are laid."""
        behind = link.head - link.across
        return self.mate(link.head) == link.head - link.along and self.mate(behind) == behind - link.across

    def links_at(self, square: int) -> list[Link]:
        """The links that the domino on a square is part of."""
        other = self.mate(square)
        if other is None or other == square:
            return []
        found = []
        for end, way in ((square, square - other), (other, other - square)):
            for turn in self._directions:
                if abs(turn) != abs(way):
                    found += [Link(end, turn, way), Link(end + way, way, turn)]
        return [link for link in found if self.has(link)]

    def first_links(self) -> list[Link]:
        """The first link of every ray, in reading order of the domino ends that point at their heads."""
        (h, v, _), stride, found = self.laid, self.lattice.stride, []
        ends = {1: h << 1, -1: h, stride: v << stride, -stride: v}  # Where dominoes point each way.
        for across, along in product(self._directions, repeat=2):
            if abs(across) != abs(along):
                heads = ends[along] & (ends[across] << across if across > 0 else ends[across] >> -across)
                found += [Link(head.bit_length() - 1, across, along) for head in bits(heads)]
        firsts = (link for link in found if not self.has(link.previous))
        return sorted(firsts, key=lambda link: link.head - link.across)

    def first_link(self, link: Link) -> Link:
        """The link's ray, traced back as far as it is laid."""
        while self.has(link.previous):
            link = link.previous
        return link

    def links_from(self, link: Link) -> Iterator[Link]:
        """A ray's links from this one on, as far as it is laid."""
        while self.has(link):
            yield link
            link = link.next

    def ray(self, first: Link) -> list[Options]:
        """The dominoes of a ray, in order."""
        links = [first.previous, *self.links_from(first)]
        return [self.domino(link.head, link.head - link.along) for link in links]

    def point_ahead(self, link: Link) -> int:
        """The bit of the point at which a link forces the next domino, or 0 where the ray leaves the board."""
        behind = link.head - link.across
        corner = min(link.head, behind, link.head + link.along, behind + link.along)
        return self.lattice.points & 1 << corner if corner >= 0 else 0

    def source(self, first: Link) -> Source | None:
        """The feature at the start of a ray, if enough is laid to tell which it is."""
        crook, beside = first.crook, first.crook - first.across
        mate = self.mate(crook)
        if mate == beside:
            behind = self.domino(crook + first.along, beside + first.along)
            return Source("bidimer", union(self.domino(crook, beside), behind))
        if mate != crook:
            return None
        stride = self.lattice.stride
        if all(self._inside(crook + down + over) for down in (-stride, 0, stride) for over in (-1, 0, 1)):
            return Source("vortex", (0, 0, 1 << crook))
        if self.mate(beside) == beside:
            return Source("vee", (0, 0, 1 << crook | 1 << beside))
        if self.mate(beside) is not None or not self._inside(beside):
            return Source("loner", (0, 0, 1 << crook))
        return None  # A second monomino may yet turn this loner into a vee.

    def rays_of(self, source: Source) -> list[Link]:
        """The first link of each ray that has begun to leave a feature."""
        found, squares = [], self.lattice.covered(source.tiles)
        while squares:
            crook = squares.bit_length() - 1
            squares ^= 1 << crook
            for across in self._directions:
                for along in self._directions:
                    link = Link(crook + across + along, across, along)
                    if abs(across) != abs(along) and self.has(link) and self.source(link) == source:
                        found.append(link)
        return sorted(found)

    def crossing(self, point: int) -> Options:
        """The dominoes of two rays that run into each other at a point, if that is what happens there."""
        corner, stride = point.bit_length() - 1, self.lattice.stride
        near = {link for at in (0, 1, stride, stride + 1) for link in self.links_at(corner + at)}
        for stopped in sorted(near):
            if self.point_ahead(stopped) == point:
                first = self.first_link(stopped)
                for other in sorted({self.first_link(link) for link in near} - {first}):
                    if not set(self.ray(first)) & set(self.ray(other)):
                        return union(*self.ray(first), *self.ray(other))
        return NOTHING
