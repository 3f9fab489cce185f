"""Ship files: models without a battle. A bare model, or a list of models, is read as one too."""

from ..engine import limits
from ..engine.data.reader import Reader, inside, shown
from ..engine.data.records import Json, record
from ..engine.errors import BadDataError
from ..engine.ruleset import ruleset
from .header import DEFAULT_RULESET, SHIPS, key_for, read_version, ruleset_name, value_of, without
from .ids import IdMaker
from .loaded import Loaded


@record
class _ShipFile:
    ruleset: str = DEFAULT_RULESET
    models: Json


def read_ships(data: dict[str, Json]) -> Loaded:
    reader = Reader(internal=False)
    read_version(data, SHIPS, reader.warnings)
    written = reader.read(_ShipFile, without(data)).models
    return _read(written, "models", ruleset_name(data), reader)


def read_bare_models(data: Json) -> Loaded:
    """One model, or a list of them, as a scenario would hold it."""
    if isinstance(data, list):
        return _read(data, "", DEFAULT_RULESET, Reader(internal=False))
    reader, name = Reader(internal=False), ruleset_name(data)
    model_data = {key: value for key, value in data.items() if key != key_for(data, "ruleset")}
    model = reader.read(ruleset(name).model_type, model_data)
    model_id = IdMaker(set()).id_for(model.name, "model")
    return Loaded("ships", None, tuple(reader.warnings), name, {model_id: model})


def _read(written: Json, place: str, name: str, reader: Reader) -> Loaded:
    model_type = ruleset(name).model_type
    if not isinstance(written, (list, dict)):
        raise BadDataError(f"expected an object of models by id, found {shown(written)}", place)
    if not written:
        raise BadDataError("there is no model in it", place)
    if len(written) > limits.SHIPS:
        raise BadDataError(f"{len(written):,} models are more than the limit of {limits.SHIPS:,}", place)
    if isinstance(written, dict):
        models = {
            reader.read(str, key, place): reader.read(model_type, model, inside(place, key))
            for key, model in written.items()
        }
    else:
        maker = IdMaker(set())
        models = {
            maker.id_for(value_of(model, "name"), "model"): reader.read(model_type, model, f"{place}[{i}]")
            for i, model in enumerate(written)
        }
    return Loaded("ships", None, tuple(reader.warnings), name, models)
