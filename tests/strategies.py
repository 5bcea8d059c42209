"""Hypothesis strategies for mazes of every kind."""

import numpy as np
from hypothesis import strategies as st

import mazekit as mk
from mazekit.coordinates import opposite, sides, steps

SHAPES = st.tuples(st.integers(1, 9), st.integers(1, 9)) | st.tuples(*[st.integers(1, 4)] * 3)
PRICES = [[2.5], [1, 2, 3, 9], [0, 1], [0, 0.1, 0.25, 7.5, np.inf], [1e-9, 1, 1e9]]


def thin_walls(rng, shape, share=0.3):
    """Exits in which neighbours agree and the outer wall is closed."""
    exits = np.zeros(shape, np.uint8)
    for direction, step in list(steps(len(shape)).items())[::2]:
        here, there = sides(step)
        passage = (rng.random(exits[here].shape) > share).astype(np.uint8)
        exits[here] |= passage * np.uint8(direction)
        exits[there] |= passage * np.uint8(opposite(direction))
    return exits


@st.composite
def mazes(
    draw,
    shapes=SHAPES,
    walls=("none", "thin", "one-way"),
    costs=("none", "cell", "move"),
    diagonal=(False, False, True),
    goal_counts=(1, 1, 1, 2, 5),
):
    """A maze whose start and goals are open cells. Each argument lists the choices to draw from."""
    shape = draw(shapes)
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    fields = {"blocked": rng.random(shape) < draw(st.sampled_from([0.2, 0, 0.1, 0.4]))}
    ways = 2 * len(shape)
    match draw(st.sampled_from(walls)):
        case "thin":
            fields["exits"] = thin_walls(rng, shape)
        case "one-way":
            fields["exits"] = rng.integers(2**ways, size=shape) | rng.integers(2**ways, size=shape)
    ends = [tuple(rng.integers(shape).tolist()) for _ in range(1 + draw(st.sampled_from(goal_counts)))]
    match draw(st.sampled_from(costs)):
        case "cell":
            fields["costs"] = rng.choice(draw(st.sampled_from(PRICES)), shape).astype(float)
        case "move":
            fields["move_costs"] = rng.choice(draw(st.sampled_from(PRICES)), (*shape, ways))
    for end in ends:
        fields["blocked"][end] = False
        if "costs" in fields and fields["costs"][end] == np.inf:
            fields["costs"][end] = 1
    slanted = "move_costs" not in fields and draw(st.sampled_from(diagonal))
    return mk.Maze(**fields, start=ends[0], goals=ends[1:], diagonal=slanted)


def sketch(text, **fields):
    """A maze from rows joined by `/`: `#` is a wall, `S` the start, `E` a goal."""
    chars = np.array([list(row) for row in text.split("/")])
    start = next(iter(np.argwhere(chars == "S")), None)
    return mk.Maze(blocked=chars == "#", start=start, goals=chars == "E" if "E" in text else None, **fields)


def as_blocks(maze):
    """The rooms and passages of a flat maze of thin walls."""
    blocked = np.ones(2 * np.array(maze.shape) + 1, bool)
    blocked[1::2, 1::2] = False
    blocked[2::2, 1::2] = maze.exits & mk.Direction.SOUTH == 0
    blocked[1::2, 2::2] = maze.exits & mk.Direction.EAST == 0
    return blocked
