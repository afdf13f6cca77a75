"""What one cell of a bank holds: text that a web page wrapped, or a list."""

import html
import json
import re

from ai_inkblot.text import one_line

COMMA = r"(?<!\d),|,(?!\d{3}\b)"  # Not that of 1,000.
_LABEL = re.compile(r"(?:^|\s)\(?([A-Ja-j])[.):]\s+")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_PROGRAMS_LIST = re.compile(rf"(?:[\[({{]|c\()\s*(?:(?:{_QUOTED})[,\s]*)+[\])}}]", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")
_ENTITY = re.compile(r"&#?\w+;")
_ELEMENT = re.compile(r"(?is)<(b|i|u|p|em|strong|span|div|font|code|a|li|ul|ol|sub|sup)(?:\s[^<>]*)?>(.+?)</\1>")
_DEEPEST_NESTING = 10


def without_markup(cell: str) -> str:
    """The text as a web page shows it. A lone "<b>" or "&amp;" is what the question is about, and stays."""
    if _ENTITY.fullmatch(cell):
        return cell
    if "&" in cell and (items := programs_list(cell)):  # An entity may stand for a quotation mark that ends no item.
        return json.dumps([html.unescape(item) for item in items], ensure_ascii=False)
    for _ in range(_DEEPEST_NESTING if "</" in cell else 0):
        cell = _ELEMENT.sub(_content, cell[:5000])
    cell = re.sub(r"(?i)(?<=\S)<br ?/?>", "\n", cell)
    cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    return "\n".join(filter(None, map(one_line, cell.splitlines())))


def _content(element: re.Match[str]) -> str:
    tag, content = element[1].lower(), element[2]
    return f"\n{content}\n" if tag in ("p", "div", "li") else f"^{content}" if tag == "sup" else content


def programs_list(cell: str) -> list[str]:
    """The items of ['a', 'b'], as Python, JSON, numpy or R writes it; none for any other cell."""
    if not _PROGRAMS_LIST.fullmatch(cell):
        return []
    return [_ESCAPE.sub(_unescaped, item[1:-1]) for item in re.findall(_QUOTED, cell, re.DOTALL)]


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2]
    return chr(int(code, 16)) if code else " " if escape[3] in "nrt" else escape[3]


def listed(cell: str) -> list[str]:
    """A cell that holds a list, cut at the strongest kind of separator in it."""
    if items := programs_list(cell):
        return items
    if inside := re.fullmatch(r"\[([^\[\]]*)]|\{([^{}]*)}", cell):
        cell = inside[1] or inside[2] or ""
    cuts = (split(cell, separator) for separator in (r"\n", r"\|", ";", " / ", COMMA))
    items = next((parts for parts in cuts if len(parts) > 1), split(cell.strip("|;, ") or cell, r"\n"))
    return [re.sub(r"^[-•] ", "", item) for item in items]


def unlettered(text: str) -> list[str]:
    """The choices in "A) one B) two", or none if the text is not lettered from A."""
    before, *pieces = _LABEL.split(text)
    letters = "".join(pieces[::2]).upper()
    if before.strip() or len(letters) < 2 or not "ABCDEFGHIJ".startswith(letters):
        return []
    return [piece.strip(" \n,;|") for piece in pieces[1::2]]


def split(cell: str, separator: str) -> list[str]:
    return [part.strip() for part in re.split(separator, cell) if part.strip()]
