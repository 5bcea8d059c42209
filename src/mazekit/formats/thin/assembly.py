"""From a drawing's floors to a maze: its walls, its stairs and its marked ends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cells, Direction
from mazekit.errors import FormatError
from mazekit.formats.base import Reading
from mazekit.formats.thin import styles
from mazekit.formats.thin.doors import Door, doors_of
from mazekit.formats.thin.floors import find_floors
from mazekit.formats.thin.lattice import Floor, read_floor
from mazekit.formats.thin.strokes import doubt_short_lines, doubt_skipped, doubt_strokes
from mazekit.formats.thin.styles import Kind, WallStyle
from mazekit.maze import Maze
from mazekit.support.wording import option, size_text
from mazekit.text import Document, quoted, without_tabs

_NAMED = 200  # symbols that are looked at for the legend


class ThinMaze(NamedTuple):
    """A drawing as read so far: the maze, and the gaps that may supply its missing ends."""

    maze: Maze  # with the ends that are marked or given
    doors: list[Door]


class _Marks(NamedTuple):
    """Symbols of one meaning: the room of each as (level, row, col), and its line and column on the page."""

    rooms: Cells
    places: Cells

    def symbols(self, floors: Sequence[Floor]) -> str:
        places = self.places[:_NAMED].tolist()
        found = {floors[level].lines[row].text[floors[level].left + col] for level, row, col in places}
        return "".join(sorted(found))

    def line(self, floors: Sequence[Floor], index: int = 0) -> int:
        level, row, _ = self.places[index].tolist()
        return int(floors[level].lines[row].number)


def read_drawing(document: Document, style: WallStyle, reading: Reading) -> ThinMaze:
    lines = without_tabs(document.lines)
    drawn = [read_floor(part, style, reading) for part in find_floors(lines, style)]
    floors = _alike(drawn, reading)
    doubt_skipped(lines, drawn, style, reading)
    reading.note_skipped(lines, [floors[0].lines[0], floors[-1].lines[-1]])
    marks = _marks(floors, style)
    if styles.START not in marks and all(code in marks for code in (styles.FROM, styles.TO)):
        marks[styles.START] = marks.pop(styles.FROM)
        marks.setdefault(styles.GOAL, marks[styles.TO])
        del marks[styles.TO]
    if player := marks.pop(styles.PLAYER, None):  # several are a route
        marks.setdefault(
            styles.ROUTE if styles.START in marks or player.rooms[1:].size else styles.START, player
        )
    _explain(floors, marks, style, reading)
    ends = [marks[code].rooms for code in (styles.START, styles.GOAL) if code in marks]
    for floor in floors:
        doubt_strokes(floor, style, reading)
        if len(ends) == 2:
            rooms = np.concatenate(ends)
            doubt_short_lines(floor, set(rooms[rooms[:, 2] == floor.solid.shape[1] - 1, 1].tolist()), reading)
    exits = np.stack([_exits(floor) for floor in floors])
    solid = np.stack([floor.solid for floor in floors])
    if len(floors) > 1:
        _add_stairs(exits, solid, floors, marks, reading)
    flat = len(floors) == 1
    start: Any = reading.start
    if start is None and (starts := marks.get(styles.START)):
        if (others := (starts.rooms != starts.rooms[0]).any(axis=1)).any():
            raise FormatError(
                f"a second start; the first is on line {starts.line(floors)}. Keep one, "
                f"or choose with " + option("start"),
                starts.line(floors, int(others.argmax())),
            )
        start = starts.rooms[0, int(flat) :]
    goals: Any = reading.goals
    if goals is None and styles.GOAL in marks:
        goals = marks[styles.GOAL].rooms[:, int(flat) :]
        if reading.start is None and start is not None and (goals == start).all():
            raise FormatError(
                "the start and the goal are in one room; to take each character as a cell, "
                "name the walls with " + option("wall"),
                marks[styles.GOAL].line(floors),
            )
    maze = Maze(
        blocked=solid[0] if flat else solid, exits=exits[0] if flat else exits, start=start, goals=goals
    )
    return ThinMaze(maze, doors_of(floors, lines))


def _alike(floors: list[Floor], reading: Reading) -> list[Floor]:
    """Floors of one size. A maze that is drawn again, as with its answer, is one floor."""
    first = floors[0]
    for floor in floors:
        if floor.solid.shape != first.solid.shape:
            raise FormatError(
                f"this drawing has {size_text(floor.solid.shape)} rooms, but the first has "
                f"{size_text(first.solid.shape)}; levels must be one size, and mazes go in a file each",
                floor.lines[0].number,
            )
    if len(floors) == 1 or any((floor.page >= styles.UP).any() for floor in floors):
        return floors
    if any((floor.north != first.north).any() or (floor.west != first.west).any() for floor in floors):
        return floors
    if any((floor.solid != first.solid)[_exits(first) == 0].any() for floor in floors):
        return floors  # no answer fills a room that is walled in
    marked = [floor for floor in floors if np.isin(floor.page, (styles.START, styles.GOAL)).any()]
    if len(marked) > 1 and not all((floor.page == styles.START).any() for floor in marked):
        return floors
    reading.notes.append(f"the same walls are drawn {len(floors)} times, and were read once")
    return (marked or floors)[:1]


def _exits(floor: Floor) -> NDArray[np.uint8]:
    north, west = (~floor.north).view(np.uint8), (~floor.west).view(np.uint8)
    return np.asarray(north[:-1] | north[1:] << 1 | west[:, :-1] << 2 | west[:, 1:] << 3, np.uint8)


def _marks(floors: Sequence[Floor], style: WallStyle) -> dict[int, _Marks]:
    """Whatever is written in the drawing, by meaning. A symbol in a gap belongs to the room beside it."""
    parts = []
    for level, floor in enumerate(floors):
        rows, cols = np.divmod(np.flatnonzero(floor.page >= styles.ROUTE), floor.page.shape[1])
        codes = floor.page[rows, cols]
        in_word = (cols > 0) & (floor.page[rows, cols - 1] == styles.LETTER)
        codes[in_word & (codes >= styles.START)] = styles.LETTER
        below = rows - (style.kind is Kind.UNDERSCORES)
        room = np.column_stack([below // floor.height, cols // floor.width])
        room = room.clip(0, np.subtract(floor.solid.shape, 1))
        levels = np.full(len(rows), level)
        table = np.column_stack([codes, levels, room, levels, rows, cols])
        parts.append(table[~floor.solid[tuple(room.T)]] if floor.solid.any() else table)
    table = np.concatenate(parts)
    present = np.flatnonzero(np.bincount(table[:, 0])).tolist()
    return {code: _Marks(*np.hsplit(table[table[:, 0] == code, 1:], 2)) for code in present}


def _explain(floors: Sequence[Floor], marks: dict[int, _Marks], style: WallStyle, reading: Reading) -> None:
    roles = {styles.START: "start is", styles.GOAL: "goal is", styles.ROUTE: "a drawn route is"}
    legend = [f"thin walls are {style.legend()}, and each room is a cell"]
    legend += [
        f"{role} {quoted(marks[code].symbols(floors))}" for code, role in roles.items() if code in marks
    ]
    if any(floor.solid.any() for floor in floors):
        legend.append("a filled room is solid")
    reading.notes.append("; ".join([legend[0], ", ".join(legend[1:])]).removesuffix("; "))
    unknown = [
        found for code, found in marks.items() if code not in roles and (code < styles.UP or len(floors) == 1)
    ]
    if unknown:
        symbols = "".join(found.symbols(floors) for found in unknown)
        line = min(found.line(floors) for found in unknown)
        reading.warnings.append(f"{quoted(symbols)} taken as floor, first on line {line}")


def _add_stairs(
    exits: NDArray[np.uint8],
    solid: NDArray[np.bool_],
    floors: Sequence[Floor],
    marks: dict[int, _Marks],
    reading: Reading,
) -> None:
    up, down = np.zeros((2, *exits.shape), np.bool_)
    for mask, way in ((up, styles.UP), (down, styles.DOWN)):
        for code in marks.keys() & {way, styles.UP_AND_DOWN}:
            mask[tuple(marks[code].rooms.T)] = True
    count = len(floors)
    if not up.any() and not down.any():
        up[:-1] = down[1:] = ~solid[:-1] & ~solid[1:]
        reading.warnings.append(
            f"{count} levels, with no stairs marked U or D; a move goes up or down from any room"
        )
    elif (down[0].any() or up[-1].any()) and not (up[0].any() or down[-1].any()):
        up, down = down, up
        reading.notes.append(
            f"{count} levels, the highest first; D leads to the next and U to the one before"
        )
    else:
        reading.notes.append(f"{count} levels; U leads to the next and D to the one before")
    if (up[:-1] != down[1:]).any():
        reading.warnings.append("some stairs are marked at one end only, and so are one-way")
    exits |= up * np.uint8(Direction.UP) | down * np.uint8(Direction.DOWN)
