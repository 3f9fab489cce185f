import pytest
from hypothesis import given
from hypothesis import strategies as st
from map.grid_oracle import facings, footprints

from rangeband.map.footprints import MAX_STEP, Footprint, scale_for, size_of
from rangeband.map.squares import Rect, turned

steps = st.integers(0, MAX_STEP)


def test_length_doubles_with_each_step_and_width_is_half():
    assert [size_of(step) for step in range(6)] == [(1, 1), (2, 1), (4, 2), (8, 4), (16, 8), (32, 16)]
    ships = [Footprint(0, 0, step, "north") for step in range(6)]
    assert [ship.length * ship.width for ship in ships] == [1, 2, 8, 32, 128, 512]


@pytest.mark.parametrize("step", [-1, 6])
def test_there_is_no_step_outside_the_table(step):
    with pytest.raises(ValueError, match="0 to 5"):
        size_of(step)


def test_length_lies_along_the_facing():
    assert Footprint(3, 5, 2, "west").rect == Rect(3, 5, 4, 2)
    assert Footprint(3, 5, 2, "south").rect == Rect(3, 5, 2, 4)


@pytest.mark.parametrize(
    ("silhouettes", "mode", "expected"),
    [
        pytest.param([3, 4, 8], "rank", [0, 1, 2], id="rank counts only those present"),
        pytest.param([3, 4, 8], None, [0, 1, 5], id="the default is difference"),
        pytest.param([3, 4, 9], None, [0, 1, 2], id="a span over five defaults to rank"),
        pytest.param([0, 4, 10], "difference", [0, 4, 5], id="differences stop at five"),
        pytest.param(range(7), "rank", [0, 1, 2, 3, 4, 5, 5], id="ranks stop at five"),
        pytest.param([5, 3, 3, 4], "rank", [2, 0, 0, 1], id="order and repeats do not matter"),
    ],
)
def test_silhouettes_become_steps(silhouettes, mode, expected):
    scale = scale_for(iter(silhouettes), mode)
    assert [scale.step(silhouette) for silhouette in silhouettes] == expected


@pytest.mark.parametrize("mode", ["difference", "rank"])
def test_a_smaller_latecomer_takes_one_square(mode):
    assert scale_for([3, 4, 8], mode).step(1) == 0


def test_other_latecomers_keep_the_order_of_sizes():
    assert [scale_for([3, 4, 8], "rank").step(silhouette) for silhouette in (6, 10)] == [2, 3]
    assert [scale_for([3, 4], "difference").step(silhouette) for silhouette in (6, 10)] == [3, 5]


@pytest.mark.parametrize("mode", ["difference", "rank", None])
def test_the_first_ship_on_an_empty_field_takes_one_square(mode):
    assert scale_for([], mode).step(6) == 0


@given(footprints(steps), st.sampled_from([1, -1]))
def test_four_quarter_turns_return_to_the_same_squares(start, way):
    ship = start
    for _ in range(4):
        ship = ship.turned_to(turned(ship.facing, way))
    assert ship == start


def test_a_two_by_one_turns_about_its_north_west_square():
    assert Footprint(5, 7, 1, "east").turned_to("north").rect == Rect(5, 7, 1, 2)
    assert Footprint(5, 7, 1, "south").turned_to("west").rect == Rect(5, 7, 2, 1)


@given(footprints(st.integers(2, MAX_STEP)), facings)
def test_a_larger_ship_turns_about_its_centre(ship, facing):
    assert ship.turned_to(facing).rect.centre == ship.rect.centre


@given(footprints(steps), steps)
def test_rescaling_keeps_the_centre_and_can_be_taken_back(ship, step):
    resized = ship.resized(step)
    assert resized.step == step
    assert resized.rect.centre == pytest.approx(ship.rect.centre, abs=0.5)
    assert resized.resized(ship.step) == ship


def test_a_turn_that_would_overhang_slides_inward():
    bounds = Rect(0, 0, 20, 20)
    assert Footprint(5, 0, 3, "east").turned_to("south").slid_inside(bounds).rect == Rect(7, 0, 4, 8)
    assert Footprint(16, 5, 3, "north").turned_to("east").slid_inside(bounds).rect == Rect(12, 7, 8, 4)


@given(st.tuples(st.floats(-50, 50), st.floats(-50, 50)), steps, facings)
def test_a_footprint_centres_on_the_pointer(point, step, facing):
    assert Footprint.centred_on(point, step, facing).rect.centre == pytest.approx(point, abs=0.500001)
