"""Finding room for a footprint, and finding footprints that have none."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from .footprints import Footprint
from .squares import Rect


def nearest_free(wanted: Footprint, occupied: Sequence[Rect], bounds: Rect) -> Footprint | None:
    """The nearest place inside `bounds` that overlaps nothing, or None if there is no room.

    Nearness is by straight line. Ties go north, then west. The facing is kept.
    """
    start = wanted.slid_inside(bounds)
    rect = start.rect
    if not rect.within(bounds):
        return None
    if not any(map(rect.overlaps, occupied)):
        return start
    # The north-west square must not lie strictly inside any of these blocks.
    blocks = sorted((o.x - rect.w, o.right, o.y - rect.h, o.bottom) for o in occupied)
    # The best row is the wanted one, or one that lies against an obstacle.
    rows = {start.y, *(y for block in blocks for y in block[2:])}
    best: tuple[int, int, int] | None = None
    for rise, y in sorted(((y - wanted.y) ** 2, y) for y in rows):
        if best and rise > best[0]:
            break
        if not bounds.y <= y <= bounds.bottom - rect.h:
            continue
        spans = [(left, right) for left, right, top, bottom in blocks if top < y < bottom]
        for x in _free_beside(start.x, spans):
            found = (rise + (x - wanted.x) ** 2, y, x)
            if bounds.x <= x <= bounds.right - rect.w and (best is None or found < best):
                best = found
    return wanted.moved_to((best[2], best[1])) if best else None


def _free_beside(x: int, spans: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    """`x` if none of the sorted, open spans holds it, else the nearest free column each way."""
    west = east = None
    for left, right in spans:
        if east is None or left >= east:
            if left >= x:
                break
            west, east = left, right
        elif right > east:
            east = right
    return (x,) if west is None or east is None or east <= x else (west, east)


def first_overlap(rects: Sequence[Rect]) -> tuple[int, int] | None:
    """The indexes, lower first, of the westernmost two rectangles that overlap, if any do."""
    # Sweeping east, the rectangles under the sweep are disjoint until the first overlap,
    # so each new one need only be compared with its neighbours to the north and south.
    edges = [(rect.right, False, index) for index, rect in enumerate(rects)]
    edges += [(rect.x, True, index) for index, rect in enumerate(rects)]
    swept: list[tuple[int, int]] = []
    for _, opens, index in sorted(edges):
        rect = rects[index]
        place = bisect_left(swept, (rect.y, index))
        if not opens:
            del swept[place]
            continue
        for _, other in swept[max(place - 1, 0) : place + 1]:
            if rect.overlaps(rects[other]):
                return min(index, other), max(index, other)
        swept.insert(place, (rect.y, index))
    return None
