from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from map.grid_oracle import diagonal_rules, footprints, moves, rect_lists, rects, squares_of

from rangeband.map.footprints import Footprint
from rangeband.map.paths import Contact, clamp_to_reach, coast, first_contact, flown, line_crosses, positions
from rangeband.map.squares import HEADINGS, Rect


def fighter(x, y, facing="east"):
    return Footprint(x, y, 0, facing)


def touches(ship, shapes):
    return any(ship.rect.overlaps(shape) for shape in shapes)


def test_the_diagonal_count_runs_on_through_waypoints():
    stops = [fighter(0, 0), fighter(3, 3), fighter(4, 2)]
    assert flown(stops, "alternating") == 6
    assert flown(stops, "equal") == 4


@pytest.mark.parametrize("step", range(6))
def test_a_turn_on_the_spot_flies_no_distance(step):
    ship = Footprint(20, 20, step, "east")
    assert flown([ship, ship.turned_to("north")], "alternating") == 0


def test_the_centre_flies_and_its_offsets_round_down():
    start = Footprint(10, 10, 1, "east")
    assert flown([start, Footprint(15, 10, 1, "north")], "alternating") == 4
    assert flown([start, Footprint(5, 10, 1, "north")], "alternating") == 5


def test_a_leg_is_flown_in_its_first_facing_and_ends_in_its_last():
    steps = positions([Footprint(0, 0, 2, "east"), Footprint(4, -1, 2, "south")])
    assert [ship.rect for ship in steps] == [Rect(1, 0, 4, 2), Rect(2, 0, 4, 2), Rect(4, -1, 2, 4)]


@given(st.integers(-30, 30), st.integers(-30, 30))
def test_a_leg_takes_single_steps_along_the_straight_line(dx, dy):
    steps = list(positions([fighter(0, 0), fighter(dx, dy)]))
    assert len(steps) == max(abs(dx), abs(dy))
    for number, ship in enumerate(steps, 1):
        assert abs(ship.x - Fraction(dx * number, len(steps))) <= 0.5
        assert abs(ship.y - Fraction(dy * number, len(steps))) <= 0.5
    assert [fighter(-s.x, -s.y) for s in steps] == list(positions([fighter(0, 0), fighter(-dx, -dy)]))


@settings(max_examples=500)
@given(moves, rect_lists)
def test_first_contact_is_the_first_step_that_touches(stops, shapes):
    contacts = (
        Contact(before, at, leg)
        for leg, ends in enumerate(pairwise(stops))
        for before, at in pairwise([ends[0], *positions(ends)])
        if touches(at, shapes)
    )
    assert first_contact(stops, shapes) == next(contacts, None)


def test_the_start_itself_touches_nothing():
    rocks = [Rect(0, 0, 3, 1)]
    assert first_contact([fighter(0, 0), fighter(0, 0)], rocks) is None
    assert first_contact([fighter(0, 0), fighter(-5, 0)], rocks) is None
    assert first_contact([fighter(0, 0), fighter(5, 0)], rocks) == Contact(fighter(0, 0), fighter(1, 0), 0)


def test_a_turn_on_the_spot_can_swing_into_a_wall():
    ship = Footprint(0, 1, 2, "east")
    swung = ship.turned_to("north")
    assert first_contact([ship, swung], [Rect(0, 0, 9, 1)]) == Contact(ship, swung, 0)


def test_a_long_leg_is_not_walked():
    far = 10**12
    contact = first_contact([fighter(0, 0), fighter(2 * far, 2 * far)], [Rect(far, far, 1, 1)])
    assert contact.before == fighter(far - 1, far - 1)


@settings(max_examples=300)
@given(moves.filter(lambda stops: len(stops) > 1), st.integers(0, 30), diagonal_rules)
def test_a_move_is_clamped_to_the_furthest_step_it_can_afford(stops, budget, diagonals):
    *earlier, last = stops
    unmoved = earlier[-1].turned_to(last.facing)
    affordable = [s for s in positions([unmoved, last]) if flown([*earlier, s], diagonals) <= budget]
    assert clamp_to_reach(stops, budget, diagonals) == [unmoved, *affordable][-1]


