"""A short way round obstacles, by their corners."""

from collections.abc import Sequence
from heapq import heappop, heappush

from .footprints import Footprint
from .paths import first_contact
from .squares import Diagonals, Rect, Square, count

MOST_CORNERS = 80
"""The search gives up after trying this many, so that its time doesn't follow the map."""


def detour(
    start: Footprint, goal: Square, obstacles: Sequence[Rect], bounds: Rect, diagonals: Diagonals
) -> tuple[Square, ...] | None:
    """The waypoints from `start` to `goal`, the goal last, all in the start's facing. None if none is found.

    A corner is tried only once its obstacle has been in the way, so open ground costs one test.
    """
    w, h = start.rect.w, start.rect.h

    def far(one: Square, other: Square) -> int:
        return count(one[0] - other[0], one[1] - other[1], diagonals)

    def blocker(one: Square, other: Square) -> Rect | None:
        contact = first_contact((start.moved_to(one), start.moved_to(other)), obstacles)
        return next(filter(contact.at.rect.overlaps, obstacles)) if contact else None

    def corners(rect: Rect) -> list[Square]:
        around = [(x, y) for x in (rect.x - w, rect.right) for y in (rect.y - h, rect.bottom)]
        return [corner for corner in around if Rect(*corner, w, h).within(bounds)]

    origin = (start.x, start.y)
    # Each entry is a leg to try: its best total, the squares flown before it, the way so far, and its end.
    legs: list[tuple[int, int, tuple[Square, ...], Square]] = [(far(origin, goal), 0, (origin,), goal)]
    reached, queued = {origin}, {(origin, goal)}
    for _ in range(MOST_CORNERS * 4):
        if not legs or len(reached) > MOST_CORNERS:
            break
        _, flown, way, end = heappop(legs)
        if end in reached:
            continue
        if rect := blocker(way[-1], end):
            ends = corners(rect)
            if inside := next((one for one in obstacles if Rect(*end, w, h).overlaps(one)), None):
                ends += corners(inside)
        elif end == goal:
            return (*way[1:], goal)
        else:
            reached.add(end)
            flown, way, ends = flown + far(way[-1], end), (*way, end), [goal]
        for corner in ends:
            if corner not in reached and (way[-1], corner) not in queued:
                queued.add((way[-1], corner))
                heappush(legs, (flown + far(way[-1], corner) + far(corner, goal), flown, way, corner))
    return (goal,) if origin == goal else None
