"""Whole forms: one that asks for a command's fields, and one that edits a part of the battle."""

from collections.abc import Iterator
from typing import Any

from ...engine.battle import Battle
from ...engine.commands import Offer
from ...engine.data.paths import look_up
from ...engine.data.shapes import Shape, fields_of
from ...engine.views import Path
from ..markup import Html, button, fragment, h, keycap
from ..view import View
from .controls import control, is_single, present, words

_EDITED_ELSEWHERE = {("ships",), ("ruleset",)}


def ask_form(battle: Battle, offer: Offer) -> Html:
    kind: type = type(offer.command)
    fields = fields_of(kind)
    return h(
        "form.ask",
        offer.help and h("p.muted", offer.help),
        (
            _asked(battle, fields[name].shape, getattr(offer.command, name), (name,), fields[name].label)
            for name in offer.ask
        ),
        h(
            "div.buttons",
            h("button.primary", "OK", keycap("Enter"), type="submit", data_key="Enter"),
            button(["Back", keycap("Escape")], {"do": "back"}),
        ),
        id=f"ask:{offer.label}",
        send={"do": "answer"},
        novalidate=True,
        data_autofocus=True,
        aria_label=offer.label,
    )


def _asked(battle: Battle, shape: Shape, value: Any, path: Path, label: str) -> Html:
    if is_single(shape):
        return control(battle, shape, value, path, label)
    shape = present(shape)
    parts = list(_parts(shape, value))
    if shape.kind == "map":
        keys = shape.spec.keys or shape.items[0].choices or value
        parts = [(key, words(key), shape.items[1], (value or {}).get(key, 0)) for key in keys]
    counts = all(part.kind == "int" for _, _, part, _ in parts)
    rows = (_asked(battle, part, item, (*path, key), name) for key, name, part, item in parts)
    return h("div", rows, role="group", aria_label=label, kind="counts" if counts else "fields")


def _parts(shape: Shape, value: Any) -> Iterator[tuple[str, str, Shape, Any]]:
    """The key, label, shape and value of each thing that a form shows inside this one."""
    if shape.kind in ("record", "tagged"):
        for name, field in fields_of(shape.cls if value is None else value.__class__).items():
            if not field.shape.spec.internal and name != "id" and field.shape.kind != "any":
                yield name, field.label, field.shape, getattr(value, name, field.default)
    elif shape.kind == "list":
        for i, item in enumerate(value or ()):
            yield str(i), _title(item) or f"No. {i + 1}", shape.items[0], item
    else:
        for key, item in (value or {}).items():
            yield key, _title(item) or words(key), shape.items[-1], item


def _title(item: Any) -> str:
    names = (getattr(item, name, None) for name in ("name", "label", "id", "kind", "do"))
    return next((name for name in names if isinstance(name, str) and name), "")


def edit_form(view: View, path: Path, title: str) -> Html:
    """Each change is sent at once. Enter closes a form of one value."""
    shape, value = look_up(view.battle, path)
    single = is_single(shape)
    return h(
        "form.edit",
        single and shape.spec.help and h("p.muted", shape.spec.help),
        control(view.battle, shape, value, path, words(path[-1]))
        if single
        else _inside(view, shape, value, path),
        single and h("div.buttons", h("button.primary", "Done", keycap("Enter"), type="submit")),
        id="edit:" + "/".join(path),
        send={"do": "close"} if single else None,
        novalidate=True,
        data_live=True,
        data_autofocus=single,
        aria_label=title,
    )


def _inside(view: View, shape: Shape, value: Any, path: Path) -> Html:
    if value is None:
        return button("Add", {"do": "add", "path": path}, kind="small")
    shape = present(shape)
    removable = shape.kind in ("list", "keyed", "map")
    parts = [part for part in _parts(shape, value) if (*path, part[0]) not in _EDITED_ELSEWHERE]
    parts.sort(key=lambda part: not is_single(part[2]))
    rows = (_row(view, part, item, (*path, key), label, removable) for key, label, part, item in parts)
    return fragment(rows, removable and _adder(shape, value, path))


def _row(view: View, shape: Shape, value: Any, path: Path, label: str, removable: bool) -> Html:
    clear = {"do": "set", "path": path, "value": None}
    single = is_single(shape)
    removable = removable or (shape.kind == "optional" and value is not None and not single)
    remove = removable and button("×", clear, kind="icon", aria_label=f"Remove {label}")
    if single:
        return h("div.entry", control(view.battle, shape, value, path, label), remove)
    name = "/".join(path)
    unfolded = (name in view.session.flipped) != (path[2:] == ("model",))
    size = h("span.muted", f" {len(value)}") if shape.kind in ("list", "keyed", "map") else None
    fold = button([label, size], {"do": "flip", "name": name}, kind="fold", aria_expanded=unfolded)
    body = unfolded and h("div.nested", _inside(view, shape, value, path))
    return h("div.group", h("div.entry", fold, remove), body, id=f"group:{name}")


def _adder(shape: Shape, value: Any, path: Path) -> Html | None:
    add = {"do": "add", "path": path}
    if shape.kind != "map":
        return None if shape.items[0].kind == "tagged" else button("Add", add, kind="small")
    if not (keys := shape.spec.keys or shape.items[0].choices):
        return h("input", type="text", placeholder="Add…", aria_label=f"Add to {path[-1]}", send=add)
    options = (h("option", words(key), value=key) for key in keys if key not in value)
    return h("select", h("option", "Add…", value=""), options, aria_label=f"Add to {path[-1]}", send=add)
