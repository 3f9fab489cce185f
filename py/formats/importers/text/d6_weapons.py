"""A D6 block's weapons: each is a name, then labels of its own."""

import re
from dataclasses import replace
from typing import NamedTuple

from ....engine.data.records import Json
from .blocks import SHARED_KEYS, WEAPON_KEYS
from .d6_values import read_code, read_ranges, scale_in
from .fields import EDGES, Field
from .phrases import SIDES, arcs_named, count_in
from .plain import one_line, typed
from .sheet import Sheet
from .weapons import LONGEST_NAME, MOST_WEAPONS

_RUN_ON = re.compile(
    r"((?:[\dIl][\dDd+/*]{0,30}|None|N/A)(?: ?\([^()]{0,80}\)| [a-z]{2,20}\b){0,9})"
    r"[.,;]? +(?=\d{0,4} ?[A-Z][a-z])"
)
_LINKED = re.compile(r" ?\((?:all )?(?:fire[ -]?)?linked\)|\b(?:fire[ -]?)?linked\b", re.IGNORECASE)
_MAYBE_LINKED = re.compile(r"\b(?:not|may|can|or|pairs?|groups?|sets?|separately)\b", re.IGNORECASE)
_KINDS = {
    "tractor": r"tractor",
    "ion": r"\bion(?:i[sz]\w*)?\b",
    "missile": r"missile|torpedo|\bbombs?\b|rocket|grenade|warhead|\bmines?\b",
}


class Entry(NamedTuple):
    name: str
    fields: list[Field]


def apart_from_weapons(fields: list[Field]) -> tuple[list[Field], list[Entry]]:
    """The craft's own fields, and each weapon's."""
    own: list[Field] = []
    entries: list[Entry] = []
    last, inside = own, False
    for entry in fields:
        inside = entry.key in ("weapons", "weapon", "arc") or (inside and entry.key != "description")
        if not inside or entry.key not in WEAPON_KEYS | SHARED_KEYS:
            own.append(entry)
            last = own
            continue
        before, name = _split_name(last[-1]) if last else (entry, "")
        seen = {each.key for each in entries[-1].fields} if entries else set()
        if entry.key in ("weapon", "name"):
            entries.append(Entry(entry.value, []))
        elif not entries or entry.key in seen - {"mount"} or (name and (last is own or "damage" in seen)):
            if name:
                last[-1] = before
            entries.append(Entry(name, [entry]))
        else:
            entries[-1].fields.append(entry)
        last = entries[-1].fields
    return own, entries


def _split_name(entry: Field) -> tuple[Field, str]:
    """The field without the weapon's name that follows it, and that name."""
    lines = [line for line in entry.text.split("\n") if line.strip(EDGES + "-")]
    own_lines = 0 if entry.key == "weapons" else 1
    if len(lines) <= own_lines:
        run_on = _RUN_ON.match(entry.value) if entry.key in ("damage", "ammo", "rate") else None
        if run_on is None or "\n" in entry.text:
            return entry, ""
        return replace(entry, text=run_on[1]), entry.value[run_on.end() :]
    start = len(lines) - 1
    while start > max(own_lines, len(lines) - 4) and re.match(r"\s*[a-z(]|[^(]*\)", lines[start]):
        start -= 1
    name = one_line(typed("\n".join(lines[start:]))).strip(EDGES + "-:")
    if re.match(r"[^:(]*: ", name):
        return entry, ""
    return replace(entry, text="\n".join(lines[:start])), name


def read_weapons(entries: list[Entry], craft: Sheet, scale: str, *, in_space: bool) -> list[dict[str, Json]]:
    weapons = []
    for entry in entries[:MOST_WEAPONS]:
        sheet = Sheet(entry.fields)
        weapon = _named(entry.name, sheet)
        weapon |= _arcs(sheet, weapon["count"])
        weapon["kind"] = _kind(entry.name, sheet)
        if (field := sheet.take("scale")) and scale_in(field.value) != scale:
            weapon["scale"] = scale_in(field.value)
            if weapon["scale"] is None:
                sheet.taken_as(field, "the craft's")
        weapon["fire_control"] = read_code(sheet, "fire_control")
        weapon["damage"] = read_code(sheet, "damage")
        weapon |= _ranges(sheet, in_space=in_space) | _handling(sheet)
        sheet.take("skill")
        sheet.leave_unread()
        craft.assumed += [f"{weapon['name']}: {note}" for note in sheet.assumed]
        craft.left_out += [f"{weapon['name']}: {note}" for note in sheet.left_out]
        weapons.append({key: value for key, value in weapon.items() if value is not None})
    if len(entries) > MOST_WEAPONS:
        craft.left_out.append(f"The weapons after the first {MOST_WEAPONS}.")
    return weapons


