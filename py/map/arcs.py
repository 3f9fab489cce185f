"""The four arcs, divided by lines at 45 degrees from a footprint's corners."""

from functools import cache
from typing import Literal

from .footprints import Footprint
from .outlines import Outline, turned_runs
from .squares import FACINGS, Facing, Rect, offsets

Arc = Literal["fore", "aft", "port", "starboard"]

ARCS: tuple[Arc, ...] = ("fore", "aft", "port", "starboard")
_QUARTERS_FROM_FORE: dict[Arc, int] = {"fore": 0, "starboard": 1, "aft": 2, "port": 3}


def _side(facing: Facing, arc: Arc) -> int:
    """The way an arc opens, in quarters clockwise from north."""
    return (FACINGS.index(facing) + _QUARTERS_FROM_FORE[arc]) % 4


def arcs_to(origin: Footprint, target: Rect) -> tuple[Arc, ...]:
    """The arcs that hold any square of `target`, in the order of `ARCS`.

    A square on a dividing line is in both arcs, and a target that overlaps is in all four.
    """
    return _arcs_opening(ways_to(origin.rect, target), origin.facing)


def ways_to(rect: Rect, target: Rect) -> int:
    """The ways in which an arc has to open to hold `target`, as bits clockwise from north."""
    dx, dy = offsets(rect, target)
    if dx == dy == 0:
        return 0b1111
    # An arc widens a square for each square outward, so the target's furthest row decides.
    across, along = dx or 1, dy or 1
    return (
        (rect.y - target.y >= across)
        | (target.x + target.w - rect.x - rect.w >= along) << 1
        | (target.y + target.h - rect.y - rect.h >= across) << 2
        | (rect.x - target.x >= along) << 3
    )


@cache
def ways_of(arcs: tuple[Arc, ...], facing: Facing) -> int:
    """The ways in which these arcs open, as `ways_to` has them."""
    return sum({1 << _side(facing, arc) for arc in arcs})


@cache
def _arcs_opening(ways: int, facing: Facing) -> tuple[Arc, ...]:
    return tuple(arc for arc in ARCS if ways & ways_of((arc,), facing))


def wedge(origin: Footprint, arc: Arc, radius: int) -> Outline:
    """The outline of an arc's squares, cut off straight `radius` rows out (one at least)."""
    rect, side, rows = origin.rect, _side(origin.facing, arc), max(radius, 1)
    start, base = (
        ((rect.x - 1, rect.y), rect.w),
        ((rect.right, rect.y - 1), rect.h),
        ((rect.right + 1, rect.bottom), rect.w),
        ((rect.x, rect.bottom + 1), rect.h),
    )[side]
    opening_north = (
        (0, -1, -1, 0, rows - 1),
        (0, -1, base + 2 * rows, 0, 1),
        (0, 1, -1, 0, rows - 1),
        (0, 1, -base - 2, 0, 1),
    )
    return Outline(start, turned_runs(opening_north, side))
