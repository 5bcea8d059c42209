"""The `ascii` format: drawings in blocks, a character a cell, and (through `thin`) with thin walls."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from mazekit.errors import FormatError
from mazekit.formats import thin
from mazekit.formats.base import FAINT, LIKELY, NO, POSSIBLE, Reading
from mazekit.formats.blocks import has_thin_walls
from mazekit.formats.grids.gaps import ends_from_gaps
from mazekit.formats.grids.grid import OPEN_FLOORS, SymbolGrid, floor_texts, symbols_for, usual_width
from mazekit.formats.grids.headings import headed_floors, is_heading
from mazekit.formats.grids.labels import without_labels
from mazekit.formats.grids.padding import filled_out, report_rows_of_spaces, report_short_rows, with_corridor
from mazekit.formats.grids.spacing import cell_rows, narrowed
from mazekit.formats.loss import flat, marked_blocks
from mazekit.maze import Maze
from mazekit.support.wording import option
from mazekit.text import (
    OPEN_CELL,
    SAMPLE_LINES,
    SAMPLE_WIDTH,
    Document,
    Line,
    paragraphs,
    quoted,
    symbols_in,
    without_prose,
    without_tabs,
)

WALLS = "#*%Xx█■▓▒⬛🧱"
FLOORS = " .-·"
STARTS = "Ss"
GOALS = "EeGgFf"
ROUTE = "*"
PACMAN_FLOORS = "Go1234"  # ghosts, capsules and numbered players
PALE_FLOORS = "⬜□░_"  # only beside a known wall, since they may be walls themselves
START_EMOJI = "🟢🟩🐭🐁"  # these too, if there is more than one
GOAL_EMOJI = "🔴🟥🏁🚩🎯🧀"
_OTHER_DIGIT = {"0": "1", "1": "0"}  # the floor, when one of the two is named as the wall
_SYMBOLS = frozenset(WALLS + FLOORS + STARTS + GOALS + "@PoAB⬜□░" + START_EMOJI + GOAL_EMOJI)


def _is_row(text: str, wall: str | None, legend: frozenset[str]) -> bool:
    marks = "".join(text.split())
    if any(set(word) - legend for word in re.findall(r"[^\W\d_]{3,}", text)):
        return False
    if wall is not None and not set(marks).isdisjoint(wall) and len(set(marks)) <= 5:
        return True  # with its walls named, a drawing may use any floor
    if not set(marks).isdisjoint(WALLS):
        marks = marks.replace("_", ".")
    return bool(marks.strip("-+|=:")) and 2 * sum(mark in legend for mark in marks) > len(marks)


def _symbols(lines: Sequence[Line], wall: str | None) -> frozenset[str]:
    """What rows may be drawn with. Beside named walls, that is any letter of the equally long lines."""
    if wall is None:
        return _SYMBOLS
    walled = [line for line in lines[:SAMPLE_LINES] if not set(wall).isdisjoint(line.text[:SAMPLE_WIDTH])]
    width = usual_width(walled) if walled else 0
    rows = [line for line in walled if len(line.text) == width]
    letters = filter(str.isalpha, symbols_in(rows)) if len(rows) > 1 else ()
    return _SYMBOLS.union(wall, _OTHER_DIGIT.get(wall, ""), letters)


def _rows(lines: Sequence[Line], reading: Reading) -> list[Line]:
    """The drawing's lines, without the labels, prose and rules around it."""
    is_row = partial(_is_row, wall=reading.wall, legend=_symbols(lines, reading.wall))
    lines = without_labels(lines, is_row, reading)
    rows = without_prose(lines, is_row)
    if rows:
        reading.doubt_skipped(lines, [row for row in rows if not is_heading(row)] or rows, "SE")
    return rows


def _thin_style(document: Document, reading: Reading) -> thin.WallStyle | None:
    """Naming the walls asks for a cell a character, whatever they are."""
    return thin.style_of(document.sample) if reading.wall is None else None


def sniff(document: Document, reading: Reading) -> int:
    if _thin_style(document, reading):
        return LIKELY
    rows = _rows(document.sample, Reading(wall=reading.wall))
    symbols = set("".join(row.text for row in rows))
    if not rows:
        return NO
    if reading.wall is not None and set(reading.wall) <= set("0123456789, "):
        spaces_are_floor = symbols == {reading.wall, " "} and reading.wall * 2 in rows[0].text
        return LIKELY if spaces_are_floor or symbols & set(STARTS + "@") else FAINT  # otherwise, a matrix
    if symbols.isdisjoint(WALLS + STARTS + (reading.wall or "")) or len(rows) < len(document.sample) // 10:
        return FAINT
    return POSSIBLE


