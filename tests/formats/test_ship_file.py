"""Ship files, the library among them."""

import pytest

from rangeband.engine.errors import BadDataError
from rangeband.formats.bundled import folder
from rangeband.formats.files import read_data, read_file
from support.duel import TALON, duel_journal

MODEL = TALON["model"]


def ship_file(models):
    return {"format": "rangeband-ships", "version": 1, "ruleset": "narrative", "models": models}


@pytest.mark.parametrize("data", [ship_file({"strike-fighter": MODEL}), ship_file([MODEL]), [MODEL], MODEL])
def test_a_ship_file_a_list_and_a_bare_model_read_alike(data):
    loaded = read_data(data, "ships.json")
    assert (loaded.kind, loaded.journal, loaded.warnings) == ("ships", None, ())
    assert loaded.models == {"strike-fighter": duel_journal().battle.ships["talon"].model}


def test_models_of_one_name_are_all_kept():
    assert list(read_data([MODEL, MODEL], "ships.json").models) == ["strike-fighter", "strike-fighter-2"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (ship_file({"big": {**MODEL, "silhouette": 11}}), r"models\.big\.silhouette"),
        ([MODEL, 3], r"\[1\]: expected an object"),
        ([MODEL] * 1001, "1,000"),
        ([], "no model"),
        ({"hello": 1}, '"format" is missing'),
        ("text", "expected a scenario"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_ship_file_is_refused_with_the_place(data, words):
    with pytest.raises(BadDataError, match=words):
        read_data(data, "ships.json")


@pytest.mark.parametrize("path", sorted(folder("library").glob("*.json")), ids=lambda path: path.stem)
def test_the_library_reads_with_no_warning(path):
    loaded = read_file(path)
    assert (loaded.ruleset, loaded.warnings) == (path.stem.removesuffix("-crew"), ())
    assert all(model.name and model.art and model.description for model in loaded.models.values())
