"""A file as every text reader sees it: decoded, with its original line numbers.

A maze inside a Markdown code fence, a program, a table or a spreadsheet is unwrapped here.
"""

from __future__ import annotations

import re
from functools import cached_property, partial
from operator import itemgetter

from mazekit.text.decoding import decode
from mazekit.text.json_text import is_own_json
from mazekit.text.lines import HEAD, SAMPLE_WIDTH, Line, has_word
from mazekit.text.margins import lost_row_warnings

SAMPLE_LINES = 60


class Document:
    """A file's content, decoded when it is first asked for as text.

    With ``literals``, a drawing among a program's strings is all that is kept of the program.
    """

    def __init__(self, content: str | bytes, *, literals: bool = True) -> None:
        self._content, self._literals = content, literals
        self.data = b"" if isinstance(content, str) else content
        if isinstance(content, str) and "<svg" in content[:HEAD]:  # the one picture that is text
            self.data = content.encode(errors="replace")
        self.is_own_json = is_own_json(content)  # then there is nothing to detect or unwrap
        self.notes: list[str] = []  # on how `text` was made
        self.warnings: list[str] = []

    def undecoded(self) -> Document:
        """The same bytes with no text, for a look that costs no decoding and cannot fail."""
        bare = Document("")
        bare.data = self.data
        return bare

    @cached_property
    def plain(self) -> str:
        """The text with nothing unwrapped, for a format that programs write."""
        return decode(self._content)

    @cached_property
    def text(self) -> str:
        """Fences are blank lines here, and a spreadsheet is a drawing, or has tabs between its cells."""
        if self.is_own_json:
            return self.plain
        text = _unfenced(_unquoted(self.plain), self.notes, self.warnings)
        if self._literals and any(mark in text[:HEAD] for mark in "\"'`"):
            from mazekit.text.literals import from_literal

            text = from_literal(text, self.notes, self.warnings)
        if any(mark in text[:HEAD] for mark in "|│║┃"):
            from mazekit.text.tables import from_tables

            text = from_tables(text, self.notes)
        if any(mark in text[:HEAD] for mark in ',;"\t'):
            from mazekit.text.sheets import from_sheet

            text = from_sheet(text, self.notes)
        return text

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that are not blank, without trailing spaces. Blank ones show as gaps in the numbers."""
        stripped = enumerate(map(str.rstrip, self.text.split("\n")), 1)
        return list(
            map(partial(tuple.__new__, Line), filter(itemgetter(1), stripped))
        )  # no Python call a line

    def untrimmed(self, number: int) -> str:
        """A line with its trailing spaces; empty if there is no such line."""
        return self._untrimmed[number - 1] if 0 < number <= len(self._untrimmed) else ""

    @cached_property
    def _untrimmed(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def sample(self) -> list[Line]:
        """The top left corner of `lines`: enough to tell formats apart."""
        return [Line(number, text[:SAMPLE_WIDTH]) for number, text in self.lines[:SAMPLE_LINES]]

    @cached_property
    def sample_symbols(self) -> frozenset[str]:
        """The characters in `sample`, by which a format can be ruled out at once."""
        return frozenset("".join(line.text for line in self.sample))

    @property
    def sample_has_digits(self) -> bool:
        return any(map(str.isdigit, self.sample_symbols))


def _unquoted(text: str) -> str:
    """Without the mark that a quotation or a comment puts before every line."""
    mark = text[:SAMPLE_WIDTH].lstrip()[:2]
    if mark in ("> ", ">\n", "//"):
        bare, count = re.subn(rf"(?m)^[ \t]*+{mark.strip()}(?: |$)", "", text)
        if count == len(re.findall(r"(?m)^[ \t]*+.", text)) > 1:
            return bare
    return text


def _unfenced(text: str, notes: list[str], warnings: list[str]) -> str:
    parts = [text]
    if "`" in text:
        parts = re.split(r"(?m)^[ \t]*+`{3,}+[ \t]*+[\w.+-]*+[ \t]*+$", text)
    elif "~" in text:
        parts = re.split(r"(?m)^[ \t]*+~~~[a-z]*+[ \t]*+$", text)
        if len(parts) != 3 or any("~" in part for part in parts):
            return text  # they may be walls
    if len(parts) == 3:
        # Markdown's rules and bullets round the one block could pass for rows. Words and headers are left
        # to the format, which may need them.
        around = [parts[0].split("\n"), parts[2].split("\n")]
        marks = [line for lines in around for line in lines if _is_markup(line)]
        if 0 < len(marks) < parts[1].count("\n"):
            notes.append("marks outside the code fence were skipped")
            warnings += _rows_outside(parts)
            parts[::2] = ["\n".join("" if _is_markup(line) else line for line in lines) for lines in around]
    return "".join(parts)


def _rows_outside(parts: list[str]) -> list[str]:
    """Warnings for marks outside a fence that are as wide as the drawing inside it."""
    rows = [Line(0, text) for text in parts[1].split("\n") if text]
    widths = {len(row.text) for row in rows}
    below = parts[0].count("\n") + parts[1].count("\n") + 1
    around = [*enumerate(parts[0].split("\n"), 1), *enumerate(parts[2].split("\n"), below)]
    marks = [Line(number, text) for number, text in around if len(text) in widths and _is_markup(text)]
    return lost_row_warnings(marks, rows)


def _is_markup(line: str) -> bool:
    return not has_word(line) and re.search(r"[^\w\s,]", line) is not None
