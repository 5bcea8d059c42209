"""A board as a SAT problem, decided by CaDiCaL.

A variable stands for each block on each open cell, and for each piece of beam: a step across a cell, a jump
through a crystal, or a turn. A piece is lit if its cell allows it and a lit piece feeds it. That lets a ring
of pieces feed itself with no laser: a false ring. So each model is traced, and clauses against a false ring
are added only when it shows up.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from mazekit.lazors.board import KINDS, OPEN, Answer, Blocks, Board, Grid, Point, Ray
from mazekit.lazors.local import cell_ahead, jumped, stepped, turned
from mazekit.support.sat_process import CONFLICTS

TRUE = 1  # a variable that always holds; it also stands for the lasers, which need no feeding
STEP, JUMP, TURN = "oxC", "D", "AC"  # the contents of the cell ahead that allow each kind of piece


class Formula:
    """A board's clauses in conjunctive normal form, and what their variables stand for."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.top = TRUE
        self.clauses = [[TRUE]]
        self.cells: dict[Point, dict[str, int]] = {}  # for each open cell, a variable for each content
        self.feeds: dict[int, list[int]] = {}  # for each piece, those of which any one lights it
        self._guards: dict[tuple[Point, str], int] = {}
        self._place_blocks()
        self._light_targets()

    def _variable(self) -> int:
        self.top += 1
        return self.top

    def _place_blocks(self) -> None:
        from pysat.card import CardEnc, EncType

        stock = {kind: count for kind, count in zip(KINDS, self.board.stock, strict=True) if count}
        for row, line in enumerate(self.board.grid):
            for col, letter in enumerate(line):
                if letter == OPEN:
                    self.cells[row, col] = {content: self._variable() for content in [OPEN, *stock]}
        if sum(stock.values()) > len(self.cells):
            self.clauses.append([-TRUE])
            return
        for contents in self.cells.values():
            choices = list(contents.values())
            self.clauses.append(choices)
            self.clauses += [[-one, -other] for one in choices for other in choices if one < other]
        for kind, count in stock.items():
            # The counter propagates best, but its size is the product of the blocks and the other cells.
            small = count * (len(self.cells) - count) < 20_000
            exactly = CardEnc.equals(
                [contents[kind] for contents in self.cells.values()],
                count,
                top_id=self.top,
                encoding=EncType.seqcounter if small else EncType.kmtotalizer,
            )
            self.top = max(self.top, exactly.nv)
            self.clauses += exactly.clauses

    def _guard(self, ray: Ray, allowed: str) -> int:
        """A literal for "the cell ahead holds one of these"; 0 if it never does."""
        cell = cell_ahead(self.board, ray)
        if cell is None:
            return 0
        if cell not in self.cells:
            return TRUE if self.board.grid[cell[0]][cell[1]] in allowed else 0
        choices = [variable for content, variable in self.cells[cell].items() if content in allowed]
        if len(choices) < 2:
            return sum(choices)
        if (cell, allowed) not in self._guards:
            guard = self._guards[cell, allowed] = self._variable()
            self.clauses += [[-guard, *choices], *([guard, -choice] for choice in choices)]
        return self._guards[cell, allowed]

    def _light_targets(self) -> None:
        arrivals: dict[Ray, list[int]] = defaultdict(list, {laser: [TRUE] for laser in self.board.lasers})
        pieces: dict[tuple[Ray, str], int] = {}
        reachable, waiting = set(self.board.lasers), list(dict.fromkeys(self.board.lasers))
        for ray in waiting:
            for allowed, onward in ((STEP, stepped(ray)), (JUMP, jumped(ray)), (TURN, turned(ray))):
                if self._guard(ray, allowed):
                    pieces[ray, allowed] = self._variable()
                    if allowed != TURN:
                        arrivals[onward].append(pieces[ray, allowed])
                    if onward not in reachable:
                        reachable.add(onward)
                        waiting.append(onward)
        for (ray, allowed), piece in pieces.items():
            feeds = self.feeds[piece] = list(arrivals[ray])
            # No turn feeds a turn: the second would only give back the ray that fed the first.
            if allowed != TURN and (turned(ray), TURN) in pieces:
                feeds.append(pieces[turned(ray), TURN])
            guard = self._guard(ray, allowed)
            self.clauses += [[-piece, guard], [-piece, *feeds]]
            self.clauses += [[-guard, -feed, piece] for feed in feeds]
        for x, y in self.board.targets:
            ways = [piece for dx in (1, -1) for dy in (1, -1) for piece in arrivals[x, y, dx, dy]]
            self.clauses.append(ways or [-TRUE])
        rows, cols = self.board.shape
        for x in range(0, 2 * cols, 2):
            for y in range(1, 2 * rows, 2):
                for dy in (1, -1):
                    self._forbid_diamond((x, y, 1, dy), pieces)

    def _forbid_diamond(self, ray: Ray, pieces: dict[tuple[Ray, str], int]) -> None:
        """The commonest false ring runs round the inside of one cell."""
        ring = []
        for _ in range(4):
            ring += [pieces.get((ray, STEP), 0), pieces.get((stepped(ray), TURN), 0)]
            ray = turned(stepped(ray))
        if all(ring):
            self.clauses += self.fed_from_outside(ring)

    def fed_from_outside(self, ring: Iterable[int]) -> list[list[int]]:
        inside = set(ring)
        outside = sorted({feed for piece in inside for feed in self.feeds[piece]} - inside)
        fed = self._variable()
        return [[-fed, *outside], *([-piece, fed] for piece in sorted(inside))]

    def false_rings(self, true: set[int]) -> list[set[int]]:
        """Groups of pieces that the model lights, although nothing outside a group feeds it."""
        lit = {piece: true.intersection(feeds) for piece, feeds in self.feeds.items() if piece in true}
        onward = defaultdict(set)
        for piece, feeds in lit.items():
            for feed in feeds:
                onward[feed].add(piece)
        rings, explained = [], _closure(TRUE, onward)
        for piece in lit:
            if piece not in explained:
                passed = set()
                while piece not in passed:
                    passed.add(piece)
                    piece = min(lit[piece])
                rings.append(_closure(piece, lit))
                explained |= _closure(piece, onward)
        return rings


