"""Names and numbers as other tools and their users write them."""

import re
import unicodedata

from ...engine import limits
from ...engine.data.reader import shown
from ...engine.data.records import Json
from ...engine.errors import BadDataError

_SIGNS = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2014", "------", "\u200b\u200e\u200f\ufeff\u00ad")
_BLANKS = frozenset({"", "-", "--", "---", "none", "n/a", "na", "null", "nil"})
_TRUE = frozenset({"true", "yes", "y", "1", "x", "on"})
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:\.\d{1,15})?[eE]\+?0*\d")
_NUMBER = re.compile(r"'?([+-]?) ?(\d{1,9})(?:[.,](?:0{1,2}|0{4,}))?")


def squashed(label: str) -> str:
    """A label without what people vary: case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", label[: limits.NAME_CHARACTERS].casefold())


def at(data: Json, *path: str) -> Json:
    """What lies at a path of keys, however they are capitalised, or None."""
    for key in path:
        if not isinstance(data, dict):
            return None
        if key in data:
            data = data[key]
        else:
            wanted = squashed(key)
            data = next((item for name, item in data.items() if squashed(name) == wanted), None)
    return data


def listed(data: Json, label: str) -> list[Json]:
    """A list, which may be absent, or be written as its only item."""
    items = data if isinstance(data, list) else [] if data in (None, "", {}) else [data]
    if len(items) > limits.SHIPS:
        raise BadDataError(f"{len(items):,} entries are more than the limit of {limits.SHIPS:,}", label)
    return items


def words(value: Json) -> str:
    """Text on one line. What is neither text nor a number has none."""
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        return ""
    text = _UNSEEN.sub("", str(value)[: limits.TEXT_CHARACTERS])
    return unicodedata.normalize("NFC", " ".join(text.split()))


def plain(value: Json) -> str:
    """As `words`, with one kind of dash and of digit."""
    return unicodedata.normalize("NFKC", words(value)).translate(_SIGNS)


def is_blank(value: Json) -> bool:
    return value is None or (isinstance(value, str) and plain(value).lower() in _BLANKS)


def is_true(value: Json) -> bool:
    return value is True or plain(value).lower() in _TRUE


def whole(value: Json, label: str) -> int | None:
    """A whole number, or None for a blank or a dash."""
    if is_blank(value):
        return None
    text = plain(value)
    if _SCIENTIFIC.fullmatch(text) and float(text).is_integer():
        return int(float(text))
    match = _NUMBER.fullmatch(text)
    if match is None:
        raise BadDataError(f"expected a whole number, found {shown(value)}", label)
    return int(match[1] + match[2])
