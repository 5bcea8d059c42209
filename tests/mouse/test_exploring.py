import io
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mms_simulator import walled
from PIL import Image

import mazekit
from mazekit import Direction, MazeError, mouse
from mazekit.render.scene import palette

SIDES = {(-1, 0): Direction.NORTH, (1, 0): Direction.SOUTH, (0, -1): Direction.WEST, (0, 1): Direction.EAST}
MODELS = [None, mouse.Model(turn_seconds=0.3), mouse.Model(top_speed=1.5), mouse.Model(turn_speed=0.2)]


@st.composite
def mazes(draw):
    shape = draw(st.tuples(st.integers(1, 8), st.integers(1, 8)))
    cell = st.tuples(*(st.integers(0, side - 1) for side in shape))
    maze = walled(shape, draw(st.integers(0, 999)), draw(st.sampled_from([0.1, 0.3, 0.45])))
    return maze.replace(start=draw(cell), goals=draw(st.lists(cell, min_size=1, max_size=3, unique=True)))


def with_unseen_sides(maze, path, *, open_):
    """The maze with every side that no visited cell has opened, or walled."""
    visited, exits = set(map(tuple, path.tolist())), maze.exits.copy()
    for row, col in np.ndindex(maze.shape):
        for (down, right), side in SIDES.items():
            other = row + down, col + right
            if 0 <= other[0] < maze.shape[0] and 0 <= other[1] < maze.shape[1]:
                unseen = not {(row, col), other} & visited
                if unseen:
                    exits[row, col] = exits[row, col] & (255 - side) | (side if open_ else 0)
    return maze.replace(exits=exits)


@settings(max_examples=50)
@given(mazes(), st.sampled_from(MODELS), st.booleans())
def test_the_mouse_walks_legally_and_proves_its_run(maze, model, diagonal):
    found = mouse.explore(maze, model, diagonal=diagonal)
    path, goals = [tuple(cell) for cell in found.path.tolist()], set(map(tuple, maze.goals.tolist()))
    assert path[0] == maze.start and found.cells_visited == len(set(path)) and found.moves == len(path) - 1
    for here, there in pairwise(path):
        assert maze.exits[here] & SIDES[there[0] - here[0], there[1] - here[1]]
    assert bool(found) == bool(mazekit.solve(maze))
    assert found.moves_to_goal == next((move for move, cell in enumerate(path) if cell in goals), None)
    assert path[-1] == maze.start or not found
    # Whatever the sides that it had not seen by then might be, no other run could be faster.
    by_proof = found.path[: found.moves_to_proof + 1]
    for possible in (maze, *(with_unseen_sides(maze, by_proof, open_=open_) for open_ in (True, False))):
        assert mouse.run(possible, model, diagonal=diagonal).seconds == pytest.approx(found.run.seconds)


@settings(max_examples=25)
@given(mazes(), st.booleans())
def test_walls_that_it_never_saw_do_not_steer_it(maze, open_):
    path = mouse.explore(maze).path
    assert np.array_equal(mouse.explore(with_unseen_sides(maze, path, open_=open_)).path, path)


def test_it_looks_no_further_than_it_must():
    found = mouse.explore(walled((9, 9), 0, 0).replace(start=(8, 4), goals=[(0, 4)]))
    assert (found.cells_visited, found.moves_to_goal, found.moves_to_proof, found.moves) == (9, 8, 8, 16)
    assert found.run.commands == "F16"


@pytest.mark.parametrize(
    ("maze", "options", "cause"),
    [
        (walled((65, 64), 0, 0), {}, "too big to explore"),
        (mazekit.generate((2, 3, 3), seed=1), {}, "levels"),
        (walled((3, 3), 0, 0), {"model": 5}, "Model"),
        (walled((3, 3), 0, 0), {"diagonal": "no"}, "diagonal"),
    ],
)
def test_what_cannot_be_explored_is_refused(maze, options, cause):
    with pytest.raises(MazeError, match=cause):
        mouse.explore(maze, **options)


def pixels_of(picture, colour):
    return int((np.asarray(picture.convert("RGB")) == list(bytes.fromhex(colour[1:]))).all(axis=2).sum())


def test_the_film_uncovers_the_walls_and_ends_on_the_run(tmp_path):
    maze = mazekit.generate((4, 5), seed=3).replace(start=(3, 0), goals=[(1, 2)])
    found = mouse.explore(maze)
    mouse.draw(maze, tmp_path / "a.gif", found, legend=False, cell=28)
    film = Image.open(io.BytesIO((tmp_path / "a.gif").read_bytes()))
    assert film.n_frames == found.moves + 1
    first = film.convert("RGB")
    film.seek(found.moves)
    assert pixels_of(first, palette.RULE) > pixels_of(film, palette.RULE)
    assert pixels_of(first, palette.REACHED) < pixels_of(film, palette.REACHED)
    assert pixels_of(first, palette.ROUTE) == 0 < pixels_of(film, palette.ROUTE)


@pytest.mark.parametrize(("suffix", "goal"), [(".gif", (1, 0)), (".gif", (0, 1)), (".svg", (0, 1))])
def test_a_mouse_that_never_moves_is_drawn(tmp_path, suffix, goal):
    maze = walled((2, 2), 0, 1).replace(goals=[goal])
    found = mouse.explore(maze)
    mouse.draw(maze, tmp_path / f"a{suffix}", found)
    assert found.moves == 0 and bool(found) == (goal == maze.start)
    assert (tmp_path / f"a{suffix}").stat().st_size
