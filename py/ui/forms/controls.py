"""The input for one value. `data-path` says where the value goes, and `data-as` how the page reads it."""

import json
from collections.abc import Mapping
from typing import Any

from ...engine.battle import Battle
from ...engine.data.shapes import Shape
from ...engine.views import Path
from ..markup import Html, button, h
from .answers import named

_SCALARS = ("int", "bool", "text", "choice")


def present(shape: Shape) -> Shape:
    return shape.items[0] if shape.kind == "optional" else shape


def is_single(shape: Shape) -> bool:
    """Whether one row of a form holds it."""
    shape = present(shape)
    if shape.kind == "list":
        item = shape.items[0]
        return item.kind in ("choice", "int") or item.spec.names in ("side", "ship")
    return shape.kind in (*_SCALARS, "tuple")


def words(key: str) -> str:
    return key.replace("_", " ").capitalize()


def control(battle: Battle, shape: Shape, value: Any, path: Path, label: str) -> Html:
    """A labelled input for a shape that `is_single`."""
    optional, shape = shape.kind == "optional", present(shape)
    common = {"id": "field:" + "/".join(path), "data_path": json.dumps(path), "aria_label": label}
    field = _input(battle, shape, value, path, common | {"data_optional": optional})
    wide = shape.spec.long or shape.kind in ("list", "tuple")
    caption = h("label", label, tip=shape.spec.help, **{"for": common["id"]})
    return h("div.field", caption, field, kind="wide" if wide else shape.kind)


def _input(battle: Battle, shape: Shape, value: Any, path: Path, common: dict[str, Any]) -> Html:
    if shape.kind == "int":
        return _number(shape, value, common)
    if shape.kind == "tuple" and common["data_optional"]:
        return _several(None, value or (), common)
    if shape.kind == "tuple":
        parts = zip(shape.items, value or [None] * len(shape.items), strict=True)
        label = common["aria_label"]
        return h(
            "div.tuple",
            (
                control(battle, part, item, (*path, str(i)), f"{label} {i + 1}")
                for i, (part, item) in enumerate(parts)
            ),
        )
    if shape.kind == "list":
        return _several(_options(battle, shape.items[0]), value or (), common)
    if shape.kind == "bool" and not common["data_optional"]:
        return h("input", type="checkbox", checked=bool(value), data_as="flag", **common)
    if (options := _options(battle, shape)) is not None:
        chosen = str(value).lower() if isinstance(value, bool) else value
        listed = {"": "(default)", **options} if common["data_optional"] else options
        tags = (h("option", name, value=key, selected=key == (chosen or "")) for key, name in listed.items())
        return h("select", tags, **common)
    if shape.spec.long:
        return h("textarea", value, rows=3, **common)
    return h("input", type="text", value=value or "", autocomplete="off", **common)


def _options(battle: Battle, shape: Shape) -> Mapping[str, str] | None:
    if shape.kind == "bool":
        return {"true": "Yes", "false": "No"}
    if shape.kind == "choice":
        return {choice: words(choice) or "(none)" for choice in shape.choices}
    return named(shape.spec.names, battle)


def _number(shape: Shape, value: int | None, common: dict[str, Any]) -> Html:
    label, spec = common["aria_label"], shape.spec
    shown = "" if value is None else value
    return h(
        "div.number",
        button("−", None, data_nudge=-1, tabindex=-1, aria_label=f"Lower {label}"),
        h("input", type="number", value=shown, min=spec.low, max=spec.high, data_as="number", **common),
        button("+", None, data_nudge=1, tabindex=-1, aria_label=f"Raise {label}"),
    )


def _several(options: Mapping[str, str] | None, chosen: tuple[Any, ...], common: dict[str, Any]) -> Html:
    if options is None:
        return h("input", type="text", value=" ".join(map(str, chosen)), data_as="words", **common)
    boxes = (
        h("label", h("input", type="checkbox", value=key, checked=key in chosen), name)
        for key, name in options.items()
    )
    return h("div.ticks", boxes, role="group", data_as="ticks", **common)
