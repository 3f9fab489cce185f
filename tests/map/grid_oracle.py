"""Slow, plain geometry over single squares, and strategies for small shapes."""

from hypothesis import strategies as st

from rangeband.map.footprints import Footprint
from rangeband.map.squares import FACINGS, Rect

coordinates = st.integers(-8, 8)
diagonal_rules = st.sampled_from(["alternating", "equal"])
facings = st.sampled_from(FACINGS)
rects = st.builds(Rect, coordinates, coordinates, st.integers(1, 6), st.integers(1, 6))
rect_lists = st.lists(rects, max_size=8)


def footprints(steps=None):
    return st.builds(
        Footprint, coordinates, coordinates, st.integers(0, 3) if steps is None else steps, facings
    )


moves = st.integers(0, 3).flatmap(lambda step: st.lists(footprints(st.just(step)), min_size=1, max_size=4))


def squares_of(*shapes):
    return {(r.x + i, r.y + j) for r in shapes for i in range(r.w) for j in range(r.h)}


def around(rect, margin):
    return squares_of(Rect(rect.x - margin, rect.y - margin, rect.w + 2 * margin, rect.h + 2 * margin))


def walked(a, b, diagonals):
    """The cost of walking between two squares, a step at a time."""
    (x, y), cost, slants = a, 0, 0
    while (x, y) != b:
        dx, dy = (b[0] > x) - (b[0] < x), (b[1] > y) - (b[1] < y)
        slants += bool(dx and dy)
        cost += 2 if dx and dy and diagonals == "alternating" and slants % 2 == 0 else 1
        x, y = x + dx, y + dy
    return cost


def filled(*outlines):
    """The squares inside outlines by the even-odd rule. Each must close, along grid lines."""
    crossings = {}
    for outline in outlines:
        assert sum((dx1 + dx2) * n for dx1, _, dx2, _, n in outline.runs) == 0
        assert sum((dy1 + dy2) * n for _, dy1, _, dy2, n in outline.runs) == 0
        corners = list(outline.corners())
        for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True):
            assert (x1 == x2) != (y1 == y2)
            for y in range(min(y1, y2), max(y1, y2)):
                crossings.setdefault(y, []).append(x1)
    inside = set()
    for y, xs in crossings.items():
        xs.sort()
        inside |= {(x, y) for left, right in zip(xs[::2], xs[1::2], strict=True) for x in range(left, right)}
    return inside
