"""Text, blocks, pixels and open files: all that a program can do without touching the disk."""

import io

import numpy as np
import oracle
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image
from strategies import mazes, sketch

import mazekit as mk
from mazekit import lazors, mouse
from mazekit.examples import BOARDS, EXAMPLES, example_bytes

MAZE = mk.generate((5, 6), seed=1)
COSTLY = MAZE.replace(costs=np.arange(1, 31).reshape(5, 6))
HEX = mk.generate((4, 4), tiling="hex", seed=1)
PLAIN = {"walls": ("none", "thin"), "costs": ("none",), "diagonal": (False,)}


def meaning(maze):
    return maze.start, oracle.goal_cells(maze), sorted(oracle.graph(maze).edges(data="weight"))


@settings(max_examples=40)
@given(mazes())
def test_text_keeps_every_move_or_names_the_cure(maze):
    assert mk.parse(maze.to_text(format="json")) == maze
    try:
        text = maze.to_text()
    except mk.MazeError as error:
        assert 'format="json"' in str(error)
    else:
        assert meaning(mk.parse(text)) == meaning(maze)


def test_text_is_a_drawing_whatever_the_maze_was_read_from():
    maze = sketch("S.#/#.E")
    assert maze.to_text() == mk.parse(maze.to_text(format="json")).to_text() == "S.#\n#.E\n"


def test_text_loses_costs_only_if_allowed():
    with pytest.raises(mk.MazeError, match=r"costs.*lossy=True"):
        COSTLY.to_text()
    assert mk.parse(COSTLY.to_text(lossy=True)) == MAZE


@settings(max_examples=40)
@given(mazes(**PLAIN))
def test_blocks_double_the_shortest_route(maze):
    blocks, best = maze.to_blocks(), oracle.best(maze)
    assert blocks.exits is None and blocks.to_blocks() is blocks
    assert oracle.best(blocks) == (best and best * (1 if maze.exits is None else 2))


@pytest.mark.parametrize(
    "subject, options",
    [(MAZE, {"path": mk.solve(MAZE).path, "cell": 9}), (mk.solve(COSTLY), {}), (HEX, {"heat": True})],
)
def test_pixels_are_those_of_the_png(subject, options):
    mk.draw(subject, file := io.BytesIO(), format="png", legend=False, **options)
    pixels = mk.to_pixels(subject, **options)
    assert pixels.dtype == np.uint8 and pixels.flags.writeable
    assert np.array_equal(pixels, Image.open(file).convert("RGB"))


@settings(max_examples=25)
@given(st.integers(2, 9), st.integers(2, 9), st.integers(4, 20), st.booleans(), st.booleans())
@example(2, 2, 12, False, False)  # a mark chips the wall beside it
def test_pixels_read_back(rows, cols, cell, blocks, solved):
    maze = mk.generate((rows, cols), ends="farthest", seed=rows * cell)
    maze = maze.to_blocks() if blocks else maze
    assert mk.parse(mk.to_pixels(maze, mk.solve(maze).path if solved else None, cell=cell)) == maze


@pytest.mark.parametrize("maze", [MAZE, mk.generate((7, 7), algorithm="noise", seed=3)])
@pytest.mark.parametrize("padding", [((0, 16), (0, 24)), ((5, 5), (0, 0)), ((0, 0), (3, 0))])
def test_pixels_read_back_from_a_batch_padded_with_zeros(maze, padding):
    assert mk.parse(np.pad(mk.to_pixels(maze, cell=8), (*padding, (0, 0)))) == maze


def test_pixels_of_an_outline_read_back_after_another_program_saved_them():
    heart = mk.generate((12, 12), outline="heart", seed=1)
    Image.fromarray(mk.to_pixels(heart, cell=8)).save(file := io.BytesIO(), "PNG")
    assert mk.parse(file.getvalue()) == heart


@pytest.mark.parametrize("maze", [COSTLY, HEX, mk.generate((2, 3, 3), seed=1)])
def test_pixels_that_hide_part_of_the_maze_are_refused(maze):
    with pytest.raises(mk.FormatError, match="cannot be read back exactly"):
        mk.parse(mk.to_pixels(maze, cell=12))


