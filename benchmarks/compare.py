"""mazekit beside the other path-finders that Python can install. `make bench` installs them and runs this."""

import argparse
import pkgutil
import sys
import time
from importlib import import_module
from pathlib import Path
from statistics import geometric_mean

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import publishing
from race import LINUX, race
from workloads import ROWS, line_rows, map_rows

import mazekit as mk
from mazekit import kernels, search


def measure(row, quick, log):
    """A row of several cases gets their geometric mean time and their highest peak."""
    outcomes = []
    for case in row.cases(4 if quick else 1):
        outcomes.append(race(case, 0.02 if quick else 0.15, log))
    ours, theirs, (warm, *_), ran, finished = zip(*outcomes, strict=True)
    return publishing.Result(
        title=row.title,
        against_itself=row.against_itself,
        seconds=geometric_mean(lap.seconds for lap in ours),
        peer=", ".join(sorted({lap.name for lap in theirs})),
        peer_seconds=geometric_mean(lap.seconds for lap in theirs),
        ran=len(set().union(*ran)),
        finished=len(set().union(*finished)),
        peaks=tuple(max(lap.peak for lap in laps) for laps in (ours, theirs)) if LINUX else None,
        preparation=max(lap.preparation for lap in ours),
        warm_up=case.warm_up,
        queries=case.ours.queries,
        pause=ours[0].pause,
        warm_seconds=warm and warm.seconds,
    )


def import_everything():
    """mazekit imports a search when it first needs it, and imports are no part of any row."""
    for package in kernels, search:
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(found.name)
    mk.distances(mk.solve(mk.generate((3, 3), seed=1)).maze)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rows", nargs="*", help=f"by default all: {', '.join(ROWS)}, any-angle-MAP, movingai, movingai-MAP"
    )
    parser.add_argument(
        "--maps", type=Path, help="a folder of Moving AI .map files with their .map.scen files"
    )
    parser.add_argument("--verbose", action="store_true", help="show every peer's time for a query")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="a quarter of each side, to try things out")
    mode.add_argument("--publish", action="store_true", help="run all, and rewrite docs/performance.md")
    options = parser.parse_intermixed_args()
    maps = map_rows(options.maps) if options.maps else {}
    if not maps and (options.maps or "movingai" in options.rows):
        parser.error("--maps (MAPS= for make) must name a folder with NAME.map and NAME.map.scen files")
    if options.publish and (options.rows or not maps):
        parser.error("--publish takes every figure from one run: name no rows, and give --maps")
    rows = ROWS | (line_rows(options.maps) if maps else {}) | maps
    names = [name for asked in options.rows or rows for name in (maps if asked == "movingai" else [asked])]
    if unknown := [name for name in names if name not in rows]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(rows)}")
    if not kernels.compiled():
        raise SystemExit("the kernels are not compiled; install a C compiler, then run `make clean bench`")

    def log(line):
        print(line, file=sys.stderr, flush=True)

    import_everything()
    results, began = {}, time.perf_counter()
    for number, name in enumerate(names, 1):
        log(f"[{number}/{len(names)}, {time.perf_counter() - began:.0f} s] {name}")
        results[name] = measure(rows[name], options.quick, log if options.verbose else lambda line: None)
    print(publishing.tables(results), end="")
    if options.publish:
        publishing.publish(results)
    if options.quick:
        print("These inputs had a quarter of the stated sides, or of a scenario file's queries.")
    if not maps and not options.rows:
        print("For the Moving AI rows, name a folder of maps: make bench MAPS=FOLDER")


if __name__ == "__main__":
    main()
