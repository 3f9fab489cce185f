"""What reading a file gives."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from ..engine.journal import Journal
from ..engine.ships import Model, Ship

DEFAULT_ORDER = 100


class Loaded(NamedTuple):
    kind: Literal["scenario", "save", "ships"]
    journal: Journal | None
    """The battle of a scenario or a save."""
    warnings: tuple[str, ...]
    ruleset: str
    models: Mapping[str, Model] = MappingProxyType({})
    """The models of a ship file, by id."""
    order: int = DEFAULT_ORDER
    """A scenario's position on the start screen."""
    crews: Mapping[str, Any] = MappingProxyType({})
    """The people of a ship file, by id."""
    ships: Mapping[str, Ship] = MappingProxyType({})
    """The whole ships of a ship file, by id, with their crew and damage."""
