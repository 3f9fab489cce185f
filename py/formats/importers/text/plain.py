"""Pasted text without its typography and markup. Every line keeps its number."""

import html
import re
import unicodedata

_SAME = {
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "‘’ʼ"), "'"),
    **dict.fromkeys(map(ord, "“”"), '"'),
    **dict.fromkeys(map(ord, "\r\x85\u2028\u2029"), "\n"),
    **dict.fromkeys(map(ord, "\v\f"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x7f™®")),
    **dict.fromkeys([*range(9), *range(14, 32)]),
    ord("⁄"): "/",
}
_MARKUP = re.compile(
    r"\*{2,3}|__|'{2,5}|`"
    r"|\[/?(?:[biu*]|h\d|size|color|font|center|quote|spoiler|code|list|url|img)(?:=[^\[\]\n]{0,200})?\]"
    r"|</?(?:[abiup]|h\d|br|hr|em|strong|span|div|font|li|ul|sup)(?:[ /][^<>\n]{0,200})?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_SHOWN = 60


def plain(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text.replace("\r\n", "\n"))
    text = text.replace("\xad\n", "-\n").replace("\xad", "").translate(_SAME)
    return _MARKUP.sub("", unicodedata.normalize("NFKC", text).replace("⁄", "/"))


def one_line(text: str) -> str:
    """With single spaces, and whole where a line broke after a hyphen."""
    return " ".join(re.sub(r"(?<=\w)-[ \t]{0,9}\n\s{0,20}", "-", text).split())


def quoted(text: str) -> str:
    """A piece of the user's text, short enough for a message."""
    line = " ".join(text[: _SHOWN * 10].split())
    return f'"{line}"' if len(line) <= _SHOWN else f'"{line[:_SHOWN].rstrip()}…"'
