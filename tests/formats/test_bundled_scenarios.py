"""The scenarios that come with Rangeband."""

import pytest

from rangeband.engine.bands import BSM
from rangeband.engine.ruleset import rules_of
from rangeband.formats.files import read_file
from support.random_battles import SCENARIOS, scenario_path


def battle_of(name):
    return read_file(scenario_path(name)).journal.battle


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_reads_with_no_warning_and_its_hints_name_commands(name):
    loaded = read_file(scenario_path(name))
    battle = loaded.journal.battle
    assert loaded.warnings == ()
    assert battle.summary
    assert {hint.do for hint in battle.hints} <= {kind.tag for kind in rules_of(battle).kinds}


def test_in_the_tutorial_one_move_brings_the_drone_into_close_range():
    battle = battle_of("first-flight")
    cadet, drone = battle.ships.values()
    figures = rules_of(battle).inspect(battle, cadet)
    assert (
        figures["bands"]["close"]
        < battle.distance(cadet, drone)
        <= figures["move"] + figures["bands"]["close"]
    )


def test_the_convoy_has_silhouettes_3_to_6():
    assert {ship.silhouette for ship in battle_of("convoy").ships.values()} == {3, 4, 5, 6}


def test_the_ground_battle_has_all_four_speed_multipliers():
    assert {BSM[ship.model.type] for ship in battle_of("ground-assault").ships.values()} == {100, 50, 25, 20}
