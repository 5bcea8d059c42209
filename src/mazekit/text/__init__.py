"""From a file's bytes to numbered lines: the one place that knows how files get saved and typed."""

from mazekit.text.decoding import decode
from mazekit.text.document import SAMPLE_LINES, Document
from mazekit.text.lines import (
    HEAD,
    OPEN_CELL,
    SAMPLE_WIDTH,
    Line,
    first_misfit,
    has_word,
    is_prose,
    paragraphs,
    quoted,
    symbols_in,
    tabbed_cells,
    without_prose,
    without_tabs,
)
from mazekit.text.margins import lost_row_warnings

__all__ = [
    "HEAD",
    "OPEN_CELL",
    "SAMPLE_LINES",
    "SAMPLE_WIDTH",
    "Document",
    "Line",
    "decode",
    "first_misfit",
    "has_word",
    "is_prose",
    "lost_row_warnings",
    "paragraphs",
    "quoted",
    "symbols_in",
    "tabbed_cells",
    "without_prose",
    "without_tabs",
]