def test_a_blue_edit_is_not_taken_for_a_route():
    pixels = mk.to_pixels(MAZE, cell=16)
    pixels[len(pixels) // 2, pixels.shape[1] // 2 + 8] = 0, 0, 255
    with pytest.raises(mk.FormatError, match="edits"):
        mk.parse(pixels)


def test_other_pixels_are_read_as_a_picture():
    blocked = MAZE.to_blocks().blocked
    pixels = np.kron(~blocked[..., None], np.full((8, 8, 3), 255, np.uint8))
    assert np.array_equal(mk.parse(pixels, shape=blocked.shape).blocked, blocked)


def saved(save, format, folder):
    save(file := io.BytesIO(), format=format)
    save(path := folder / f"saved.{format}")
    return file.getvalue(), path.read_bytes()


@pytest.mark.parametrize("format", ["json", "txt", "npy"])
def test_an_open_file_is_written_like_a_path(format, tmp_path):
    held, stored = saved(lambda file, **how: mk.write(MAZE, file, blocks=True, **how), format, tmp_path)
    assert held == stored and mk.read(io.BytesIO(held)) == MAZE.to_blocks()


@pytest.mark.parametrize(
    "save, subject, format",
    [
        *((mk.draw, MAZE, format) for format in ("png", "svg", "pdf", "txt")),
        (lazors.write, lazors.read("example:mirrors"), "bff"),
        (lazors.draw, lazors.read("example:mirrors"), "svg"),
        (mouse.draw, mk.read("example:contest"), "txt"),
        (lambda maze, file, **how: mk.book(file, mazes=[maze], seed=1, **how), MAZE, "pdf"),
    ],
)
def test_every_wing_saves_to_an_open_file(save, subject, format, tmp_path):
    held, stored = saved(lambda file, **how: save(subject, file, **how), format, tmp_path)
    assert held and held == stored


def test_an_open_file_has_its_format_in_its_name_and_stays_open(tmp_path):
    with open(tmp_path / "maze.json", "w+b") as file:
        mk.write(MAZE, file)
        file.seek(0)
        assert mk.read(file).source.format == "json"


def test_a_refusal_leaves_an_open_file_empty():
    with pytest.raises(mk.MazeError, match="costs"):
        mk.write(COSTLY, file := io.BytesIO(), format="ascii")
    assert not file.getvalue()


@pytest.mark.parametrize(
    "call, cure",
    [
        (lambda: mk.write(MAZE, io.BytesIO()), "give format="),
        (lambda: mk.draw(MAZE, io.BytesIO()), "give format="),
        (lambda: mk.draw(MAZE, io.StringIO(), format="svg"), "mode 'wb'"),
        (lambda: mk.draw(MAZE, io.BytesIO(), format="jpeg"), "choose from png"),
        (lambda: mk.write(MAZE, io.BytesIO(), format="png"), "mazekit.draw"),
        (lambda: mk.book(io.BytesIO(), format="png"), "choose from pdf"),
        (lambda: MAZE.to_text(format="npy"), "not text"),
        (HEX.to_text, 'format="json"'),
        (HEX.to_blocks, "blocks are square"),
        (lambda: mk.to_pixels("maze.txt"), "mazekit.read"),
        (lambda: mk.parse(np.zeros((4, 4, 3), np.uint8)), "use Maze"),
        (lambda: mk.read("example:towr"), "choose from tower"),
        (lambda: mk.generate(mask=[]), "is empty"),
    ],
)
def test_a_mistake_is_told_its_cure(call, cure):
    with pytest.raises(mk.MazeError, match=cure):
        call()


def test_the_library_reads_every_example():
    assert all(mk.read(f"example:{name}") == mk.parse(example_bytes(name)) for name in EXAMPLES)
    assert all(lazors.read(f"example:{name}") == lazors.parse(example_bytes(name)) for name in BOARDS)


def test_a_book_takes_an_example(tmp_path):
    (tmp_path / "book.toml").write_text('mazes = ["example:hedge"]')
    mk.book(io.BytesIO(), tmp_path / "book.toml", save_mazes=tmp_path)
    assert mk.read(tmp_path / "maze-01.json") == mk.read("example:hedge")


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
@pytest.mark.parametrize("kind", [list, tuple, np.array])
def test_a_mask_may_be_a_list_of_lines(kind, ending):
    maze = mk.generate(mask=kind([line + ending for line in (" ##", "####", "#..#")]), seed=1)
    assert maze.blocked.astype(int).tolist() == [[1, 0, 0, 1], [0, 0, 0, 0], [0, 1, 1, 0]]


def test_the_text_of_narrow_levels_reads_back_with_no_warning():
    maze = mk.generate((2, 3, 3), algorithm="noise", seed=1)
    again = mk.parse(maze.to_text())
    assert again == maze and not again.source.warnings
