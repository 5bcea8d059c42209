"""A file as every text reader sees it: decoded, out of its code fence or spreadsheet, on its own lines."""

from __future__ import annotations

import re
from functools import cached_property, partial
from operator import itemgetter

from mazekit.text.decoding import decode
from mazekit.text.lines import SAMPLE_WIDTH, Line

SAMPLE_LINES = 60
_SHEET_HEAD = 1 << 16


class Document:
    """A file's content, decoded when it is first asked for as text."""

    def __init__(self, content: str | bytes) -> None:
        self._content = content
        self.data = b"" if isinstance(content, str) else content
        self.notes: list[str] = []  # on how `text` was made

    @cached_property
    def text(self) -> str:
        """Fences are blank lines here, and a spreadsheet's cells are parted by tabs."""
        text = _unfenced(decode(self._content))
        if any(mark in text[:_SHEET_HEAD] for mark in ',;"\t'):
            from mazekit.text.sheets import tabbed

            text = tabbed(text, self.notes)
        return text

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that are not blank, without trailing spaces. Blank ones show as gaps in the numbers."""
        stripped = enumerate(map(str.rstrip, self.text.split("\n")), 1)
        return list(
            map(partial(tuple.__new__, Line), filter(itemgetter(1), stripped))
        )  # no Python call a line

    @cached_property
    def sample(self) -> list[Line]:
        """The top left corner of `lines`: enough to tell formats apart."""
        return [Line(number, text[:SAMPLE_WIDTH]) for number, text in self.lines[:SAMPLE_LINES]]


def _unfenced(text: str) -> str:
    if "`" in text:
        text = re.sub(r"(?m)^[ \t]*+`{3,}+[ \t]*+[\w.+-]*+[ \t]*+$", "", text)
    if "~" in text:
        bare, count = re.subn(r"(?m)^[ \t]*+~~~[a-z]*+[ \t]*+$", "", text)
        if count == 2 and "~" not in bare:  # otherwise they may be walls
            return bare
    return text
