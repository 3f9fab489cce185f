"""Import a file or a paste. Its content says which format it is, and only that importer is loaded."""

import re

from ...engine import limits
from ...engine.errors import BadDataError
from ..files import naming
from .checking import checked
from .decoding import text_of, with_line_feeds
from .found import Imported

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_OWN_BATTLE = rb'"rangeband-(?:save|scenario)"'
_TOO_LARGE = (
    f"the file is larger than the limit of {limits.DATA_BYTES // 10**6} MB, "
    f"or {limits.SAVE_BYTES // 10**6} MB for a zip"
)
_UNKNOWN = (
    "no ships or people were found in it. Rangeband imports OggDude XML and zipped data sets, Foundry "
    "StarWarsFFG actors, SW Adversaries JSON, spreadsheets saved as CSV, stat blocks and its own files"
)
_LEAD = r"(?:[\s\ufeff\u200b]++|//[^\n]*+|/\*(?s:.*?)\*/|```\w*+)*+"
_SURELY_JSON = re.compile(rf"""{_LEAD}(?:(?:\[{_LEAD})*+\{{{_LEAD}["“'}}]|(?:\[\s*+){{3}})""")
_MAYBE_JSON = re.compile(rf"{_LEAD}[\[{{]")
_HTML = "html|head|body|meta|div|span|p|b|i|u|br|em|strong|h[1-6]|table|ul|pre|font|center|a|img"
_XML = re.compile(
    rf"{_LEAD}(?:<!--(?s:.*?)-->\s*+)*+<(?:\s*+\?xml|!DOCTYPE\s++(?!html)|(?!(?:{_HTML})\b)[\w:]++(?:>\s*+<|\s++xmlns))",
    re.IGNORECASE,
)
_CHARACTERS_SNIFFED = 100_000


def import_bytes(data: bytes, name: str) -> Imported:
    """Raises `RangebandError` only if the file gives no ship and no person. `name` is for messages."""
    with naming(name):
        is_zip = data.startswith(_ZIP_MARKS)
        if len(data) > limits.DATA_BYTES and re.search(_OWN_BATTLE, data[:1000]) and not is_zip:
            from .own import read_large_file

            return checked(read_large_file(data))
        if len(data) > (limits.SAVE_BYTES if is_zip else limits.DATA_BYTES):
            raise BadDataError(_TOO_LARGE)
        if is_zip:
            from .oggdude.data_set import read_data_set

            return checked(read_data_set(data))
        return checked(_read(text_of(data)))


def import_text(text: str, name: str) -> Imported:
    """As `import_bytes`, for a paste."""
    return import_bytes(text[: limits.DATA_BYTES + 1].encode("utf-8", "replace"), name)


def _read(text: str) -> Imported:
    start = with_line_feeds(text[:_CHARACTERS_SNIFFED])
    if not text.strip():
        raise BadDataError("there is no data; it is empty")
    if _XML.match(start):
        from .oggdude.vehicles import read_xml

        return read_xml(with_line_feeds(text))
    if not _SURELY_JSON.match(start):
        imported = _read_typed(text)
        if imported is not None:
            return imported
        if not _MAYBE_JSON.match(start):
            raise BadDataError(_UNKNOWN)
    from .json_entries import read_json

    return read_json(with_line_feeds(text))


def _read_typed(text: str) -> Imported | None:
    """A table without names may be a stat block's banner, so the stat blocks get the first try at it."""
    from .sheets.read import read_sheet

    imported = read_sheet(text, named=True)
    if imported is None:
        from .text.read import read_stat_blocks

        imported = read_stat_blocks(with_line_feeds(text))
    if imported is None or not imported.ships + imported.people:
        return read_sheet(text, named=False) or imported
    return imported
