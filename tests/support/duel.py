"""A small scenario that uses every part of the format, for tests of files and the command line."""

import copy

from rangeband.formats.files import read_data

TALON = {
    "id": "talon",
    "name": "Talon 1",
    "side": "blue",
    "at": [10, 10],
    "facing": "east",
    "speed": 3,
    "model": {
        "name": "Strike fighter",
        "type": "starship",
        "silhouette": 3,
        "max_speed": 5,
        "handling": 1,
        "armor": 3,
        "hull": 10,
        "strain": 10,
        "defense": {"fore": 1, "aft": 1},
        "sensor_range": "short",
        "weapons": [
            {
                "name": "Twin lasers",
                "damage": 6,
                "critical": 3,
                "range": "close",
                "arcs": ["fore"],
                "qualities": {"linked": 1},
            }
        ],
    },
    "crew": [
        {
            "id": "ryn",
            "name": "Ryn",
            "stations": ["pilot", "gunner"],
            "characteristics": {"agility": 3},
            "skills": {"piloting": 2, "gunnery": 2},
        }
    ],
}
BARGE = {
    "id": "barge",
    "side": "red",
    "at": [20, 10],
    "facing": "north",
    "speed": 1,
    "model": "jackal-corvette",
}
DUEL = {
    "format": "rangeband-scenario",
    "version": 1,
    "title": "Duel",
    "ruleset": "narrative",
    "map": {"width": 80, "height": 60, "scale": "planetary"},
    "options": {"diagonals": "alternating"},
    "sides": [{"id": "blue", "name": "Escort", "players": True}, {"id": "red", "name": "Raiders"}],
    "ships": [TALON, BARGE],
}
REMOVED = ...  # It prints the same in every process, as a test's id must.


def changed(data, path, value):
    """A copy with a value put at a path of keys and indexes, or `REMOVED` from it."""
    data = parent = copy.deepcopy(data)
    for key in path[:-1]:
        parent = parent[key]
    if value is REMOVED:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return data


def duel_journal(seed=0):
    return read_data(DUEL, "duel.json", seed=seed).journal