def read(document: Document, reading: Reading) -> Maze:
    style = _thin_style(document, reading)
    if style and (rows := thin.inside_frame(document.lines, style, "#%█")):
        reading.notes.append("the frame round the blocks is not counted")
        return _read_blocks([rows], rows, document, reading)
    if style:
        maze, doors = thin.read_drawing(document, style, reading)
        _warn_of_goals(maze, reading)
        return thin.ends_from_doors(maze, doors, reading)
    lines = _rows(document.lines, reading)
    if not lines:
        message = "there are no rows of walls (#, *, %, X or █); name other walls with " + option("wall")
        raise FormatError(message, document.lines[0].number)
    reading.note_skipped(document.lines, lines)
    groups = [floor for group in headed_floors(lines, document.lines) for floor in _between_rules(group)]
    if not any(groups):
        raise FormatError(
            "the levels have headings but no rows; draw each under its heading", lines[0].number
        )
    rows = cell_rows(without_tabs([row for group in groups for row in group]), FLOORS[1:], reading)
    return _read_blocks(groups, rows, document, reading)


def _read_blocks(groups: list[list[Line]], rows: list[Line], document: Document, reading: Reading) -> Maze:
    """``groups`` are the rows as the file's headings part them."""
    wall = reading.wall or _commonest_wall(rows)
    if reading.wall is None:
        rows = narrowed(rows, wall, reading)
    rows = with_corridor(rows, wall, document, reading)
    grid = SymbolGrid(filled_out(rows, wall, FLOORS[1:]))
    if reading.shape is not None:
        grid.stack(reading.shape)
    elif (count := _floor_count(grid.rows, groups, wall, reading)) > 1:
        grid.stack((count, len(rows) // count, grid.shape[-1]))
        reading.notes.append(f"{count} levels; {OPEN_FLOORS}")
    starts, goals, floors = _legend(grid, wall)
    floors += _pale_floors(grid, wall, reading)
    _check_symbols(grid, wall, starts + goals + floors, reading)
    _doubt_lone_floor(grid, wall + goals, reading)
    legend = {"walls are": wall, "start is": starts, "goal is": goals, "floor is also": floors}
    reading.notes.append(
        "a Pacman layout: " * (goals == ".")
        + ", ".join(f"{role} {quoted(marks)}" for role, marks in legend.items() if marks)
    )
    maze = Maze(
        blocked=grid.mask(wall),
        start=reading.start or (grid.single(starts, "start") if starts else None),
        goals=reading.goals if reading.goals is not None or not goals else grid.cells(goals),
    )
    report_short_rows(rows, document, reading, ends_are_gaps=maze.start is None or maze.goals is None)
    report_rows_of_spaces(list(grid.rows), wall, document, reading)
    _warn_of_goals(maze, reading)
    return ends_from_gaps(maze, reading)


def _legend(grid: SymbolGrid, wall: str) -> tuple[str, str, str]:
    """The symbols that this grid uses for its start, its goals and unusual floor."""

    def used(symbols: str) -> str:
        return "".join(symbol for symbol in symbols if symbol in grid and symbol not in wall)

    def lone(symbols: str) -> str:
        return "".join(symbol for symbol in used(symbols) if grid.mask(symbol).sum() == 1)

    if starts := used(STARTS) or lone(START_EMOJI):
        return starts, used(GOALS) or lone(GOAL_EMOJI), ""
    if used("AB") == "AB":
        return "A", "B", ""
    players = used("P") or (wall == "%" and used(" ") and used("1234"))
    if players and not used("EeFf") and (wall == "%" or used(" .") == " ."):
        return used("P"), used("."), used(PACMAN_FLOORS)
    return used("P") or lone("@"), used(GOALS), ""


def _pale_floors(grid: SymbolGrid, wall: str, reading: Reading) -> str:
    pale = PALE_FLOORS + _OTHER_DIGIT.get(wall, "")
    floors = "".join(symbol for symbol in pale if symbol in grid and symbol not in wall)
    if not floors or not any(symbol in grid for symbol in wall):
        return ""
    rim = grid.mask(floors)
    rim[..., 1:-1, 1:-1] = True
    if reading.wall is None and min(grid.shape[-2:]) > 2 and rim.size - rim.sum() <= 2:
        reading.warnings.append(
            f"{quoted(floors)} runs all round the edge, but was taken as floor; "
            f"if it is wall, give " + option("wall")
        )
    return floors


def _doubt_lone_floor(grid: SymbolGrid, taken: str, reading: Reading) -> None:
    """One cell of floor unlike all the rest may be a wall that was mistyped or left empty."""
    kinds = [marks for marks in (" " + OPEN_CELL, *".-", *PALE_FLOORS) if set(marks).isdisjoint(taken)]
    kinds = [marks for marks in kinds if any(mark in grid for mark in marks)]
    counts = {marks: int(grid.mask(marks).sum()) for marks in kinds} if len(kinds) > 1 else {}
    for marks, count in counts.items():
        if count == 1 and max(counts.values()) > 2:
            cell = grid.cells(marks)[0]
            reading.warnings.append(
                f"cell {cell[-1] + 1} of line {grid.line(cell)} was read as floor, "
                f"but is the only floor drawn as {quoted(marks[0])}"
            )


def _warn_of_goals(maze: Maze, reading: Reading) -> None:
    if reading.goals is None and maze.goals is not None and len(maze.goals) > 1:
        reading.warnings.append(f"{len(maze.goals)} cells are marked as goals; reaching any one will do")


def _between_rules(rows: list[Line]) -> list[list[Line]]:
    """Floors with a rule between them. Dashes are a row of floor unless they lie between two whole walls."""
    floors: list[list[Line]] = [[]]
    for index, row in enumerate(rows):
        if 0 < index < len(rows) - 1 and row.text[-1] in "-=" and len(set(row.text.strip())) == 1:
            beside = rows[index - 1].text + rows[index + 1].text
            if floors[-1] and (row.text[-1] == "=" or not beside.strip(WALLS + " ")):
                floors.append([])
                continue
        floors[-1].append(row)
    return floors


def _commonest_wall(rows: Sequence[Line]) -> str:
    for texts in ([row.text[:SAMPLE_WIDTH] for row in rows[:SAMPLE_WIDTH]], [row.text for row in rows]):
        text = "".join(texts)
        if found := [wall for wall in WALLS if wall in text]:
            return max(found, key=text.count)
    return WALLS[0]


def _floor_count(rows: Sequence[Line], headed: list[list[Line]], wall: str, reading: Reading) -> int:
    """How many floors the headings or blank lines make. A stray blank line makes none."""
    floors = headed if len(headed) > 1 else paragraphs(rows)
    if len(floors) == 1:
        return 1

    def walled(row: Line) -> bool:
        return len(row.text) - sum(map(row.text.count, set(wall))) <= min(2, len(row.text) // 3)

    inner = [walled(row) for floor in floors for row in (floor[0], floor[-1])]
    top, *inner, bottom = inner
    odd = next((floor for floor in floors if len(floor) != len(floors[0])), None)
    if odd and (len(headed) > 1 or (all(inner) and min(map(len, floors)) > 2)):
        raise FormatError(f"this level has {len(odd)} rows, expected {len(floors[0])}", odd[0].number)
    if len(headed) == 1 and (odd or (top and bottom and not all(inner))):
        reading.warnings.append(
            f"the blank line above line {floors[1][0].number} was ignored; if there are several levels, "
            f"give " + option("shape")
        )
        return 1
    return len(floors)


def _check_symbols(grid: SymbolGrid, wall: str, ends: str, reading: Reading) -> None:
    known = wall + FLOORS + ends
    if reading.wall is not None:
        if not any(symbol in grid for symbol in wall):
            reading.warnings.append(f"the maze has no {quoted(wall)}, which " + option("wall") + " names")
        if others := grid.others(known):
            reading.warnings.append(
                f"{quoted(others)} taken as floor, since " + option("wall") + " does not list it"
            )
        return
    grid.allow(
        known + ROUTE,
        f"walls are {quoted(wall)}, floor is a space, '.' or '-', and the ends are S and E. "
        f"To read other symbols as floor, name the walls with " + option("wall"),
    )
    if ROUTE in grid and wall != ROUTE:
        reading.warnings.append(
            "'*' taken as a drawn route, and so as floor; if it is wall, give " + option("wall")
        )


def fit(maze: Maze) -> Maze:
    maze = flat(maze) if maze.shape[0] == 1 else maze
    return thin.fit(maze) if has_thin_walls(maze) else marked_blocks(maze)


def write(maze: Maze) -> bytes:
    if maze.exits is not None:
        return thin.draw(maze, post="+", goal="E")
    symbols = symbols_for(maze.blocked, "#", ".")
    if maze.goals is not None:
        symbols[tuple(maze.goals.T)] = ord("E")
    if maze.start is not None:
        symbols[maze.start] = ord("S")
    floors = floor_texts(symbols)
    plain = b"\n".join(floors)
    if len(floors) == 1 or _floor_count(Document(plain).lines, [[]], "#", Reading()) == len(floors):
        return plain
    # Blank lines alone would be taken for stray ones.
    return b"\n".join(b"Level %d\n%s" % numbered for numbered in enumerate(floors))
