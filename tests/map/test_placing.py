from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st
from map.grid_oracle import footprints, rect_lists, rects, squares_of

from rangeband.map.footprints import Footprint
from rangeband.map.placing import first_overlap, nearest_free
from rangeband.map.squares import Rect


@settings(max_examples=400)
@given(footprints(), st.lists(rects, min_size=3, max_size=20), st.integers(3, 18), st.integers(3, 18))
def test_the_nearest_free_place_is_nearest_and_ties_go_north_then_west(wanted, occupied, w, h):
    bounds = Rect(-6, -6, w, h)
    places = [wanted.moved_to(square) for square in squares_of(bounds)]
    free = [p for p in places if p.rect.within(bounds) and not any(map(p.rect.overlaps, occupied))]
    nearest = min(free, key=lambda p: ((p.x - wanted.x) ** 2 + (p.y - wanted.y) ** 2, p.y, p.x), default=None)
    assert nearest_free(wanted, occupied, bounds) == nearest


def test_a_ship_bigger_than_the_map_has_no_place():
    assert nearest_free(Footprint(0, 0, 5, "east"), [], Rect(0, 0, 31, 100)) is None


def test_the_last_free_square_of_the_largest_map_is_found():
    ship, bounds = Footprint(0, 0, 0, "east"), Rect(0, 0, 4000, 4000)
    occupied = [Rect(0, 0, 4000, 3999), Rect(0, 3999, 3999, 1)]
    assert nearest_free(ship, occupied, bounds) == ship.moved_to((3999, 3999))
    assert nearest_free(ship, [bounds], bounds) is None


@settings(max_examples=400)
@given(rect_lists)
def test_an_overlap_is_found_if_there_is_one(shapes):
    pairs = [(i, j) for i, j in combinations(range(len(shapes)), 2) if shapes[i].overlaps(shapes[j])]
    assert first_overlap(shapes) in (pairs or [None])


def test_ships_that_only_touch_do_not_overlap():
    fleet = [Rect(2 * column, row, 2, 1) for column in range(25) for row in range(40)]
    assert first_overlap(fleet) is None
    assert first_overlap([*fleet, Rect(1, 7, 1, 1)]) == (7, 1000)
