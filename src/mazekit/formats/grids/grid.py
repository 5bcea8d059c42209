"""Rows of one symbol a cell as a NumPy array of character codes, with errors that name the file's line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Cells, Shape
from mazekit.errors import FormatError
from mazekit.support.limits import check_shape
from mazekit.support.wording import option, size_text
from mazekit.text import Line, quoted

OPEN_FLOORS = "a move goes up or down wherever both cells are open"


class SymbolGrid:
    """A rectangle of symbols that knows each row's line in the file.

    ``shape`` starts as (rows, cols). A reader may change it to stack the rows into floors.
    """

    def __init__(self, rows: Sequence[Line], width: int | None = None) -> None:
        if not rows:
            raise FormatError("there are no rows of cells")
        width = width or usual_width(rows)
        for number, text in rows:
            if len(text) != width:
                cells = "1 cell" if len(text) == 1 else f"{len(text)} cells"
                raise FormatError(f"row has {cells}, expected {width}", number)
        self.rows = rows
        self.shape: Shape = (len(rows), width)
        check_shape(self.shape)
        self._text = "".join(row.text for row in rows)
        if self._text.isascii():
            self._codes = np.frombuffer(self._text.encode("ascii"), np.uint8)
        else:
            self._codes = np.frombuffer(self._text.encode("utf-32-le", "surrogatepass"), np.uint32)

    def __contains__(self, symbol: str) -> bool:
        return symbol in self._text

    def stack(self, shape: Shape) -> None:
        """Regroup the rows into the shape that the user gave, if they fit it."""
        if shape[-1] != self.shape[-1] or prod(shape) != prod(self.shape):
            raise FormatError(
                f"the file has {len(self.rows)} rows of {self.shape[-1]} cells, "
                f"but " + option("shape") + f" says {size_text(shape)}"
            )
        self.shape = shape

    def mask(self, symbols: str) -> NDArray[np.bool_]:
        found = [symbol for symbol in symbols if symbol in self]
        mask = self._codes == ord(found[0]) if found else np.zeros(len(self._codes), np.bool_)
        for symbol in found[1:]:
            mask |= self._codes == ord(symbol)
        return np.reshape(mask, self.shape)

    def cells(self, symbols: str) -> Cells:
        places = np.flatnonzero(self.mask(symbols))
        return np.stack(np.unravel_index(places, self.shape), axis=1).astype(np.int64)

    def line(self, cell: Sequence[int]) -> int:
        """The number of the file's line that holds a cell."""
        return self.rows[int(np.ravel_multi_index(tuple(cell), self.shape)) // self.shape[-1]].number

    def others(self, symbols: str) -> str:
        """The symbols in the grid that are not among these."""
        return "".join(map(chr, np.unique(self._codes[~self.mask(symbols).ravel()]).tolist()))

    def allow(self, symbols: str, legend: str) -> None:
        """Raise an error at the first symbol that is not one of these; ``legend`` says what is allowed."""
        known = self.mask(symbols)
        if not known.all():
            place = int(known.argmin())
            row, col = divmod(place, self.shape[-1])
            raise FormatError(
                f"unknown symbol {quoted(self._text[place])} in cell {col + 1} of the row; " + legend,
                self.rows[row].number,
            )

    def single(self, symbols: str, role: str) -> Cell | None:
        """The one cell with such a symbol, if there is any."""
        cells = self.cells(symbols)
        if len(cells) > 1:
            raise FormatError(
                f"a second {role}; the first is on line {self.line(cells[0])}. Keep one, "
                f"or choose with " + option(role),
                self.line(cells[1]),
            )
        return tuple(cells[0].tolist()) if len(cells) else None


def usual_width(rows: Sequence[Line]) -> int:
    return Counter(len(row.text) for row in rows).most_common(1)[0][0]


def symbols_for(mask: NDArray[np.bool_], true: str, false: str) -> NDArray[np.uint8]:
    return np.where(mask, np.uint8(ord(true)), np.uint8(ord(false)))


def floor_texts(symbols: NDArray[np.uint8], *, spaced: bool = False) -> list[bytes]:
    """The lines of each floor, from an array of character codes."""
    rows, cols = symbols.shape[-2:]
    floors = symbols.reshape(-1, rows, cols)
    page = np.full((len(floors), rows, 2 * cols if spaced else cols + 1), ord(" "), np.uint8)
    page[..., : -1 : 1 + spaced] = floors
    page[..., -1] = ord("\n")
    return [floor.tobytes() for floor in page]
