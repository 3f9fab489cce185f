import pytest
from hypothesis import given
from map.grid_oracle import diagonal_rules, rects, squares_of, walked

from rangeband.map.squares import (
    FACINGS,
    HEADINGS,
    Rect,
    count,
    distance,
    facing_toward,
    quarters_between,
    turned,
)


def test_alternating_diagonals_cost_one_two_one_two():
    assert [count(n, -n, "alternating") for n in range(6)] == [0, 1, 3, 4, 6, 7]


def test_equal_diagonals_cost_one():
    assert count(-7, 4, "equal") == 7


@pytest.mark.parametrize("neighbour", [Rect(4, 0, 1, 1), Rect(4, 2, 2, 1), Rect(-1, -1, 1, 1)])
def test_neighbours_are_one_apart(neighbour):
    assert distance(Rect(0, 0, 4, 2), neighbour, "alternating") == 1


@given(rects, rects, diagonal_rules)
def test_distance_is_between_the_nearest_squares(a, b, diagonals):
    assert distance(a, b, diagonals) == min(
        walked(p, q, diagonals) for p in squares_of(a) for q in squares_of(b)
    )


@given(rects, rects)
def test_rectangles_behave_as_their_squares(a, b):
    assert a.overlaps(b) == bool(squares_of(a) & squares_of(b))
    assert a.within(b) == (squares_of(a) <= squares_of(b))
    assert {square for square in squares_of(b) if a.contains(square)} == squares_of(a) & squares_of(b)


def test_turns_are_clockwise():
    assert [turned("north", n) for n in range(-1, 5)] == ["west", "north", "east", "south", "west", "north"]


def test_a_turn_is_counted_the_short_way():
    assert [quarters_between("north", facing) for facing in FACINGS] == [0, 1, 2, 1]


def test_y_grows_southward():
    assert HEADINGS["south"] == (0, 1)
    assert [facing_toward(*HEADINGS[facing], "north") for facing in FACINGS] == list(FACINGS)


@pytest.mark.parametrize(
    ("dx", "dy", "fallback", "facing"),
    [(0, 0, "west", "west"), (2, -2.5, "west", "north"), (3, 3, "south", "south"), (3, 3, "north", "east")],
)
def test_a_facing_follows_the_direction_and_is_kept_in_doubt(dx, dy, fallback, facing):
    assert facing_toward(dx, dy, fallback) == facing