def test_nine_squares_of_reach_are_six_diagonals():
    assert clamp_to_reach([fighter(0, 0), fighter(50, 50, "south")], 9, "alternating") == fighter(
        6, 6, "south"
    )


@pytest.mark.parametrize(
    ("walls", "ships", "width", "x"),
    [
        pytest.param([], [], 50, 9, id="the whole way"),
        pytest.param([], [], 6, 5, id="short of the edge"),
        pytest.param([Rect(4, 0, 1, 1)], [], 50, 3, id="short of a wall"),
        pytest.param([], [Rect(4, 0, 1, 1)], 50, 9, id="through a ship"),
        pytest.param([], [Rect(7, 0, 1, 1), Rect(8, 0, 4, 2)], 50, 6, id="not onto a ship"),
    ],
)
def test_a_ship_coasts_straight_ahead(walls, ships, width, x):
    assert coast(fighter(0, 0), 9, Rect(0, 0, width, 5), walls, ships) == fighter(x, 0)


@settings(max_examples=300)
@given(footprints(), st.integers(0, 20), st.lists(rects, max_size=2), rect_lists)
def test_coasting_ends_on_the_last_free_step_before_a_wall_or_edge(start, squares, walls, ships):
    bounds, (dx, dy), expected = Rect(-8, -8, 24, 24), HEADINGS[start.facing], start
    for n in range(1, squares + 1):
        ship = start.moved_to((start.x + dx * n, start.y + dy * n))
        if touches(ship, walls) or not ship.rect.within(bounds):
            break
        if not touches(ship, ships):
            expected = ship
    assert coast(start, squares, bounds, walls, ships) == expected


def test_a_shot_that_grazes_a_corner_or_an_edge_is_clear():
    assert not line_crosses(Rect(0, 0, 1, 1), Rect(4, 4, 1, 1), [Rect(2, 1, 1, 1)])
    assert not line_crosses(Rect(0, 0, 4, 2), Rect(10, 0, 4, 2), [Rect(6, 1, 2, 2)])
    assert line_crosses(Rect(0, 0, 1, 1), Rect(4, 4, 1, 1), [Rect(2, 2, 1, 1)])


def test_a_shot_does_not_slip_along_the_seam_of_a_wall():
    assert line_crosses(Rect(0, 0, 4, 2), Rect(10, 0, 4, 2), [Rect(6, 1, 2, 2), Rect(7, -3, 2, 4)])
    assert line_crosses(Rect(0, 0, 2, 4), Rect(0, 10, 2, 4), [Rect(1, 6, 2, 2), Rect(-3, 7, 4, 2)])


@settings(max_examples=300)
@given(rects, rects, rect_lists)
def test_a_shot_crosses_when_a_point_of_its_line_is_inside(a, b, shapes):
    if a.overlaps(b):
        b = Rect(a.right, b.y, b.w, b.h)
    (x1, y1), (x2, y2) = (map(Fraction, rect.centre) for rect in (a, b))
    cuts = {(n - p) / (q - p) for p, q in ((x1, x2), (y1, y2)) if p != q for n in range(-8, 21)}
    middles = [(s + t) / 2 for s, t in pairwise(sorted({0, 1} | {t for t in cuts if 0 < t < 1}))]
    points = [(x1 + (x2 - x1) * Fraction(t), y1 + (y2 - y1) * Fraction(t)) for t in middles]
    squares = squares_of(*shapes)
    inside = any({(x // 1, y // 1), (-(-x // 1) - 1, -(-y // 1) - 1)} <= squares for x, y in points)
    assert line_crosses(a, b, shapes) == line_crosses(b, a, shapes) == inside
    assert line_crosses(a, b, [Rect(*square, 1, 1) for square in squares]) == inside
