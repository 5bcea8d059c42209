"""Reading each format at a usual size and at ten times the cells; a growth of 1 means linear."""

import sys

import numpy as np
from timing import best_time

import mazekit as mk
from mazekit import lazors
from mazekit.formats import encode
from mazekit.formats.scenarios import parse_scenarios

USUAL_CELLS = 1_000_000


def blocks(cells, ndim=2, **fields):
    side = round(cells ** (1 / ndim))
    blocked = np.random.default_rng(1).random((side,) * ndim) < 0.3
    start, goal = (0,) * ndim, (side - 1,) * ndim
    blocked[start] = blocked[goal] = False
    return mk.Maze(blocked=blocked, start=start, goals=[goal], **fields)


def thin(cells):
    """Fewer cells, since each takes a line or several characters."""
    return mk.generate((round((cells / 25) ** 0.5),) * 2, seed=1)


def written(name, make, change=lambda data: data, **options):
    def prepare(cells):
        data = change(encode(make(cells), name, lossy=True, **options))
        return len(data), lambda: mk.parse(data)

    return prepare


def as_sheet(data):
    return b"\r\n".join(b";".join(bytes([cell]) for cell in row) for row in data.split()).replace(b".", b"")


def as_literal(data):
    return (
        b"maze = [\n" + b"".join(b"  [%s],\n" % row.replace(b" ", b", ") for row in data.splitlines()) + b"]"
    )


def scenarios(cells):
    maze = mk.Maze(shape=(9, 9), diagonal=True)
    data = "version 1\n" + "0\ta.map\t9\t9\t0\t0\t8\t8\t11.3137\n" * (cells // 200)
    return len(data), lambda: parse_scenarios(data, maze)


def board(cells):
    data = "GRID START\no o\nGRID STOP\nL 1 0 1 1\n" + "P 0 1 # a target\n" * (cells // 1000)
    return len(data), lambda: lazors.parse(data)


def answer(cells):
    length = cells // 200
    maze = mk.Maze(shape=(1, length), start=(0, 0), goals=[(0, length - 1)])
    data = "".join(f"0,{col}\n" for col in range(length))
    return len(data), lambda: mk.check(maze, data)


CASES = {
    "ascii": written("ascii", blocks),
    "ascii in UTF-16": written(
        "ascii", blocks, lambda data: data.decode().replace("#", "█").encode("utf-16")
    ),
    "ascii from a spreadsheet": written("ascii", blocks, as_sheet),
    "ascii with thin walls": written("ascii", thin),
    "micromouse": written("micromouse", thin),
    "micromouse numbers": written("micromouse", thin, path="maze.num"),
    "matrix": written("matrix", blocks),
    "matrix with commas": written("matrix", blocks, lambda data: data.replace(b" ", b",")),
    "matrix as a literal": written("matrix", blocks, as_literal),
    "levels": written("levels", lambda cells: blocks(cells, 3)),
    "cube": written("cube", lambda cells: blocks(cells, 3)),
    "walls": written("walls", thin),
    "movingai": written("movingai", lambda cells: blocks(cells, diagonal=True)),
    "movingai voxels": written("movingai", lambda cells: blocks(cells / 10, 3, diagonal=True)),
    "npy": written("npy", blocks),
    "json": written("json", lambda cells: blocks(cells / 4)),
    "scenarios": scenarios,
    "bff": board,
    "answer": answer,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or CASES:
        (size, read), (big_size, big_read) = (CASES[name](cells) for cells in (USUAL_CELLS, 10 * USUAL_CELLS))
        usual, big = best_time(read)[0], best_time(big_read, 3)[0]
        growth = (big / big_size) / (usual / size)
        print(f"{name:26}{usual * 1e3:8.1f} ms{big * 1e3:9.1f} ms   time per byte grows {growth:.2f}x")
