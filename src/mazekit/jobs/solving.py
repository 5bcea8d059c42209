"""The job behind ``mazekit solve``: read one input, search it, and report and draw the result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mazekit.formats.boards import NotAMazeError
from mazekit.jobs.inputs import Input, ReadOptions, read_input
from mazekit.jobs.report import Report, reporting
from mazekit.jobs.routes import GEOJSON, geojson_bytes, require_raster, route_fields
from mazekit.jobs.searching import in_cells, rule_fields
from mazekit.maze import frame_of
from mazekit.render.drawing import encoder_for, findings_of, is_animation, picture_of
from mazekit.render.look import Look
from mazekit.render.terminal import Screen, draw_text, why_not_drawn
from mazekit.render.terminal.findings import findings_marks
from mazekit.search import solve
from mazekit.search.options import SearchOptions
from mazekit.support.files import suffix_of, write_bytes

if TYPE_CHECKING:
    from mazekit.coordinates import Shape
    from mazekit.jobs.boards import Watch
    from mazekit.search import Solution

COLUMNS = (
    *("file", "status", "format", "shape", "moves", "cost", "algorithm", "optimal", "explored", "seed"),
    *("lattice", "grid", "output", "warnings", "error"),
    *("directions", "waypoints", "length", "map_length", "unit", "nearest", "stopped_by", "best_cost"),
    "tiling",
)


def solve_input(
    source: Input,
    output: str | None = None,
    *,
    reading: ReadOptions,
    searching: SearchOptions,
    screen: Screen | None = None,
    time_limit: float = 60,
    watch: Watch | None = None,
    explored: bool = False,
) -> Report:
    """Read and solve; save a drawing as ``output``, and put one for ``screen`` in the report."""
    with reporting(source.name) as report:
        try:
            maze = read_input(source, reading)
        except NotAMazeError as board:
            options = {"screen": screen, "time_limit": time_limit, "watch": watch}
            return _solve_board(Input(source.name, board.content), output, reading, searching, **options)
        report.add_source(maze)
        searching = in_cells(searching, maze, report)
        frame, as_geojson = frame_of(maze), suffix_of(output or "") == GEOJSON
        if as_geojson:
            require_raster(frame)
        found = solve(maze, **searching._asdict(), record=explored or is_animation(output or ""))
        report.fields |= solution_fields(found, maze.shape) | rule_fields(searching)
        report.fields |= route_fields(found, searching, frame)
        if frame:
            report.fields["cell_size"] = frame.cell_size
        findings, route = findings_of(found, searching), (found.nearest or found).path
        if why := findings.why:
            from mazekit.jobs.explaining import explanation_fields

            report.fields |= explanation_fields(why)
        if picture := picture_of(maze):
            findings = findings._replace(trace=picture.trace(route))
            report.fields |= {
                "lattice": picture.lattice,
                "trace": picture.trace(found.path) if found.nearest else findings.trace,
            }
            if why and why.walls and not picture.lattice:
                row, col = picture.centres(why.walls[0].cell)[0]
                report.notes.append(f"the first wall in the way is at pixel ({row}, {col})")
        if output is not None:
            look = Look(explored=explored)
            made = geojson_bytes(report.fields) if as_geojson else encoder_for(output)(maze, findings, look)
            write_bytes(output, made)
            report.fields["output"] = output
        elif screen is not None:
            if picture is None or picture.lattice:
                marks = findings_marks(maze, findings)
                report.drawing = draw_text(maze, route, marks=marks, screen=screen)
            if picture:
                shown = "the route" if found else "how far the start reaches" if why else "the ends"
                report.notes.append(f"-o FILE.png draws {shown} on the picture")
            elif report.drawing is None:
                listed = "route" if len(route) else "walls" if findings.walls_to_remove else None
                report.notes.append(
                    f"{why_not_drawn(maze)}; -o FILE saves a drawing"
                    + (f", and --json lists the {listed}" if listed else "")
                )
    return report


def _solve_board(
    source: Input, output: str | None, reading: ReadOptions, searching: SearchOptions, **options: Any
) -> Report:
    from mazekit.jobs.boards import solve_board

    report = solve_board(source, output, seed=searching.seed or 0, **options)
    if reading._replace(format=None) != ReadOptions() or searching._replace(seed=None) != SearchOptions():
        report.warnings.append("this is a Lazors board, so the options for mazes were ignored")
    return report


def solution_fields(found: Solution, shape: Shape | None = None) -> dict[str, Any]:
    """Giving the ``shape`` saves building ``found.maze``, which takes longer than a small search."""
    fields: dict[str, Any] = {
        "status": found.status,
        "shape": shape or found.maze.shape,
        "moves": found.moves,
        "cost": found.cost,
        "path": found.path,
        "algorithm": found.algorithm,
        "optimal": found.optimal,
        "explored": found.explored,
    }
    if found.algorithm == "random":
        worst = {"moves": found.worst.moves, "cost": found.worst.cost} if found.worst else None
        fields |= {"trials": found.trials, "seed": found.seed, "worst": worst}
    return fields
