"""Backtracking along the beams. It always decides a board, and is fastest on those of the game's size."""

from __future__ import annotations

from array import array

from mazekit.kernels.lazors.beam_search import BeamSearch
from mazekit.lazors.board import KINDS, OPEN, Answer, Board, Grid

ALGORITHM = "beam"
_SLOTS = KINDS + OPEN  # what the kernel's kinds stand for; it adds one for an undecided cell

Spare = tuple[int, ...]  # how many of each of KINDS, then of empty cells, may go on any undecided cells


class DirectedSearch:
    """A search that can be run a little at a time. How it is portioned never changes what it finds."""

    def __init__(self, board: Board) -> None:
        self._board = board
        fits = sum(board.stock) <= "".join(board.grid).count(OPEN)
        self._kernel = BeamSearch(board.grid, board.stock, board.lasers, board.targets) if fits else None
        self._answer: Answer | None = None

    @property
    def exhausted(self) -> bool:
        return self._kernel is None or self._kernel.exhausted

    def run(self, nodes: int) -> Answer | None:
        """Search about ``nodes`` more nodes, without the GIL. None means undecided so far."""
        if self._answer is None:
            if found := self.leaves(nodes, 1):
                self._answer = Answer("solved", self.filled(found[0]), ALGORITHM)
            elif self.exhausted:
                self._answer = Answer("unsolvable", None, ALGORITHM)
        return self._answer

    def leaves(self, nodes: int, most: int) -> list[Spare]:
        """In place of ``run``: up to ``most`` further sets of solutions. No two sets overlap."""
        if self._kernel is None:
            return []
        found = array("i", [0]) * (len(_SLOTS) * most)
        end = len(_SLOTS) * self._kernel.run(min(nodes, 2**50), memoryview(found))
        return [tuple(found[at : at + len(_SLOTS)]) for at in range(0, end, len(_SLOTS))]

    def filled(self, spare: Spare, *, backwards: bool = False) -> Grid:
        """A solution from the set at which ``leaves`` stopped; ``backwards``, another if there is one."""
        assert self._kernel is not None
        rest = [letter for letter, amount in zip(_SLOTS, spare, strict=True) for _ in range(amount)]
        if not backwards:
            rest.reverse()
        kinds, width = bytes(self._kernel.kinds), self._board.shape[1] + 2
        return tuple(
            "".join(
                [
                    letter
                    if letter != OPEN
                    else _SLOTS[kinds[cell]]
                    if kinds[cell] < len(_SLOTS)
                    else rest.pop()
                    for cell, letter in enumerate(letters, row * width + 1)
                ]
            )
            for row, letters in enumerate(self._board.grid, 1)
        )
