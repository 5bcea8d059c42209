"""Reading and writing mazes: a module per format, listed in `table`."""

from typing import TYPE_CHECKING

from mazekit.formats.reading import parse, read
from mazekit.formats.table import FORMAT_NAMES, WRITABLE_NAMES
from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.formats.writing import choose_format, encode, formats_that_hold, write

__all__ = [
    "FORMAT_NAMES",
    "WRITABLE_NAMES",
    "choose_format",
    "encode",
    "formats_that_hold",
    "parse",
    "read",
    "write",
]

load_on_first_use(globals(), {"writing": ("choose_format", "encode", "formats_that_hold", "write")})
