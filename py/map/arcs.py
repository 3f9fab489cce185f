"""The four arcs, divided by lines at 45 degrees from a footprint's corners."""

from typing import Literal

from .footprints import Footprint
from .outlines import Outline, turned_runs
from .squares import FACINGS, Rect, offsets

Arc = Literal["fore", "aft", "port", "starboard"]

ARCS: tuple[Arc, ...] = ("fore", "aft", "port", "starboard")
_QUARTERS_FROM_FORE: dict[Arc, int] = {"fore": 0, "starboard": 1, "aft": 2, "port": 3}


def _side(origin: Footprint, arc: Arc) -> int:
    """The way an arc opens, in quarters clockwise from north."""
    return (FACINGS.index(origin.facing) + _QUARTERS_FROM_FORE[arc]) % 4


def arcs_to(origin: Footprint, target: Rect) -> tuple[Arc, ...]:
    """The arcs that hold any square of `target`, in the order of `ARCS`.

    A square on a dividing line is in both arcs, and a target that overlaps is in all four.
    """
    rect = origin.rect
    dx, dy = offsets(rect, target)
    if dx == dy == 0:
        return ARCS
    # An arc widens a square for each square outward, so the target's furthest row decides.
    holds = (
        rect.y - target.y >= max(dx, 1),
        target.right - rect.right >= max(dy, 1),
        target.bottom - rect.bottom >= max(dx, 1),
        rect.x - target.x >= max(dy, 1),
    )
    return tuple(arc for arc in ARCS if holds[_side(origin, arc)])


def wedge(origin: Footprint, arc: Arc, radius: int) -> Outline:
    """The outline of an arc's squares, cut off straight `radius` rows out (one at least)."""
    rect, side, rows = origin.rect, _side(origin, arc), max(radius, 1)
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
