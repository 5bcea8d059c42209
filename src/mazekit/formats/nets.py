"""Tell a file of nets to route from a maze, and its family from the other three."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice
from typing import Literal

from mazekit.errors import FormatError, MazeError
from mazekit.support.limits import MAX_NETS
from mazekit.text import SAMPLE_LINES, SAMPLE_WIDTH, Document, is_prose

Kind = Literal["grid", "netlist", "stamp", "adc", "flow"]

ADC_LINE = r"(?i)SIZE\s*[0-9]+\s*[X×]|LINE_NUM\s+[0-9]|LINE\s*#\s*[0-9]"
STAMP_LINE = r"(?i)[dpw](?:[\s,;]+[-+]?[0-9]+){3}"
_NUMBERS = r"[-+]?[0-9]+(?:[\s,;]+[-+]?[0-9]+)*[\s,;+-]*"
_CALLED = {
    "grid": "a routing grid",
    "netlist": "a netlist",
    "stamp": "a STAMP labyrinth of nets",
    "adc": "an ADC Numberlink puzzle",
}


def uncommented(text: str) -> str:
    """A line without its comment. ADC's `LINE #1` has none."""
    return (
        re.sub(r"(?:^\s*#|(?<!LINE)\s#|//).*", "", text).strip()
        if "#" in text or "/" in text
        else text.strip()
    )


def kind_of(document: Document) -> Kind:
    """The one kind of routing file that this could be. Flow has no sign of its own, and takes the rest."""
    lines = _top_lines(document)
    if any(re.match(ADC_LINE, line) for line in lines):
        return "adc"
    if any("." in line.split() for line in lines if not is_prose(line)):
        return "flow"
    if any(re.match(STAMP_LINE, line) for line in lines):
        return "stamp"
    counts = _number_counts(lines)
    if counts[:1] == [1] and 7 in counts:
        return "netlist"
    return "grid" if max(counts[:2], default=0) > 2 else "flow"


def sure_kind(document: Document) -> Kind | None:
    """`kind_of`, if the file's shape bears it out so well that it is hardly a damaged maze."""
    kind, lines = kind_of(document), _top_lines(document)
    if kind == "flow":
        rows = [line.text for line in document.lines if not re.match(r"\s*(#|[0-9]+\s+[0-9]+$)", line.text)]
        if len(set(map(len, rows))) != 1 or "." not in rows[0] + rows[-1]:
            return None
        marks = "".join(rows).replace(".", "").replace(" ", "")
        is_paired = len(marks) <= 2 * MAX_NETS and set(Counter(marks).values()) == {2}
        return kind if is_paired and marks != "##" else None
    counts = _number_counts(lines)
    if kind == "netlist":
        return kind if set(counts[1:]) == {7} and lines[0] == str(len(document.lines) - 1) else None
    if kind == "grid":
        header = re.fullmatch(r"([0-9]{1,9})\s+([0-9]{1,9})\s+[0-9]+\s+[0-9]+", lines[0])
        return (
            kind
            if header and len(document.text.split()) == 4 + 2 * int(header[1]) * int(header[2]) > 4
            else None
        )
    return kind


def with_advice(error: FormatError, document: Document) -> FormatError:
    """Why a file is no maze, naming the command for it if it holds nets."""
    cure = "use `mazekit route` (mazekit.routing.read in Python)"
    try:
        kind = sure_kind(document)
    except MazeError:  # it is not even text
        return error
    if kind is None:
        return error
    if kind in ("adc", "stamp"):
        return FormatError(f"this is {_CALLED[kind]}, not a maze; {cure}", file=error.file)
    called = _CALLED.get(kind, "a Flow or Numberlink puzzle")
    return FormatError(f"{error.message}; if this is {called}, {cure}", error.line, error.file)


def _top_lines(document: Document) -> list[str]:
    lines = (
        uncommented(line.text[:SAMPLE_WIDTH]) for line in document.lines if not line.text.startswith("#")
    )
    return list(islice(filter(None, lines), SAMPLE_LINES))


def _number_counts(lines: list[str]) -> list[int]:
    return [len(re.findall("[0-9]+", line)) for line in lines if re.fullmatch(_NUMBERS, line)]
