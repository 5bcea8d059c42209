"""Solve a `Formula` with CaDiCaL, and turn its models into wires. This runs in the solver's process."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice, pairwise

from mazekit.routing.formula import TRUE, Clause, Formula, Problem
from mazekit.support.sat_process import CONFLICTS

Paths = list[list[int]]  # the cells of each net's wire; no paths at all if the nets cannot all be routed
Joins = dict[int, set[int]]  # for each node, those that a model links it to

# Turns of the search for a tidy filling: at first, and then for each turn of the complete search.
TIDY_HEAD_START, TIDY_SHARE = 25, 2


def verdicts(problem: Problem, most_turns: int | None) -> Iterator[tuple[int, Paths | None]]:
    """Yield the turns taken, of at most `CONFLICTS` conflicts each, and at last the verdict."""
    formula = Formula(problem)
    if problem.must_fill:
        turns = _fill(formula)
    else:  # a hairpin can always be cut short, unless the short cut is one-way
        turns = _search(formula, () if formula.one_way else formula.no_hairpins())
    for taken, verdict in enumerate(islice(turns, most_turns), 1):
        yield taken, verdict
        if verdict is not None:
            return


def _fill(formula: Formula) -> Iterator[Paths | None]:
    """In nearly every published puzzle no wire touches itself, and assuming so is far quicker.

    Only the search without that assumption can prove that there is no solution.
    """
    tidy = _search(formula, chain(formula.no_hairpins(), formula.nested_turns()))
    complete = _search(formula, ())
    for turn in count():
        if turn > TIDY_HEAD_START and turn % TIDY_SHARE == 0:
            yield next(complete)
        if (verdict := next(tidy)) == []:
            break
        yield verdict
    yield from complete


def _search(formula: Formula, more: Iterable[Clause]) -> Iterator[Paths | None]:
    from pysat.solvers import Cadical195

    with Cadical195(bootstrap_with=chain(formula.clauses(), more)) as solver:
        while True:
            solver.conf_budget(CONFLICTS)
            satisfied = solver.solve_limited()
            if not satisfied:
                yield None if satisfied is None else []
                continue
            paths, objections = _read_model(formula, solver.get_model())
            solver.append_formula(objections)
            yield None if objections else [[formula.cells[node] for node in path] for path in paths]


def _read_model(formula: Formula, model: list[int]) -> tuple[Paths, list[Clause]]:
    """A model's wires, and clauses against whatever keeps them from being a solution."""
    problem, links = formula.problem, formula.links
    joins = {node: {to for to, link in near.items() if model[link - 1] > 0} for node, near in links.items()}
    loops = _loops(formula, joins) if problem.must_fill else []
    if loops and problem.may_touch and not formula.one_way and _splice(formula, joins, loops):
        loops = []
    objections = [
        [-TRUE, *(link for node in loop for to, link in links[node].items() if to not in loop)]
        for loop in loops
    ]
    paths = []
    for start, _ in formula.ends:
        path = _follow(joins, start)
        paths.append(path if problem.must_fill else _cut_short(formula, path))
        if not problem.may_touch and _contact(formula, paths[-1]):
            objections.append([-links[here][there] for here, there in pairwise(_contact(formula, path))])
    return paths, objections


def _follow(joins: Joins, first: int) -> list[int]:
    """The nodes of a wire from one of its pins, or of a loop."""
    path, seen = [first], {first}
    while ahead := joins[path[-1]] - seen:
        path.append(min(ahead))
        seen.add(path[-1])
    return path


def _loops(formula: Formula, joins: Joins) -> list[set[int]]:
    seen = {node for start, _ in formula.ends for node in _follow(joins, start)}
    loops = []
    for node in joins:
        if node not in seen:
            loops.append(set(_follow(joins, node)))
            seen |= loops[-1]
    return loops


def _splice(formula: Formula, joins: Joins, loops: list[set[int]]) -> bool:
    """Let wires swallow the loops that run beside them, and say whether none is left.

    A roomy board has so many loops that forbidding them one by one would take for ever.
    """
    loop_of = {node: loop for loop in loops for node in loop}
    turned = [(*corners[at:], *corners[:at]) for corners in formula.squares() for at in range(4)]
    before = None
    while 0 < len(loop_of) != before:
        before = len(loop_of)
        for a, b, c, d in turned:
            if a in loop_of and c not in loop_of and b in joins[a] and d in joins[c]:
                for node, swapped in ((a, {b, d}), (b, {a, c}), (c, {b, d}), (d, {a, c})):
                    joins[node] ^= swapped
                for node in loop_of[a]:
                    del loop_of[node]
    return not loop_of


def _cut_short(formula: Formula, path: list[int]) -> list[int]:
    """The wire without the detours that one move can skip."""
    places = {node: place for place, node in enumerate(path)}
    short = path[:1]
    while (here := short[-1]) != path[-1]:
        short.append(path[max(places.get(to, 0) for to in formula.links[here] if (here, to) in formula.arcs)])
    return short


def _contact(formula: Formula, path: list[int]) -> list[int]:
    """The first stretch of a wire whose ends touch each other, if any. A thin wall does not part them."""
    _, rows, cols = formula.problem.shape
    places: dict[tuple[int, int, int], int] = {}
    for place, node in enumerate(path):
        level, within = divmod(formula.cells[node], rows * cols)
        row, col = divmod(within, cols)
        for by in (1, -1):
            for beside in ((level + by, row, col), (level, row + by, col), (level, row, col + by)):
                if places.get(beside, place) < place - 1:
                    return path[places[beside] : place + 1]
        places[level, row, col] = place
    return []
