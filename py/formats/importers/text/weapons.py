"""Narrative weapons in prose: `Name (Fire Arc Forward; Damage 6; Critical 3; Range [Close]; Linked 1)`.

Brackets and separators are often damaged, so an entry is found by its labelled numbers.
"""

import re
from typing import NamedTuple

from ....engine.data.records import Json
from .phrases import QUALITY, SIDES, arcs_named, count_in, read_arcs, read_qualities
from .plain import one_line, plain, quoted

__all__ = ["STAT", "Weapons", "count_in", "read_arcs", "read_qualities", "read_weapons"]

MOST_WEAPONS = 100
LONGEST_NAME = 120
_LONGEST_TEXT = 50_000
_NEAREST_BAND = {"engaged": "close", "strategic": "extreme", "med": "medium"}
_NUMBER = r"(?:\d{1,4}(?!\d)|[Il]\b|-{1,3}(?!\d)|n/?a\b|none\b)"
STAT = re.compile(
    r"\b(?:(?P<arc>(?:fir(?:e|ing)[ \n-]?arcs?\b|arcs?(?=:| (?:all|for[ew]|front|aft|rear|port|starb))):?)"
    rf"|(?:damage|dam|dmg)[.:=]?\s?\[?(?P<damage>{_NUMBER})\]?"
    rf"|(?:critical(?:\shit)?(?:\srating)?|crit)[.:=]?\s?\[?(?P<critical>{_NUMBER})\]?"
    r"|(?:range|rng)[.:=]?\s?(?P<open>[(\[{]\s?)?"
    r"(?P<range>close|short|medium|med|long|extreme|engaged|strategic)\b(?(open)\s?[)\]}]?|\]?))",
    re.IGNORECASE,
)
_KEYS = ("arc", "damage", "critical", "range")
_BREAK = re.compile(r"\n\n|(?:(?<=[a-z]{4})|(?<=[\d)]))\.\s")
_PERSONAL = re.compile(r"personal[\s-]scale", re.IGNORECASE)
_EDGES = " \n;:,.-*•|"
_Stats = dict[str, re.Match[str]]


class Weapons(NamedTuple):
    weapons: list[dict[str, Json]]
    assumed: list[str]
    left_out: list[str]


def read_weapons(text: str) -> Weapons:
    """Every weapon in the text. It never refuses: what it can't read is in `left_out`."""
    result = Weapons([], [], [])
    if len(text) > _LONGEST_TEXT:
        result.left_out.append(f"The weapons' text past its first {_LONGEST_TEXT:,} characters.")
    lines = (" ".join(line.split()) for line in plain(text[:_LONGEST_TEXT]).split("\n"))
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines))
    entries = _entries(text)
    starts = [min(stat.start() for stat in stats.values()) for stats in entries] + [len(text)]
    head = text[: starts[0]]
    for stats, stop in zip(entries[:MOST_WEAPONS], starts[1:], strict=False):
        end = max(stat.end() for stat in stats.values())
        tail, next_head = _split_gap(text[end:stop], after_arc="arc" in stats and stats["arc"].end() == end)
        name, inside = _name_in(head, result)
        result.weapons.append(_weapon(name, stats, inside, text[: end + len(tail)], result))
        head = next_head
    if len(entries) > MOST_WEAPONS:
        result.left_out.append(f"The weapons after the first {MOST_WEAPONS}.")
    else:
        _leave_out(head, result)
    return result


def _entries(text: str) -> list[_Stats]:
    """The labelled values in groups. A label that comes again begins the next weapon."""
    groups: list[_Stats] = [{}]
    for stat in STAT.finditer(text):
        key = next(key for key in _KEYS if stat[key])
        group = groups[-1]
        if key == "arc" and list(group) == ["arc"]:
            continue
        opens = text[max(0, stat.start() - 2) : stat.start()].strip().endswith("(")
        if key in group or (opens and "damage" in group):
            groups.append({})
        groups[-1][key] = stat
    return [group for group in groups if len(group) > 1 or _is_bracketed_damage(group)]


def _is_bracketed_damage(group: _Stats) -> bool:
    stat = group.get("damage")
    return stat is not None and "(" in stat.string[max(0, stat.start() - 20) : stat.start()]


def _split_gap(gap: str, *, after_arc: bool) -> tuple[str, str]:
    """The text between two weapons' numbers, as the end of one and the name of the next."""
    depth = 0
    for mark in re.finditer(r"[(\[)\]]", gap):
        depth += 1 if mark[0] in "([" else -1
        if depth < 0 and not re.match(r"[;,:]?\s?(?:[)\]]|$)", gap[mark.end() : mark.end() + 3]):
            if not _goes_on(gap[mark.end() :]):
                return gap[: mark.start()], gap[mark.end() :]
        elif depth < 0:
            return gap[: mark.start()], gap[mark.end() :]
        depth = max(depth, 0)
    end = len(re.split(r"[;\n]|\.\s", gap, maxsplit=1)[0]) if after_arc else 0
    while quality := QUALITY.search(gap, end):
        between, after = gap[end : quality.start()], gap[quality.end() : quality.end() + 2]
        is_name = quality.lastindex == 1 and re.match(r"[ -][a-zA-Z]", after)
        if is_name or between.lower().strip(_EDGES) not in ("", "special", "qualities"):
            break
        end = quality.end()
    return gap[:end], gap[end:]


