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
from mazekit.formats.grids.headings import headed_floors
from mazekit.formats.grids.labels import without_labels
from mazekit.formats.grids.spacing import cell_rows, narrowed
from mazekit.formats.loss import flat, marked_blocks
from mazekit.maze import Maze
from mazekit.support.limits import check_shape
from mazekit.support.wording import option
from mazekit.text import SAMPLE_WIDTH, Document, Line, paragraphs, quoted, without_prose, without_tabs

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
_SYMBOLS = frozenset(WALLS + FLOORS + STARTS + GOALS + "PoAB⬜□░" + START_EMOJI + GOAL_EMOJI)


def _is_row(text: str, wall: str | None) -> bool:
    legend = _SYMBOLS.union(wall, _OTHER_DIGIT.get(wall, "")) if wall else _SYMBOLS
    marks = "".join(text.split())
    if any(set(word) - legend for word in re.findall(r"[^\W\d_]{3,}", text)):
        return False
    if wall is not None and not set(marks).isdisjoint(wall) and len(set(marks)) <= 5:
        return True  # with its walls named, a drawing may use any floor
    if not set(marks).isdisjoint(WALLS):
        marks = marks.replace("_", ".")
    return bool(marks.strip("-+|=:")) and 2 * sum(mark in legend for mark in marks) > len(marks)


def _rows(lines: Sequence[Line], reading: Reading) -> list[Line]:
    """The drawing's lines, without the labels, prose and rules around it."""
    is_row = partial(_is_row, wall=reading.wall)
    lines = without_labels(lines, is_row, reading)
    rows = without_prose(lines, is_row)
    if rows and any("-" in row.text for row in rows):  # dashes are floor, so a row of them is no rule
        width, first = len(rows[0].text), lines.index(rows[0])
        last = first + len(rows) - 1
        while first > 0 and set(lines[first - 1].text) <= set("- ") and len(lines[first - 1].text) == width:
            first -= 1
        while (
            last + 1 < len(lines)
            and set(lines[last + 1].text) <= set("- ")
            and len(lines[last + 1].text) == width
        ):
            last += 1
        return list(lines[first : last + 1])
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
        return FAINT if symbols.isdisjoint(STARTS) else LIKELY  # without an S, digits are a matrix
    if symbols.isdisjoint(WALLS + STARTS + (reading.wall or "")) or len(rows) < len(document.sample) // 10:
        return FAINT
    return POSSIBLE


def read(document: Document, reading: Reading) -> Maze:
    style = _thin_style(document, reading)
    if style and (rows := thin.inside_frame(document.lines, style, "#%█")):
        reading.notes.append("the frame round the blocks is not counted")
        return _read_blocks([rows], rows, reading)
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
    rows = cell_rows(without_tabs([row for group in groups for row in group]), FLOORS[1:], reading)
    return _read_blocks(groups, rows, reading)


def _read_blocks(groups: list[list[Line]], rows: list[Line], reading: Reading) -> Maze:
    """``groups`` are the rows as the file's headings part them."""
    wall = reading.wall or _commonest_wall(rows)
    if reading.wall is None:
        rows = narrowed(rows, wall, reading)
    rows = _with_corridor(rows, wall, reading)
    grid = _grid(rows, wall, reading)
    if reading.shape is not None:
        grid.stack(reading.shape)
    elif (count := _floor_count(grid.rows, groups, wall, reading)) > 1:
        grid.stack((count, len(rows) // count, grid.shape[-1]))
        reading.notes.append(f"{count} floors; {OPEN_FLOORS}")
    starts, goals, floors = _legend(grid, wall)
    floors += _pale_floors(grid, wall, reading)
    _check_symbols(grid, wall, starts + goals + floors, reading)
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
    return used("P"), used(GOALS), ""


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


def _warn_of_goals(maze: Maze, reading: Reading) -> None:
    if reading.goals is None and maze.goals is not None and len(maze.goals) > 1:
        reading.warnings.append(f"{len(maze.goals)} cells are marked as goals; reaching any one will do")


def _with_corridor(rows: list[Line], wall: str, reading: Reading) -> list[Line]:
    """A blank line in a maze that has no other way in or out is an open row, stripped by an editor."""
    parts = paragraphs(rows)
    if len(parts) != 2 or parts[1][0].number - parts[0][-1].number != 2:
        return rows
    width, top, bottom = len(rows[0].text), rows[0].text, rows[-1].text
    closed = all(len(text) == width and text[0] in wall and text[-1] in wall for _, text in rows)
    if not closed or (top + bottom).strip(wall) or any(text.strip(wall + " ") for _, text in rows):
        return rows
    if any(" " in text for _, text in rows) and not (parts[0][-1].text + parts[1][0].text).strip(wall):
        return rows  # two floors, each walled all round
    corridor = Line(parts[0][-1].number + 1, " " * width)
    reading.notes.append(f"line {corridor.number} is blank, so it is an open row from side to side")
    return [*parts[0], corridor, *parts[1]]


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


def _grid(rows: list[Line], wall: str, reading: Reading) -> SymbolGrid:
    """Where spaces are floor, a short row has had its last cells stripped by an editor."""
    widths = [len(row.text) for row in rows]
    width = max(widths)
    if min(widths) == width:
        return SymbolGrid(rows)
    usual = usual_width(rows)
    dotted = any(floor in text for _, text in rows for floor in FLOORS[1:])
    spaces = " " in wall or any(" " in text for _, text in rows)
    sticks_out = usual < width and widths[0] == widths[-1] == usual
    if sticks_out or (dotted and not spaces):
        return SymbolGrid(rows)
    short = [row.number for row in rows if len(row.text) < width]
    marked = all(any(mark in text for _, text in rows for mark in marks) for marks in (STARTS, GOALS))
    remark = f"line {short[0]} is shorter than the {width} cells of the longest; the missing cells are open"
    (reading.warnings if marked else reading.notes).append(remark)
    check_shape((len(rows), width))
    return SymbolGrid([Line(number, text.ljust(width)) for number, text in rows])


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
        raise FormatError(f"this floor has {len(odd)} rows, expected {len(floors[0])}", odd[0].number)
    if len(headed) == 1 and (odd or (top and bottom and not all(inner))):
        reading.warnings.append(
            f"the blank line above line {floors[1][0].number} was ignored; if there are several floors, "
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
