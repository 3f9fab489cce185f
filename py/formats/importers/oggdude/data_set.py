"""A zipped data set. Only its vehicles and weapon tables are unpacked."""

import io
import re
import struct
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ....engine import limits
from ....engine.data.reader import shown
from ....engine.errors import BadDataError
from ..decoding import LEVELDB, WORKBOOK, text_of
from ..found import Found, Imported
from ..haul import Haul, NoShipsError, OverLimitError
from ..values import words
from .elements import check_marks, marks_in, root_of, text_at
from .vehicles import vehicle, vehicles_in
from .weapon_keys import Gun, guns_in

MOST_MEMBERS = 20_000
_PEEK_BYTES = 512
_DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, OverflowError, RuntimeError)
_SKIPPED = r"(?i)(?:^|/)(?:__MACOSX/|\.[^./])|(?:\.(?:png|jpe?g|gif|bmp|webp|svg|tiff?|pdf|bak)|/)$"
_USUAL_PLACE = r"(?i)(?:^|/)(?:vehicles/[^/]*|weapons)\.xml$"
_WANTED_ROOT = rb"(?i)\A[^<]*+(?:<\s*[?!][^>]*+>\s*+)*+<(?:vehicle|weapon)s?[\s>]"


def read_data_set(data: bytes) -> Imported:
    haul = Haul()
    with _opened(data) as archive:
        texts = _unpacked(archive, haul)
    check_marks(sum(marks_in(text) for _, text in texts))
    guns: dict[str, Gun] = {}
    elements = []
    for path, text in texts:
        with haul.entry(path):
            root = root_of(text)
            if root.tag == "weapons":
                guns = guns_in(root) | guns
            elements += [(path, element) for element in vehicles_in(root)]
    kept: dict[str, Found] = {}
    for path, element in elements:
        with haul.entry(path):
            found = vehicle(element, path, guns)
            first = kept.setdefault(text_at(element, "key") or str(found.data), found)
            if first is found:
                haul.ships.append(found)
            elif first.data != found.data:
                name = shown(found.data["name"])
                raise BadDataError(f"{name} is skipped, as {first.place} has the same key")
    if not haul.ships and not haul.problems:
        raise NoShipsError("there is no OggDude vehicle in this zip. Unpack it to import other kinds of file")
    return haul.imported("OggDude data set")


def _opened(data: bytes) -> ZipFile:
    if data.count(b"PK\x01\x02") > MOST_MEMBERS:
        raise OverLimitError(f"the zip holds more files than the limit of {MOST_MEMBERS:,}")
    try:
        archive = ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise BadDataError("the zip is damaged or cut off") from None
    names = archive.namelist()
    if "xl/workbook.xml" in names or {"mimetype", "content.xml"} <= set(names):
        raise BadDataError(WORKBOOK)
    if any(re.search(r"\.ldb$|MANIFEST-\d+$", name) for name in names):
        raise BadDataError(LEVELDB)
    return archive


def _unpacked(archive: ZipFile, haul: Haul) -> list[tuple[str, str]]:
    """The path and text of each wanted member. Custom data comes first, as it overrides the stock data."""
    wanted, size = [], 0
    for member in archive.infolist():
        path = words(member.filename.replace("\\", "/"))[-limits.NAME_CHARACTERS :]
        if not re.search(_SKIPPED, path) and _is_wanted(archive, member, path):
            wanted.append((path, member))
            size += member.file_size
        if size > limits.DATA_BYTES:
            most = limits.DATA_BYTES // 10**6
            raise OverLimitError(f"its vehicles and weapons unpack to more than the limit of {most} MB")
    texts = []
    for path, member in sorted(
        wanted, key=lambda each: "custom" not in "/".join(each[0].lower().split("/")[-3:-1])
    ):
        with haul.entry(path):
            texts.append((path, text_of(_content(archive, member, member.file_size))))
    return texts


def _is_wanted(archive: ZipFile, member: ZipInfo, path: str) -> bool:
    if re.search(_USUAL_PLACE, path):
        return True
    try:
        return bool(re.match(_WANTED_ROOT, _content(archive, member, _PEEK_BYTES).replace(b"\0", b"")))
    except BadDataError:
        return path.lower().endswith(".xml")


def _content(archive: ZipFile, member: ZipInfo, most: int) -> bytes:
    if member.flag_bits & 1:
        raise BadDataError("it is locked with a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others unpack without a bound.
        raise BadDataError("it is packed in an unusual way. Zip it again with the standard method, Deflate")
    try:
        with archive.open(member) as file:
            return file.read(most)
    except _DAMAGE:
        raise BadDataError("it is damaged") from None