def _goes_on(rest: str) -> bool:
    """Whether qualities follow a bracket that closed too soon."""
    quality = QUALITY.match(rest.lstrip(";,: \n"))
    return quality is not None and not re.match(r"[\s-]?[a-zA-Z]", quality.string[quality.end() :])


def _name_in(head: str, result: Weapons) -> tuple[str, str]:
    """The name, and whatever stands in its brackets before the first label."""
    opening, inside = max(head.rfind("("), head.rfind("[")), ""
    if opening > max(head.rfind(")"), head.rfind("]")):
        head, inside = head[:opening], head[opening + 1 :]
    *before, name = _BREAK.split(head.strip(_EDGES))
    _leave_out(". ".join(before), result)
    name = re.sub(r"^(?:and|plus|weapons:) ", "", one_line(name).lstrip(_EDGES + ")]"), flags=re.IGNORECASE)
    if len(name) > LONGEST_NAME:
        result.assumed.append(f"The weapon name {quoted(name)} was cut to {LONGEST_NAME} characters.")
    return name[:LONGEST_NAME].strip(), inside


def _leave_out(text: str, result: Weapons) -> None:
    text = text.strip(_EDGES + ")]")
    if result.weapons and _PERSONAL.search(text):
        weapon = result.weapons[-1]
        weapon["scale"] = "personal"
        result.assumed.append(f"{weapon['name']}: the note after it was taken to make it personal scale.")
    if text.lower() not in ("", "none", "n/a", "no", "no weapons", "unarmed", "0"):
        result.left_out.append(f"Among the weapons, text with no damage or range: {quoted(text)}.")


def _weapon(title: str, stats: _Stats, inside: str, text: str, result: Weapons) -> dict[str, Json]:
    """One weapon, whose entry ends where `text` does."""
    count, name = count_in(title)
    notes = [] if name else ["it has no name"]
    if count > 1 and name == title:
        notes.append(f"its name was taken to mean {count} mounts")
    _, *stops = *(stat.start() for stat in stats.values()), len(text)
    after = {key: text[stat.end() : stop] for (key, stat), stop in zip(stats.items(), stops, strict=True)}
    arc = after.pop("arc", None)
    if arc is None and arcs_named(inside):
        arc, inside = inside, ""
    arcs, note, more = _arcs(arc, name)
    weapon: dict[str, Json] = {"name": name or "Weapon", **_numbers(stats, notes), "arcs": arcs}
    qualities, unknown = read_qualities(";".join([inside, more, *after.values()]))
    if qualities:
        weapon["qualities"] = qualities
    if count > 1:
        weapon["count"] = count
    if any(map(_PERSONAL.search, [name, *unknown])):
        weapon["scale"] = "personal"
    result.assumed.extend(f"{weapon['name']}: {each}." for each in [*notes, note] if each)
    result.left_out.extend(
        f"{weapon['name']}: {quoted(each)}." for each in unknown if not _PERSONAL.search(each)
    )
    return weapon


def _arcs(prose: str | None, name: str) -> tuple[list[str], str, str]:
    """The arcs, what was assumed, and any qualities that are written after them."""
    if prose is None:
        sides = [] if "turret" in name.lower() else [arc for arc in arcs_named(name) if arc in SIDES]
        if sides:
            return sides, f"no fire arc is given, so its name was taken to mean {', '.join(sides)}", ""
        return *read_arcs(""), ""
    quality = QUALITY.search(prose)
    end = quality.start() if quality else len(prose)
    return *read_arcs(prose[:end]), prose[end:]


def _numbers(stats: _Stats, notes: list[str]) -> dict[str, Json]:
    numbers: dict[str, Json] = {}
    for key in ("damage", "critical"):
        written = stats[key][key] if key in stats else ""
        numbers[key] = int(written) if written.isdigit() else int(written in ("I", "l"))
        if not written:
            notes.append(f"no {key} is given, so it is 0")
        elif written in ("I", "l"):
            notes.append(f'the {key} "{written}" was taken as 1')
    band = stats["range"]["range"].lower() if "range" in stats else ""
    numbers["range"] = _NEAREST_BAND.get(band, band or "close")
    if not band:
        notes.append("no range is given, so it is close")
    elif band in _NEAREST_BAND:
        notes.append(f'the range "{band}" was taken as {numbers["range"]}')
    return numbers
