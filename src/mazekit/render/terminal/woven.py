"""A weave as text: one square floor, with double lines for the sides of each bridge."""

from __future__ import annotations

import numpy as np

from mazekit.coordinates import steps
from mazekit.maze import Maze, tiling_of
from mazekit.render.floors import Floors
from mazekit.render.terminal.canvas import Canvas, Spacing
from mazekit.render.terminal.labels import Labels
from mazekit.render.terminal.symbols import Style, Symbols


def flat_labels(labels: Labels) -> Labels:
    """The labels of both levels on one, with those of the tunnels in brackets."""
    flat = Labels((1, *labels.texts.shape[1:]))
    flat.texts, flat.styles, flat.legend = labels.texts[:1].copy(), labels.styles[:1].copy(), [*labels.legend]
    under = labels.texts[1:] != ""
    if under.any():
        texts = np.char.add(np.char.add("(", labels.texts[1:][under]), ")")
        flat.append(np.argwhere(under), texts, labels.styles[1:][under])
        flat.legend.append(("( )", Style.PLAIN, "under the bridge"))
    return flat


class WovenCanvas(Canvas):
    def __init__(self, floors: Floors, labels: Labels, spacing: Spacing, symbols: Symbols) -> None:
        self.woven = floors
        maze, sides = floors.maze, tiling_of(floors.maze).sides
        exits = None if maze.exits is None else np.bitwise_or.reduce(maze.exits & sides)
        flat = floors._replace(
            maze=Maze(shape=maze.shape[1:], exits=exits),
            solid=floors.solid[:1] & floors.solid[1:],
            moves=floors.moves[:1] | floors.moves[1:],
        )
        super().__init__(flat, labels, spacing, symbols)

    def draw_route(self) -> None:
        """The route breaks off under a bridge, whose sides are drawn over it."""
        route = self.woven.route
        self.draw_runs(route * (0, 1, 1), hidden=route[:, 0] == 1)
        tunnels, width = tiling_of(self.woven.maze).sides[1], self.spacing.cell_width
        for side, (down, across) in enumerate(steps(2).values()):
            line, left = self.spacing.size(*np.nonzero(tunnels >> side & 1))
            for column in range(width) if down else [width if across > 0 else -1]:
                where = (0, line + down, left + column)
                gap = (self.characters[where] == " ") | (self.styles[where] == Style.ROUTE)
                self.put((0, where[1][gap], where[2][gap]), self.symbols.bridge[side // 2], Style.WALL)
        if tunnels.any():
            self.legend.append((self.symbols.bridge, Style.WALL, "side of a bridge, with a way under it"))
