"""Run a Moving AI scenario file's queries on a map, and compare the costs with the published lengths."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from time import perf_counter

from mazekit.formats.scenarios import Scenario, parse_scenarios, refuse_other_map
from mazekit.jobs.inputs import Input, ReadOptions, read_input
from mazekit.jobs.report import Report, reporting
from mazekit.search.finder import Finder

_FIRST_CHUNK, _LARGEST_CHUNK = 16, 1024  # queries whose routes are held at once
_CHUNK_SECONDS = 0.25


def run_scenarios(
    map_source: Input,
    query_source: Input,
    *,
    algorithm: str = "auto",
    workers: int | None = None,
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None,
) -> Report:
    """Run every query and return one report.

    The report's file is the map if the map is at fault, and otherwise the scenario file.
    """
    with reporting(map_source.name) as report:
        maze = read_input(map_source, ReadOptions())
        report.add_source(maze)
        report.fields["file"] = query_source.name
        queries = parse_scenarios(query_source.content(), maze)
        progress("queries", 0, len(queries))
        began, mismatches = perf_counter(), []
        runnable = [query for query in queries if not query.fault]
        answers = _costs(Finder(maze, diagonal=True), runnable, algorithm, workers)
        for done, query in enumerate(queries, 1):
            cost = None if query.fault else next(answers)
            if not query.matches(cost):
                ends = {"start": query.start, "goal": query.goal}
                miss = {"line": query.line, **ends, "length": query.length, "cost": cost}
                mismatches.append(miss | {"reason": query.fault} if query.fault else miss)
            progress("queries", done, len(queries))
        seconds = perf_counter() - began
        refuse_other_map(queries, len(queries) - len(mismatches))
        report.fields |= {
            "status": "ok",
            "map": map_source.name,
            "shape": maze.shape,
            "queries": len(queries),
            "matched": len(queries) - len(mismatches),
            "seconds": seconds,
            "seconds_per_query": seconds / len(runnable),
            "mismatches": mismatches,
        }
    return report


def _costs(
    finder: Finder, queries: list[Scenario], algorithm: str, workers: int | None
) -> Iterator[float | None]:
    """Solve the queries in chunks, long enough to keep the threads busy and short enough to show progress."""
    done, size = 0, _FIRST_CHUNK
    while done < len(queries):
        pairs = [(query.start, query.goal) for query in queries[done : done + size]]
        began = perf_counter()
        costs = [found.cost for found in finder.solve_many(pairs, workers=workers, algorithm=algorithm)]
        quick = perf_counter() - began < _CHUNK_SECONDS
        size = min(2 * size, _LARGEST_CHUNK) if quick else max(size * 3 // 4, _FIRST_CHUNK)
        done += len(pairs)
        yield from costs
