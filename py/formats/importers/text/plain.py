"""Pasted text without its markup and typography. Every line keeps its number."""

import html
import re

_INVISIBLE: dict[int, str | None] = {
    **dict.fromkeys([*range(9), *range(14, 32), *map(ord, "\x7f\xad\u200b\u200e\u200f\u2060\ufeff")]),
    **dict.fromkeys([*range(0x2000, 0x200B), *map(ord, "\v\f\xa0\u202f\u205f\u3000")], " "),
    **dict.fromkeys(map(ord, "\r\x85\u2028\u2029"), "\n"),
    **dict(
        zip(map(ord, "ﬀﬁﬂﬃﬄ¼½¾⁄"), ("ff", "fi", "fl", "ffi", "ffl", "1/4", "1/2", "3/4", "/"), strict=True)
    ),
}
_TYPED = {
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "‘’ʼ"), "'"),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
}
_MARKUP = re.compile(
    r"\*{2,3}|__|'{2,5}|```(?:\w{1,10}$)?|`|^(?:> ?){1,5}|\\(?=[\[\]*+-])"
    r"|\[/?(?:[biu*]|h\d|size|color|font|center|quote|spoiler|code|list|url|img)(?:=[^\[\]\n]{0,200})?\]"
    r"|</?(?:[abiup]|h\d|br|hr|em|strong|span|div|font|li|ul|sup)(?:[ /][^<>\n]{0,200})?>",
    re.IGNORECASE | re.MULTILINE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_SHOWN = 60


def unmarked(text: str) -> str:
    """Without markup and invisible characters, but with the author's own dashes and quotes."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text.replace("\r\n", "\n"))
    return _MARKUP.sub("", _COLOUR.sub("", text).replace("\xad\n", "-\n").translate(_INVISIBLE))


def typed(text: str) -> str:
    """With a keyboard's dashes, apostrophes and digits. No character moves."""
    return text.translate(_TYPED)


def plain(text: str) -> str:
    return typed(unmarked(text))


def one_line(text: str) -> str:
    """With single spaces, and whole where a line broke after a hyphen."""
    return " ".join(re.sub(r"(?<=\w)-[ \t]{0,9}\n\s{0,20}", "-", text).split())


def quoted(text: str) -> str:
    """A piece of the user's text, short enough for a message."""
    line = " ".join(text[: _SHOWN * 10].split())
    return f'"{line}"' if len(line) <= _SHOWN else f'"{line[:_SHOWN].rstrip()}…"'
