"""The phrases that describe a weapon: how many there are, where it points, and its qualities."""

import re

from ....engine.narrative.model import QUALITIES, UNRATED
from .plain import one_line, plain, quoted

MOST = 1000
"""The highest count or rating, and the longest phrase that is read."""
SIDES = ("fore", "aft", "port", "starboard")

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_WORD = rf"(?:{'|'.join(_WORDS)})\b"
_NUMBER = rf"(?:\d{{1,3}},\d{{3}}|\d{{1,6}}|{_WORD}(?: hundred(?: and)?)?(?:[ -]{_WORD}){{0,2}}(?<!and))"
_UNIT = r"(?!(?:mm|cm|m|inch|meter|metre|ton|pound)s?\b)"
_LEADING = re.compile(rf"({_NUMBER})(?: ?[x×])? {_UNIT}", re.IGNORECASE)
_TRAILING = re.compile(r" (?:\(?[x×] ?(\d{1,4})\)?|\((\d{1,4})[x×]?\))$")
_PLACE = r"(?:forward|fore|front|bow|aft|rear|stern|port|starboard|dorsal|ventral)"
_FURTHER = re.compile(rf"(?:,| and| &) ({_NUMBER}) (?=(?:\w+ )?{_PLACE}\b)", re.IGNORECASE)
_PAIR = re.compile(r"(?:dorsal (?:and|&) ventral|port (?:and|&) starboard)\b", re.IGNORECASE)

_ARC_WORDS = {
    **dict.fromkeys(("fore", "forward", "forwards", "foward", "front", "fwd", "bow"), "fore"),
    **dict.fromkeys(("aft", "rear", "back", "stern", "backward"), "aft"),
    **dict.fromkeys(("port", "left"), "port"),
    **dict.fromkeys(("starboard", "right", "stbd"), "starboard"),
    **dict.fromkeys(("dorsal", "up", "top"), "dorsal"),
    **dict.fromkeys(("ventral", "down", "bottom"), "ventral"),
    **dict.fromkeys(("all", "any", "360"), "all"),
}

_QUALITY_KEYS = {key.replace("_", ""): key for key in QUALITIES} | {"limitedammunition": "limited_ammo"}
QUALITY = re.compile(
    r"\b(accurate|auto[ -]{0,2}fire|blast|breach|guided|inaccurate|ion|limited[ -]?ammo(?:unition)?"
    r"|limited ammunition|linked|prepare|slow[ -]{0,2}firing|tractor|vicious)(?![a-z])"
    r"(?::? ?(?:\((\d{1,6})\)|\[(\d{1,6})\]|(\d{1,6}|[Il]\b)))?",
    re.IGNORECASE,
)
_NOTHING = ("", "none", "n/a", "and", "special", "qualities", "special qualities")


def _number(written: str) -> int:
    if written[0].isdigit():
        return int(written.replace(",", ""))
    total = 0
    for word in re.findall(r"\w+", written.casefold()):
        total = total * 100 if word == "hundred" else total + _WORDS.get(word, 0)
    return total


def count_in(name: str) -> tuple[int, str]:
    """How many mounts a weapon's name speaks of, and the name without a plain count.

    "Twin" and "quad" describe one mount.
    """
    name = one_line(name[:MOST])
    count, rest = 1, name
    if leading := _LEADING.match(name):
        further = [_number(found[1]) for found in _FURTHER.finditer(name)]
        count = _number(leading[1]) + sum(further)
        rest = name if further else name[leading.end() :]
    elif trailing := _TRAILING.search(name):
        count, rest = int(trailing[1] or trailing[2]), name[: trailing.start()]
    elif _PAIR.match(name):
        count = 2
    if not 1 <= count <= MOST:
        return 1, name
    return count, rest if rest == name else rest[:1].upper() + rest[1:]


def arcs_named(prose: str) -> list[str]:
    """Each arc that the words name, once."""
    words = re.findall(r"[a-z]+|360", prose.lower())
    return list(dict.fromkeys(_ARC_WORDS[word] for word in words if word in _ARC_WORDS))


def read_arcs(prose: str) -> tuple[list[str], str]:
    """The arcs, and a note of what was assumed ("" if nothing was)."""
    prose = one_line(plain(prose[:MOST])).strip(" ;:,.")
    main, *aside = re.split(r"[(\[]", prose.lstrip("([ "), maxsplit=1)
    if not arcs_named(main):
        main, aside = prose, []
    covered, *barred = re.split(r"(?i)\b(?:except|but|not|excluding)\b", main, maxsplit=1)
    arcs = arcs_named(covered) or (["all"] if "turret" in covered.lower() else [])
    if not arcs:
        cause = f"the fire arc {quoted(prose)} isn't known" if prose else "no fire arc is given"
        return ["all"], f"{cause}, so it fires all round"
    if barred:
        arcs = [
            side for side in SIDES if (side in arcs or "all" in arcs) and side not in arcs_named(barred[0])
        ]
    arcs = ["all"] if "all" in arcs or not arcs else arcs
    if arcs != ["all"] and not set(arcs) & set(SIDES):
        return arcs, f"the fire arc {quoted(prose)} names no side, so it fires all round"
    if aside or re.search(r"(?i)\bor\b", main):
        return arcs, f"the fire arc {quoted(prose)} was taken as {', '.join(arcs)}"
    return arcs, ""


def read_qualities(prose: str) -> tuple[dict[str, int], list[str]]:
    """The ratings by key, 1 where none is written, and each phrase that is no quality of ours."""
    ratings: dict[str, int] = {}
    unknown = []
    for phrase in re.split(r"[;,|]|\.(?!\d)", one_line(plain(prose[: MOST * 10]))):
        rest = QUALITY.sub("", phrase).strip(" :-()[]*")
        found = list(QUALITY.finditer(phrase))
        if rest.lower() not in _NOTHING:
            unknown.append(phrase.strip(" :-"))
            # In a sentence, "ion" or "blast" is only a word.
            found = [quality for quality in found if quality.lastindex != 1]
        for quality in found:
            key = _QUALITY_KEYS.get(re.sub(r"[ -]", "", quality[1].lower()))
            written = quality[2] or quality[3] or quality[4] or ""
            rating = int(written) if written.isdigit() and key not in UNRATED else 1
            if key is None or rating > MOST:
                unknown.append(quality[0])
            elif rating:
                ratings[key] = rating
    return ratings, unknown
