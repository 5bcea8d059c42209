"""`routing.route` beside one net after another, and the bound: on random boards, or on the files given."""

import argparse
import os
from pathlib import Path

import numpy as np

from mazekit import routing

RANDOM_BOARDS = [((3, 32, 32), 80), ((2, 100, 100), 60), ((5, 256, 256), 256)]


def random_board(shape, nets):
    pins = np.random.default_rng(1).choice(np.prod(shape), (nets, 2), replace=False)
    cells = np.stack(np.unravel_index(pins, shape), axis=-1).tolist()
    return routing.Board(
        np.ones(shape, int), [(str(at), *pair) for at, pair in enumerate(cells)], via_price=1
    )


def boards(files):
    for file in files:
        yield file.stem, routing.read(file, file.with_suffix(".nl") if file.suffix == ".grid" else None)
    for shape, nets in () if files else RANDOM_BOARDS:
        yield "x".join(map(str, shape)), random_board(shape, nets)


def cpu_seconds():
    """With those of the SAT solver's process."""
    return sum(os.times()[:4])


def columns(board, **options):
    began = cpu_seconds()
    found = routing.route(board, **options)
    outcome = f"{round(found.cost, 2):,.12g}" if found else f"{found.routed:,} nets"
    return found.bound, f"{outcome} | {cpu_seconds() - began:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="boards of nets; a .grid's .nl lies beside it")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| Board | Nets | Bound | Lee | Lee's CPU s | mazekit | CPU s |\n" + "| --- " * 7 + "|")
    for name, board in boards(options.files):
        in_turn = "|" if board.must_fill else columns(board, algorithm="lee", seed=options.seed)[1]
        bound, ours = columns(board, seed=options.seed)
        print(f"| {name} | {len(board.nets):,} | {bound or 0:,} | {in_turn} | {ours} |", flush=True)


if __name__ == "__main__":
    main()
