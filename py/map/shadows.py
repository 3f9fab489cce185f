"""What walls cut out of a ship's reach. For drawing only: `first_contact` judges a move."""

from collections.abc import Iterable, Sequence
from math import hypot

from .footprints import Footprint
from .squares import Point, Rect, distance


def shadows(origin: Footprint, walls: Sequence[Rect], radius: int) -> tuple[tuple[Point, ...], ...]:
    """A convex polygon for each wall within `radius`: the wall and all that it shuts off.

    Each runs on past `radius`, and all wind the same way. A wall under the ship casts none.
    """
    rect = origin.rect
    far = 3 * (radius + origin.length)
    return tuple(_shadow(rect, wall, far) for wall in walls if 0 < distance(rect, wall, "equal") <= radius)


def _shadow(ship: Rect, wall: Rect, far: int) -> tuple[Point, ...]:
    cx, cy = ship.centre
    # The ship's centre has to clear the wall by this much, which widens the shadow.
    pad_x, pad_y = (ship.w - 1) / 2, (ship.h - 1) / 2
    west, east = wall.x - pad_x - cx, wall.right + pad_x - cx
    north, south = wall.y - pad_y - cy, wall.bottom + pad_y - cy
    rays: list[tuple[float, float, float, float]] = [
        (x, y, dx, dy)
        for x, dx in ((wall.x, west), (wall.right, east))
        for y, dy in ((wall.y, north), (wall.bottom, south))
    ]
    # A ray through the nearest point keeps the far edge far when a long wall fills the view.
    nearest = min(max(cx, wall.x), wall.right), min(max(cy, wall.y), wall.bottom)
    rays.append((*nearest, min(max(0, west), east), min(max(0, north), south)))
    points: list[Point] = []
    for x, y, dx, dy in rays:
        stretch = far / hypot(dx, dy)
        points += ((x, y), (x + dx * stretch, y + dy * stretch))
    points.sort()
    return (*_half_hull(points), *_half_hull(reversed(points)))


def _half_hull(points: Iterable[Point]) -> list[Point]:
    """One side of the convex hull of sorted points, without its last point."""
    hull: list[Point] = []
    for x, y in points:
        while len(hull) > 1:
            (x1, y1), (x2, y2) = hull[-2:]
            if (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1):
                break
            hull.pop()
        hull.append((x, y))
    return hull[:-1]
