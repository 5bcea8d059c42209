"""Drawings of a run."""

import numpy as np
import pytest
from PIL import Image

import mazekit as mk
from mazekit import mouse
from mazekit.mouse.tracing import trace
from mazekit.render.scene import palette

FIELD = mk.Maze(shape=(3, 3), start=(2, 0), goals=[(0, 2)])
CORRIDOR = mk.Maze(shape=(21, 1), start=(20, 0), goals=[(0, 0)])


def test_a_trace_takes_the_runs_time_at_its_own_speeds():
    found = mouse.run(mouse.generate(seed=1))
    points, speeds, seconds = trace(found.legs, found.model)
    metres = np.hypot(*np.diff(points, axis=0).T) * found.model.cell
    moving = metres > 0
    assert seconds[-1] == pytest.approx(found.seconds)
    assert metres.sum() == pytest.approx(found.metres)
    assert (metres / np.diff(seconds))[moving] == pytest.approx((speeds[1:] + speeds[:-1])[moving] / 2, 0.01)


def test_a_straight_is_fastest_in_its_middle(tmp_path):
    mouse.draw(CORRIDOR, tmp_path / "run.png", legend=False)
    pixels = np.asarray(Image.open(tmp_path / "run.png"))
    line = pixels[:, pixels.shape[1] // 2]
    (fast,) = np.nonzero([palette.hex_colour(colour) == palette.SPEED[-1] for colour in line])
    # It needs 0.875 m of the 3.6 m to reach its top speed, and as much to brake.
    assert len(fast) / (20 * 32) == pytest.approx(1 - 2 * 0.875 / 3.6, abs=0.05)
    assert fast.mean() == pytest.approx(len(line) / 2, abs=2)


def test_a_picture_gives_both_times_and_reads_back(tmp_path):
    maze = mouse.generate(seed=3)
    found = mouse.run(maze)
    for suffix in ("svg", "png"):
        mouse.draw(maze, tmp_path / f"run.{suffix}", found, title="<b>")
    text = (tmp_path / "run.svg").read_text("utf-8")
    assert all(
        part in text for part in (f"{found.seconds:.3f} s", f"{found.shortest.seconds:.3f} s", "&lt;b")
    )
    assert mouse.run(mk.read(tmp_path / "run.png")) == found


def test_text_shows_the_diagonals(tmp_path):
    mouse.draw(FIELD, tmp_path / "run.txt")
    assert (tmp_path / "run.txt").read_text("utf-8").count("╱") == 2


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf", "gif", "txt"])
@pytest.mark.parametrize(
    ("maze", "model"),
    [
        (FIELD.replace(exits=np.zeros((3, 3), np.uint8)), None),
        (FIELD.replace(goals=[(2, 0)]), None),
        (FIELD.replace(goals=[(0, 0)]), mouse.Model(top_speed=1.5)),
    ],
    ids=["no run", "no move", "one speed and no turn"],
)
def test_the_barest_runs_are_drawn(tmp_path, maze, model, suffix):
    mouse.draw(maze, file := tmp_path / f"run.{suffix}", mouse.run(maze, model))
    assert file.stat().st_size


@pytest.mark.parametrize(
    ("name", "found", "message"),
    [
        ("a.stl", None, "the name must end in"),
        ("a.png", mouse.run(CORRIDOR), "of another maze"),
        ("a.png", mk.solve(FIELD), "not Solution"),
        ("a.txt", mouse.explore(FIELD), "cannot be drawn as text"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, name, found, message):
    with pytest.raises(mk.MazeError, match=message):
        mouse.draw(FIELD, tmp_path / name, found)
    assert not list(tmp_path.iterdir())
