"""Upper bounds on input, checked before anything of that size is allocated."""

from __future__ import annotations

import os
from collections.abc import Sequence
from math import prod

from mazekit.errors import MazeError
from mazekit.support.wording import size_text

MAX_CELLS = 500_000_000
MAX_GENERATED_CELLS = 50_000_000  # wilson takes about 60 bytes for each
MAX_WALLS_SIDE = 5_000  # a walls header alone sets aside four weights a cell
MAX_FILE_BYTES = 2_000_000_000
MAX_LINES = 50_000_000  # of a text file; the largest walls maze has half as many
MAX_LINE_CHARACTERS = 100_000_000  # JSON may hold a whole maze on one line
MAX_JSON_DEPTH = 50  # a maze needs 5
MAX_YAML_BYTES = 50_000  # of a ROS map, which needs 200
MAX_PICTURE_PIXELS = 120_000_000  # of a picture that is read
MAX_DRAWN_PIXELS = 400_000_000  # of a PNG, or of all the frames of a GIF
MAX_SEARCHES_DRAWN = 12  # side by side in one picture
MAX_TRIALS = 1_000_000_000
MAX_WORD_CHARACTERS = 100
MAX_PAPER_INCHES = 200  # PDF readers crop a longer page
MAX_BOOK_PUZZLES = 2_000
MAX_BOOK_TEXT = 5_000  # characters of one title or phrase
MAX_PUPILS = 2_000
MAX_ROSTER_BYTES = 2_000_000
MAX_FABRICATED_CELLS = 20_000  # meshing the walls takes more than linear time
MAX_FABRICATED_MM = 10_000  # an STL's 32-bit numbers still tell a thousandth of a millimetre
MAX_DATASET_ROWS = 1_000_000_000_000
MAX_DATASET_SIZES = 1000
MAX_SELECTED_ROWS = 1_000_000  # of a data set, for one command, which lists their names
MAX_SHARD_CELLS = 500_000_000  # of all the mazes in one file of a data set, which is made in memory
MAX_SIGHT = 100  # cells each way, in an agent's local view
MAX_BOARD_SIDE = 100  # of a Lazors board
MAX_GENERATED_STOCK = 100  # far beyond what can be proved unique on any Lazors board
MAX_ROUTING_CELLS = 20_000_000  # of a board of nets; a search keeps a cost for each cell and axis
MAX_FILLED_CELLS = 40_000  # of a Flow puzzle, whose formula has about a hundred clauses for each
MAX_ROUTING_PRICE = 10_000  # of a cell, a bend or a via
MAX_NETS = 100_000
MAX_UNTANGLING_SECONDS = 30  # to order the cells of a Flow answer whose wires touch themselves
MAX_MOUSE_SIDE = 256  # contests stop at 32
MAX_MOUSE_COMMANDS = 100_000
MAX_EXPLORED_CELLS = 4_096  # the mouse plans its whole run afresh for many of the walls that it meets
MAX_GUI_CELLS = 1_100_000  # room for 1025x1025
MAX_GUI_TILED_CELLS = 300_000  # the page is sent the corners and neighbours of each
MAX_GUI_PICTURE_CELLS = 4_500_000  # a maze of a picture's pixels, which is plain blocks
MAX_GUI_ROUTING_CELLS = 4_000_000  # of a board of nets
MAX_GUI_FILE_BYTES = 60_000_000
MAX_GUI_REQUEST_BYTES = 90_000_000  # such a file, or the biggest maze with six costs a cell, in base64
MAX_GUI_SECONDS = 60  # of work for one request


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_shape(shape: Sequence[int]) -> None:
    """Refuse a shape that no maze can have."""
    if len(shape) not in (2, 3):
        raise MazeError(
            f"a maze is 2D (rows, cols) or 3D (levels, rows, cols), but this shape is {tuple(shape)}"
        )
    if min(shape) < 1:
        raise MazeError(f"a {size_text(shape)} maze has no cells; every side must be at least 1")
    if prod(shape) > MAX_CELLS:
        raise MazeError(f"a {size_text(shape)} maze has more cells than the limit of {MAX_CELLS:,}")


def out_of_memory(shape: Sequence[int]) -> MemoryError:
    """An error that gives the maze's size, which helps more than that of the array that failed."""
    return MemoryError(
        f"there is not enough memory to search this {size_text(shape)} maze; free some, or use a smaller maze"
    )


def check_generated_shape(shape: Sequence[int]) -> None:
    if min(shape, default=0) > 0 and prod(shape) > MAX_GENERATED_CELLS:
        raise MazeError(
            f"a {size_text(shape)} maze is too big to generate; the limit is {MAX_GENERATED_CELLS:,} cells"
        )
    check_shape(shape)