def _closure(start: int, links: dict[int, set[int]]) -> set[int]:
    found, waiting = {start}, [start]
    while waiting:
        fresh = links[waiting.pop()] - found
        found |= fresh
        waiting += fresh
    return found


class SatSearch:
    """Resumable. CaDiCaL holds the GIL and cannot be interrupted, so ``solve`` runs this in a process."""

    def __init__(self, board: Board) -> None:
        from pysat.solvers import Cadical195

        self._formula = Formula(board)
        self._solver: Any = Cadical195(bootstrap_with=self._formula.clauses)
        self._formula.clauses.clear()
        self._calls = 0

    @property
    def work(self) -> int:
        """The effort so far, in propagations: unlike the time, the same in every run."""
        return int(self._solver.accum_stats()["propagations"]) + self._calls * self._formula.top

    def run(self, conflicts: int, assumptions: Sequence[int] = ()) -> Answer | None:
        """None if the conflicts ran out, or the model found was a false one."""
        formula = self._formula
        self._calls += 1
        self._solver.conf_budget(conflicts)
        satisfiable = self._solver.solve_limited(assumptions)
        if not satisfiable:
            return None if satisfiable is None else Answer("unsolvable", algorithm="sat")
        true = {literal for literal in self._solver.get_model() if literal > 0}
        if rings := formula.false_rings(true):
            for ring in rings:
                self._solver.append_formula(formula.fed_from_outside(ring))
            return None
        grid = [list(line) for line in formula.board.grid]
        for (row, col), contents in formula.cells.items():
            grid[row][col] = next(content for content, variable in contents.items() if variable in true)
        return Answer("solved", tuple(map("".join, grid)), "sat")


class MaxSatSearch(SatSearch):
    """Linear search, from both bounds in turn, for the solution that leaves out the fewest of ``placed``.

    That number must be in ``losses``, below which there is known to be no solution.
    """

    def __init__(self, board: Board, placed: Blocks, losses: range) -> None:
        from pysat.card import ITotalizer

        super().__init__(board)
        formula = self._formula
        self._placed, self._losses = placed, losses
        self._best: Grid | None = None
        kept = [formula.cells[cell].get(kind, -TRUE) for cell, kind in placed.items()]
        with ITotalizer([-literal for literal in kept], ubound=losses[-1], top_id=formula.top) as counter:
            self._solver.append_formula(counter.cnf.clauses)
            self._more_than = list(counter.rhs)
            formula.top = max(formula.top, counter.top_id)
        self._solver.set_phases([literal for literal in kept if literal != -TRUE])

    def improve(self, conflicts: int) -> Answer:
        """The best grid so far, with the status "unknown" until none can be better."""
        losses = self._losses
        allowed = losses[0] if self._calls % 2 == 0 else losses[-1]
        answer = self.run(conflicts, [-self._more_than[allowed]])
        if answer is not None and answer.grid is not None:
            grid = self._best = answer.grid
            lost = sum(grid[row][col] != kind for (row, col), kind in self._placed.items())
            self._losses = range(losses.start, lost)
        elif answer is not None:
            self._losses = range(allowed + 1, losses.stop)
        return Answer(
            "unknown" if self._losses else "solved" if self._best else "unsolvable", self._best, "sat"
        )


def decide(board: Board) -> Iterator[tuple[int, Answer | None]]:
    """`SatSearch` to its end, for a `SatProcess`."""
    search, answer = SatSearch(board), None
    while answer is None:
        answer = search.run(CONFLICTS)
        yield search.work, answer


def keep_most(board: Board, placed: Blocks, losses: range) -> Iterator[tuple[int, Answer | None]]:
    """`MaxSatSearch` to its end, for a `SatProcess`."""
    search, answer = MaxSatSearch(board, placed, losses), Answer("unknown")
    while answer.status == "unknown":
        answer = search.improve(CONFLICTS)
        yield search.work, answer
