"""Ways round obstacles."""

import random

from rangeband.map.detours import detour
from rangeband.map.footprints import Footprint
from rangeband.map.paths import flown, positions
from rangeband.map.squares import Rect

MAP = Rect(0, 0, 40, 40)


def way(start, goal, *walls, step=0):
    begin = Footprint(*start, step, "east")
    found = detour(begin, goal, walls, MAP, "equal")
    return found and (begin, *map(begin.moved_to, found))


def test_open_ground_is_crossed_in_a_straight_line():
    assert [(stop.x, stop.y) for stop in way((2, 2), (30, 9))] == [(2, 2), (30, 9)]


def test_it_goes_round_the_nearer_end_of_a_wall():
    stops = way((5, 10), (15, 10), Rect(10, 8, 1, 30))
    assert min(stop.y for stop in stops) == 7
    # With equal diagonals, three rows up and down cost nothing beside ten columns.
    assert flown(stops, "equal") == 10


def test_it_finds_the_way_out_of_a_yard_that_opens_away_from_the_goal():
    yard = Rect(10, 10, 10, 1), Rect(19, 10, 1, 10), Rect(10, 19, 10, 1)
    stops = way((17, 15), (30, 15), *yard)
    assert min(stop.x for stop in stops) == 9
    assert (stops[-1].x, stops[-1].y) == (30, 15)


def test_there_is_no_way_through_a_wall_from_edge_to_edge():
    assert way((5, 10), (15, 10), Rect(10, 0, 1, 40)) is None


def test_a_way_never_touches_an_obstacle_or_leaves_the_map():
    rng, found = random.Random(1), 0
    for _ in range(150):
        walls = [Rect(*(rng.randint(*span) for span in ((6, 26), (0, 34), (1, 5), (1, 9)))) for _ in range(8)]
        stops = way((0, rng.randint(0, 36)), (35, rng.randint(0, 36)), *walls, step=rng.randint(0, 2))
        found += bool(stops)
        for place in positions(stops or ()):
            assert place.rect.within(MAP)
            assert not any(map(place.rect.overlaps, walls))
    assert found > 135