def _named(title: str, sheet: Sheet) -> dict[str, Json]:
    count, name = count_in(title)
    if count > 1 and name == one_line(title):
        sheet.assumed.append(f"Its name was taken to mean {count} mounts.")
    linked = bool(_LINKED.search(name))
    if linked and _MAYBE_LINKED.search(name):
        linked = False
        sheet.assumed.append("Its guns were taken to fire one by one.")
    elif linked:
        name = " ".join(_LINKED.sub(lambda found: "" if "(" in found[0] else found[0], name).split())
    if not name:
        sheet.assumed.append("It has no name.")
    return {"name": name[:LONGEST_NAME] or "Weapon", "count": count, "linked": linked}


def _kind(name: str, sheet: Sheet) -> str:
    words = f"{name} {sheet.peek('damage')}".lower()
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, words)), "energy")


def _sides(words: str) -> list[str]:
    named = arcs_named(words)
    sides = [side for side in SIDES if side in named]
    if re.search(r"(?i)\b(?:except|but|not)\b", words):
        return [side for side in SIDES if side not in sides]
    is_turret = "turret" in words.lower() and not (sides and re.search(r"(?i)partial|\(", words))
    return list(SIDES) if "all" in named or is_turret else sides


def _arcs(sheet: Sheet, count: int) -> dict[str, Json]:
    entry = sheet.take("arc")
    if entry is None:
        sheet.assumed.append("No fire arc is given, so it fires all round.")
        return {"arcs": list(SIDES)}
    shares = [(int(n), _sides(words)) for n, words in re.findall(r"\b(\d{1,3}) ?([A-Za-z]\D*)", entry.value)]
    shares = [(n, sides) for n, sides in shares if n and sides]
    arcs = [side for side in SIDES if any(side in sides for _, sides in shares)] or _sides(entry.value)
    if not arcs:
        sheet.taken_as(entry, "all round")
    if len(shares) < 2:
        return {"arcs": arcs or list(SIDES)}
    total = sum(n for n, _ in shares)
    if any(len(sides) > 1 for _, sides in shares) or count not in (1, total):
        sheet.taken_as(entry, f"every gun covering {', '.join(arcs)}")
        return {"arcs": arcs}
    if count != total:
        sheet.taken_as(entry, f"{total} guns")
    per_arc = {side: sum(n for n, sides in shares if side in sides) for side in arcs}
    return {"arcs": arcs, "per_arc": per_arc, "count": total}


def _ranges(sheet: Sheet, *, in_space: bool) -> dict[str, Json]:
    keys = {"ranges": ["space_range", "space"], "atmosphere_ranges": ["atmosphere_range", "atmosphere"]}
    in_units = in_space and not re.search(r"(?i)\d ?k?m", sheet.peek("range"))
    keys["ranges" if in_units else "atmosphere_ranges"].append("range")
    ranges = {name: read_ranges(sheet, entry) for name in keys if (entry := sheet.take(*keys[name]))}
    if not any(ranges.values()):
        sheet.assumed.append("It has no ranges that could be read.")
    return ranges


def _handling(sheet: Sheet) -> dict[str, Json]:
    """Its crew, ammunition and rate of fire."""
    numbers: dict[str, Json] = {}
    for key in ("crew", "ammo"):
        if (found := re.match(r"\d{1,4}(?![\d,/])", sheet.peek(key))) and (entry := sheet.take(key)):
            numbers[key] = int(found[0])
            if entry.value != found[0]:
                sheet.taken_as(entry, found[0])
    if (rate := re.fullmatch(r"1(?:/([1-9]\d?))?", sheet.peek("rate"))) and sheet.take("rate") and rate[1]:
        numbers["rounds_per_shot"] = int(rate[1])
    return numbers
