"""What the terminal tells a person to do about a maze with no route."""

import mazekit as mk
from mazekit.analysis.explanation import explain
from mazekit.cli.no_route import no_route_lines
from mazekit.jobs.explaining import explanation_fields


def test_a_way_between_levels_is_to_be_added():
    maze = mk.Maze(
        exits=[[[0, 0]], [[0, 15]]], blocked=[[[0, 1]], [[0, 0]]], start=(0, 0, 0), goals=[(1, 0, 1)]
    )
    assert no_route_lines(explanation_fields(explain(maze)), False)[1:] == [
        "2 changes would open a way:",
        "  add a way up at (0, 0, 0)",
        "  remove the east wall of (1, 0, 0)",
    ]
