import pytest
from hypothesis import given
from hypothesis import strategies as st
from map.grid_oracle import around, filled, footprints, rects, squares_of

from rangeband.map.arcs import ARCS, arcs_to, wedge
from rangeband.map.footprints import Footprint
from rangeband.map.squares import Rect

CHART = """
    +FFFFFF+
    P+FFFF+S
    PP+FF+SS
    PPP##SSS
    PPP##SSS
    PPP##SSS
    PPP##SSS
    PP+AA+SS
    P+AAAA+S
"""


def test_lines_from_the_corners_divide_the_map():
    ship = Footprint(3, 3, 2, "north")

    def mark(x, y):
        arcs = arcs_to(ship, Rect(x, y, 1, 1))
        return {1: arcs[0][0].upper(), 2: "+", 4: "#"}[len(arcs)]

    assert ["".join(mark(x, y) for x in range(8)) for y in range(9)] == CHART.split()


@pytest.mark.parametrize(
    ("facing", "arcs"),
    [
        ("north", ("fore", "starboard")),
        ("east", ("fore", "port")),
        ("south", ("aft", "port")),
        ("west", ("aft", "starboard")),
    ],
)
def test_a_square_on_a_line_is_in_both_arcs(facing, arcs):
    assert arcs_to(Footprint(0, 0, 0, facing), Rect(5, -5, 1, 1)) == arcs


def test_a_long_target_alongside_is_in_three_arcs():
    assert arcs_to(Footprint(0, 0, 0, "east"), Rect(-4, 1, 8, 4)) == ("fore", "aft", "starboard")


@given(footprints(), rects)
def test_a_target_is_in_an_arc_if_any_of_its_squares_is(origin, target):
    held = {arc for square in squares_of(target) for arc in arcs_to(origin, Rect(*square, 1, 1))}
    assert arcs_to(origin, target) == tuple(arc for arc in ARCS if arc in held)


@given(footprints(), st.sampled_from(ARCS), st.integers(1, 8))
def test_a_wedge_holds_exactly_the_squares_of_its_arc(origin, arc, radius):
    near = around(origin.rect, radius) - squares_of(origin.rect)
    assert filled(wedge(origin, arc, radius)) == {s for s in near if arc in arcs_to(origin, Rect(*s, 1, 1))}


def test_a_wedge_does_not_grow_with_its_radius():
    assert len(wedge(Footprint(0, 0, 5, "west"), "port", 100_000).runs) <= 4
