"""`lazors.solve` beside plain enumeration: on new puzzles and planted boards, or on the folders given."""

import argparse
import sys
import time
from pathlib import Path

from timing import best_time

from mazekit import MazeError, lazors

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from lazors.brute import fillings, lit_points
from lazors.planted import planted_by_generator


def enumerate_plainly(board, seconds):
    """Trace every filling in turn. The status, which is "unknown" if time ran out, and the time taken."""
    began, targets, status = time.perf_counter(), set(board.targets), "unsolvable"
    for grid in fillings(board.grid, board.stock):
        if targets <= lit_points(grid, board.lasers):
            status = "solved"
            break
        if time.perf_counter() - began > seconds:
            status = "unknown"
            break
    return status, time.perf_counter() - began


def compare(name, boards, options):
    ours, plain, undecided, given_up = [], 0, 0, 0
    for board in boards:

        def solve(board=board):
            return lazors.solve(board, time_limit=options.time_limit)

        seconds, answer = best_time(solve, 1)
        ours.append(best_time(solve)[0] if seconds < 0.1 else seconds)
        status, seconds = enumerate_plainly(board, options.patience)
        if {status, answer.status} == {"solved", "unsolvable"}:
            raise SystemExit(f"{name}: the answers differ on {board}")
        plain += seconds
        undecided += answer.status == "unknown"
        given_up += status == "unknown"
    ratio = f"{'over ' * bool(given_up)}{plain / sum(ours):,.1f}x" if given_up < len(ours) else "no ratio"
    print(
        f"{name}: {len(ours)} boards in {sum(ours) * 1e3:,.1f} ms (slowest {max(ours) * 1e3:,.1f} ms, "
        f"{undecided} undecided); enumeration {plain:.2f} s ({given_up} given up), {ratio}",
        flush=True,
    )


def boards_in(folder):
    for path in sorted([*folder.glob("*.bff"), *folder.glob("*.input")]):
        try:
            yield lazors.read(path)
        except MazeError as error:
            print(f"skipped {error}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--patience", type=float, default=1, help="seconds of enumeration for each board")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds of solving for each board")
    parser.add_argument("--seeds", type=int, default=3, help="planted boards of each kind")
    options = parser.parse_args()
    for folder in options.folders:
        if not (found := list(boards_in(folder))):
            raise SystemExit(f"{folder} holds no boards")
        compare(folder, found, options)
    if not options.folders:
        compare("new 5x5 puzzles", [lazors.generate((5, 5), seed=seed) for seed in range(10)], options)
        for side in 6, 10, 15, 20:
            for kind in "sparse", "dense":
                made = [
                    planted_by_generator((side, side), seed, dense=kind == "dense")
                    for seed in range(options.seeds)
                ]
                compare(f"planted {side}x{side}, {kind}", made, options)
