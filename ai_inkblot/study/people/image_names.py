"""Finding a study's image from whatever a file of responses calls it."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from urllib.parse import unquote

_ENDINGS = r"\.(?:png|jpe?g|jpe|jfif|gif|bmp|p[bgpn]m|webp|tiff?|avif|jp2|hei[cf]|hif|svg)"
_ENDING = re.compile(f"{_ENDINGS}$")
_FILE = re.compile(rf"""(?i)(?<![^\s\[\](),:"'=])[^\s\[\](),:"'=]+{_ENDINGS}(?![a-z])""")
_SOURCE = re.compile(r"""(?is)<img\b[^<>]*?\bsrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))|url\(["']?([^"')]+)""")
_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_MOST_TOKENS = 8


class ImageNames:
    """Finds an image by its name, whatever its case, folder or ending, or by the 1 that Excel makes of 01."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self._exact = names, frozenset(names)
        self._by_form: dict[tuple[int, str], list[str]] = defaultdict(list)
        for name in names:
            for form in enumerate(_forms(name)):
                self._by_form[form].append(name)
        self.find = cache(self._find)

    def _find(self, typed: str) -> list[str]:
        """Several, if the text does not tell them apart."""
        if typed in self._exact:
            return [typed]
        if sources := _sources_in(typed):
            return list(dict.fromkeys(image for source in sources for image in self._find(source)))
        for text in (typed, unquote(re.sub(r"[?#].*", "", typed))):
            parts = re.split(r"[/\\]", text)[-8:]
            tails = ["/".join(parts[start:]) for start in range(len(parts))]
            for form in ((level, _forms(tail)[level]) for level in range(5) for tail in tails):
                if form in self._by_form:
                    return self._by_form[form]
        return []

    def within(self, heading: str) -> tuple[str, str] | None:
        """The image that a heading such as "What do you see? [a.png]" is about, and the rest of the heading.

        A picture file that the study lacks is given as it is written.
        """
        heading = heading[:2000]
        files = _FILE.findall(heading)
        bracketed = ["".join(groups) for groups in re.findall(r"\[(.+?)]|\((.+?)\)", heading)]
        pieces = [heading, *bracketed, *heading.split(" - "), heading.partition(" - ")[2]]
        # A lone number is the last resort, since survey tools number their columns too.
        for texts in ([piece for piece in pieces if not piece.isdigit() and "/" not in piece], files, pieces):
            for text in texts:
                if len(found := self.find(text)) == 1:
                    return found[0], heading.replace(text, "")
            if texts is files and files:
                return files[0], heading.replace(files[0], "")
            if texts is files and (mention := self._in_passing(heading)):
                return mention
        return None

    def _in_passing(self, heading: str) -> tuple[str, str] | None:
        """As in "What is blot_0001?". Only a name with a letter and a digit can be told from the words round it."""
        tokens = list(_TOKEN.finditer(heading))
        for length in range(_MOST_TOKENS, 1, -1):
            for some in (tokens[start : start + length] for start in range(len(tokens) - length + 1)):
                if len(found := self._by_tokens.get(tuple(token[0].casefold() for token in some), [])) == 1:
                    return found[0], heading[: some[0].start()] + heading[some[-1].end() :]
        return None

    @cached_property
    def _by_tokens(self) -> dict[tuple[str, ...], list[str]]:
        by_tokens = defaultdict(list)
        for name in self.names:
            tokens = _TOKEN.findall(_forms(name)[3])
            if len({token.isdigit() for token in tokens}) == 2:
                by_tokens[tuple(tokens)].append(name)
        return by_tokens


def is_picture_file(cell: str) -> bool:
    return any(_ENDING.search(re.sub(r"[?#].*", "", text).lower()) for text in _sources_in(cell) or [cell])


def _sources_in(markup: str) -> list[str]:
    return [html.unescape("".join(groups)) for groups in _SOURCE.findall(markup)] if "<" in markup else []


def _forms(name: str) -> tuple[str, str, str, str, str]:
    """From the most exact to the least."""
    path = unicodedata.normalize("NFC", name).casefold().strip()
    file = path.rpartition("/")[2]
    stem = _ENDING.sub("", file)
    return path, _ENDING.sub("", path), file, stem, re.sub(r"^0*(\d+)(\.0+)?$", r"\1", stem)
