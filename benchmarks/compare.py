"""mazekit beside the other path-finders that Python can install. `make bench` installs them and runs this."""

import argparse
import sys
from pathlib import Path
from statistics import geometric_mean

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import publishing
from race import race
from workloads import ROWS, map_rows

import mazekit as mk
from mazekit import kernels


def measure(row, quick, log):
    """A row of several cases gets their geometric mean time and their highest peak."""
    laps = []
    for case in row.cases(4 if quick else 1):
        laps.append(race(case.ours, case.peers, 0.02 if quick else 0.25, log))
    ours, theirs = zip(*laps, strict=True)
    return {
        "title": row.title,
        "against_itself": row.against_itself,
        "seconds": geometric_mean(lap.seconds for lap in ours) / case.queries,
        "bytes": max(lap.peak for lap in ours) if ours[0].peak is not None else None,
        "preparation": max(lap.preparation for lap in ours),
        "warm_up": case.warm_up,
        "peer": ", ".join(sorted({lap.name for lap in theirs})),
        "peer_seconds": geometric_mean(lap.seconds for lap in theirs) / case.queries,
        "peer_bytes": max(lap.peak for lap in theirs) if theirs[0].peak is not None else None,
        "machine": publishing.machine(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"by default all: {', '.join(ROWS)}, movingai, movingai-MAP")
    parser.add_argument(
        "--maps", type=Path, help="a folder of Moving AI .map files with their .map.scen files"
    )
    parser.add_argument("--verbose", action="store_true", help="show every peer's time for a whole pass")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="a quarter of each side, to try things out")
    mode.add_argument("--publish", action="store_true", help="rewrite docs/performance.md's table and chart")
    options = parser.parse_intermixed_args()
    maps = map_rows(options.maps) if options.maps else {}
    if not maps and (options.maps or "movingai" in options.rows):
        parser.error("--maps (MAPS= for make) must name a folder with NAME.map and NAME.map.scen files")
    rows = ROWS | maps
    names = [name for asked in options.rows or rows for name in (maps if asked == "movingai" else [asked])]
    if unknown := [name for name in names if name not in rows]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(rows)}")
    if not kernels.compiled():
        raise SystemExit("the kernels are not compiled; install a C compiler, then run `make clean bench`")

    def log(line):
        print(line, file=sys.stderr, flush=True)

    mk.distances(mk.solve(mk.generate((3, 3), seed=1)).maze)  # imports are no part of any row
    results = {}
    for number, name in enumerate(names, 1):
        log(f"[{number}/{len(names)}] {name}")
        results[name] = measure(rows[name], options.quick, log if options.verbose else lambda line: None)
        if options.publish:
            publishing.publish({name: results[name]}, ROWS)
    print(publishing.table(results), end="")
    if options.quick:
        print("These inputs had a quarter of the stated sides.")
    if not maps and not options.rows:
        print("For the Moving AI rows, name a folder of maps: make bench MAPS=FOLDER")


if __name__ == "__main__":
    main()
