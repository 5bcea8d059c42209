"""A board and its wires as a scene for the picture writers, or as the frames of its negotiation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from math import sqrt

import numpy as np

from mazekit.coordinates import Cells
from mazekit.maze import Maze
from mazekit.render.floors import floors_of
from mazekit.render.look import Look
from mazekit.render.mazes import shading, signs
from mazekit.render.mazes.views import Flat
from mazekit.render.mazes.walls import find_walls, wall_boxes
from mazekit.render.scene import film, palette
from mazekit.render.scene.fonts import text_width
from mazekit.render.scene.legend import Entry, Key, framed, stroke, swatch
from mazekit.render.scene.shapes import Circles, Lines, Numbers, Polygons, Rects, Scene, Shape, Text
from mazekit.routing.board import WALL, Board, Routing, pins_of
from mazekit.routing.colours import CLASH, is_light, net_colours
from mazekit.routing.tracks import Track, clashes, rounds_of, tracks_of, vias
from mazekit.support.checks import whole_number
from mazekit.support.wording import counted, size_text

_STILL_SPAN, _FRAME_SPAN = 1500, 900  # pixels a side, which the default cell size aims at
_ROUNDED = 28  # pixels a cell; smaller wires and pins are square, which is sharper and far quicker to paint
_RULED = 12  # and from here the cells are outlined
_LEAST_TEXT = 8
_FRAMES, _MILLISECONDS = 40, 300
_TRIANGLE = np.array([(0, -0.52), (0.5, 0.36), (-0.5, 0.36)])
_DIAMOND = np.array([(0, -0.55), (0.5, 0), (0, 0.55), (-0.5, 0)])
_VIAS = {"via up": _TRIANGLE, "via down": -_TRIANGLE, "via up and down": _DIAMOND}

_Step = tuple[list[Track], Cells, tuple[str, str]]  # a frame's wires, contested cells and caption


def still(board: Board, routing: Routing | None, look: Look) -> Scene:
    stage = _Stage(board, look, _STILL_SPAN, least=3)
    tracks = tracks_of(board, routing.wires) if routing is not None else []
    scene, keys = stage.scene(tracks, clashes(board, tracks))
    return stage.framed(scene, _outcome(board, routing), keys)


def frames(board: Board, routing: Routing, look: Look) -> Iterator[film.Frame]:
    """The recorded rounds, or if there are none the wires laid one after another; and then the result."""
    stage, count = _Stage(board, look, _FRAME_SPAN, least=1), len(routing.rounds)
    most = max(2, round(_FRAMES * film.affordable(_FRAMES, 1.3 * stage.view.width * stage.view.height)))
    tracks = tracks_of(board, routing.wires)
    last, keys = stage.scene(tracks, clashes(board, tracks))
    outcome = _outcome(board, routing)
    # All frames must be of one size, so each has room for the longest caption.
    widest = f"{'0' * max(map(len, outcome))} Round {count:,} of {count:,}"
    if count:
        keys["clash"] = Key(_clashes, "contested cell")
    steps = _negotiating(board, routing, most) if count else _laying(tracks, most)
    earlier = (
        stage.framed(stage.scene(laid, contested)[0], caption, keys, widest)
        for laid, contested, caption in steps
    )
    return film.timed(chain(earlier, [stage.framed(last, outcome, keys, widest)]), _MILLISECONDS)


def _negotiating(board: Board, routing: Routing, most: int) -> Iterator[_Step]:
    for number, tracks, contested in rounds_of(board, routing, most):
        heading = f"Round {number:,} of {len(routing.rounds):,}"
        yield tracks, contested, (heading, counted(len(contested), "contested cell"))


def _laying(tracks: list[Track], most: int) -> Iterator[_Step]:
    for done in (0, *film.stops(len(tracks), most)[:-1]):
        routed = sum(len(track.cells) > 0 for track in tracks[:done])
        yield tracks[:done], np.empty(0, np.int64), ("Laying the wires", f"{routed:,} of {len(tracks):,}")


def _outcome(board: Board, routing: Routing | None) -> tuple[str, str]:
    nets = counted(len(board.nets), "net")
    if routing is None:
        return f"{nets} to route", f"{size_text(board.shape[board.shape[0] == 1 :])} cells"
    routed, cost = f"{routing.routed:,} of {nets} routed", f"cost {round(routing.cost, 2):,.12g}"
    if routing.status == "unsolvable":
        return "No solution", routed
    if board.must_fill:
        return routed, "every cell is filled" if routing else "not solved"
    known = routing and routing.bound is not None
    return routed, f"{cost}; lower bound {round(routing.bound or 0, 2):,.12g}" if known else cost


class _Stage:
    """What all the frames share."""

    def __init__(self, board: Board, look: Look, span: int, least: int) -> None:
        self.board, self.look, self.colours = board, look, net_colours(board)
        walled = board.prices == WALL
        floors = floors_of(Maze(blocked=walled, exits=board.exits, costs=board.prices.clip(0)), None)
        walls = find_walls(floors)
        thin = bool(walls.across.any() or walls.down.any()) and board.exits is not None
        cell = _default_cell(board, span, least + thin) if look.cell is None else look.cell
        cell = whole_number(cell, "cell", 1, 1000)
        self.view = view = Flat(board.shape, cell, thin=False, labelled=board.shape[0] > 1)
        self.width = max(1, round(0.4 * cell), 2 * (cell > 2))
        self.width += (cell - self.width) % 2 * (cell > 4)  # so that it is centred on whole pixels
        prices, price_keys = shading.costs(floors, view)
        arrows, arrow_keys = signs.one_way_moves(floors, view)
        solid = (
            view.walls(wall_boxes(floors, walls, view.wall / cell))
            if thin
            else view.cover(walled, palette.INK)
        )
        self.ground = [*view.ground(edged=True), *prices, *self._rules(), *solid, *arrows]
        self.ground += view.labels() if view.labelled else []
        self.ground_keys = [
            *[Key(swatch(palette.INK), "wall")] * bool(walled.any()),
            *price_keys,
            *arrow_keys,
        ]
        self.pins = pins_of(board)
        self.pin_shapes = [*self._pins(), *self._names()]

    def scene(self, tracks: Sequence[Track], contested: Cells) -> tuple[Scene, dict[str, Entry]]:
        """The picture, and the keys to the marks in it. With no tracks at all, it is the bare board."""
        view, board = self.view, self.board
        keys: dict[str, Entry] = {"pin": Key(partial(self._pin, palette.ROUTE), "pin")}
        shapes = [*self.ground, *self._wires(tracks), *self.pin_shapes]
        if any(len(track.cells) for track in tracks):
            keys["wire"] = Key(stroke(palette.ROUTE), "wire, a colour a net")
            for name, centres, size in self._vias(tracks):
                shapes += _via(name, centres, size)
                keys[name] = Key(partial(_via_key, name), name)
        if len(contested):
            cells = np.column_stack(np.unravel_index(contested, board.shape))
            shapes += _clashes(view.centres(cells), max(view.cell, 6))
            keys["clash"] = Key(_clashes, "contested cell")
        if unrouted := [net for net, track in enumerate(tracks) if not len(track.cells)]:
            shapes += _rings(
                view.centres(self.pins[unrouted].reshape(-1, 3)), max(1.2 * view.cell, self._mark)
            )
            keys["unrouted"] = Key(_rings, "unrouted pin")
        about = f"A {size_text(board.shape)} board of {counted(len(board.nets), 'net')}"
        return Scene(view.width, view.height, shapes, title=about), keys

    def framed(
        self, scene: Scene, caption: tuple[str, str], keys: dict[str, Entry], widest: str = ""
    ) -> Scene:
        if not self.look.legend:
            return framed(scene, title=self.look.title)
        entries = [*keys.values(), *self.ground_keys]
        return framed(film.captioned(scene, *caption, widest), title=self.look.title, entries=entries)

    @property
    def _mark(self) -> float:
        """The least size at which a mark is noticed in the whole picture."""
        return float(1.2 * self.view.text)

    def _rules(self) -> list[Shape]:
        if self.view.cell < _RULED:
            return []
        levels, rows, cols = self.board.shape
        lines = [((row, 0), (row, cols)) for row in range(rows)] + [
            ((0, col), (rows, col)) for col in range(cols)
        ]
        points = np.concatenate([np.insert(lines, 0, level, axis=2) for level in range(levels)])
        return [Lines(self.view.at(points), palette.RULE, 1)]

    def _by_colour(self, items: Sequence[Numbers]) -> Iterator[tuple[str, Numbers]]:
        groups = defaultdict(list)
        for colour, item in zip(self.colours, items, strict=False):
            groups[colour].append(item)
        return ((colour, np.concatenate(group)) for colour, group in groups.items())

    def _wires(self, tracks: Sequence[Track]) -> Iterator[Shape]:
        steps = [np.stack([track.corners[:-1], track.corners[1:]], axis=1) for track in tracks]
        for colour, pieces in self._by_colour(steps):
            flat = pieces[:, 0, 0] == pieces[:, 1, 0]
            dots = pieces[~flat].reshape(-1, 1, 3).repeat(2, axis=1)  # a via may have no wire on a level
            ends = self.view.centres(np.concatenate([pieces[flat], dots]))
            if self.view.cell >= _ROUNDED:
                yield Lines(ends, colour, self.width)
            else:
                yield Rects(
                    np.hstack([ends.min(axis=1) - self.width / 2, ends.max(axis=1) + self.width / 2]), colour
                )

    def _pins(self) -> Iterator[Shape]:
        cell = self.view.cell
        for colour, pins in self._by_colour(list(self.pins)):
            yield from self._pin(colour, self.view.centres(pins), cell if cell > 4 else cell + 2, 0.92)

    def _pin(self, colour: str, centres: Numbers, size: float, share: float = 0.6) -> list[Shape]:
        if self.view.cell >= _ROUNDED:
            return [Circles(centres, 0.43 * share * size, colour)]
        half = round(share * size) / 2
        return [Rects(_boxes(centres, half), palette.INK), Rects(_boxes(centres, half - 1), colour)]

    def _names(self) -> Iterator[Shape]:
        """All at one size, unless a name is longer than most. One that would be too small is left out."""
        view, nets = self.view, self.board.nets
        if 0.6 * view.cell < _LEAST_TEXT:
            return
        room = (0.66 if view.cell >= _ROUNDED else 0.76) * view.cell
        fitting = [min(0.5 * view.cell, room / max(text_width(net.name, 1, True), 0.1)) for net in nets]
        usual = float(np.median(fitting))
        for net, colour, pins, size in zip(nets, self.colours, view.centres(self.pins), fitting, strict=True):
            ink = palette.INK if is_light(colour) else palette.PAPER
            if min(size, usual) >= _LEAST_TEXT:
                yield from (
                    Text(x, y, net.name, min(size, usual), ink, "middle", True) for x, y in pins.tolist()
                )

    def _vias(self, tracks: Sequence[Track]) -> Iterator[tuple[str, Numbers, float]]:
        up, down = ({*map(tuple, cells.tolist())} for cells in vias(tracks))
        pins, cell = {*map(tuple, self.pins.reshape(-1, 3).tolist())}, self.view.cell
        for name, cells in zip(_VIAS, (up - down, down - up, up & down), strict=True):
            # On a pin it goes in a corner, clear of the name.
            for some, shift, share in ((cells - pins, 0, 0.75), (cells & pins, 0.33 * cell, 0.5)):
                if some:
                    centres = self.view.centres(np.array(sorted(some))) + np.array((shift, -shift))
                    yield name, centres, max(share * cell, self.width + 1)


def _default_cell(board: Board, span: int, least: int) -> int:
    levels, rows, cols = board.shape
    side = max(rows, cols, sqrt(board.prices.size) * (1.3 if levels > 1 else 1))
    return max(least if board.prices.size <= 4_000_000 else 1, min(span // 24, int(span / side)))


def _boxes(centres: Numbers, half: float) -> Numbers:
    return np.hstack([centres - half, centres + half])


def _via(name: str, centres: Numbers, size: float) -> list[Shape]:
    if size < 6:  # too small for a shape to show
        return [Rects(_boxes(centres, size / 2), palette.INK)]
    corners = _VIAS[name] * size
    return [
        Polygons(centres[:, None] + corners, palette.INK),
        Polygons(centres[:, None] + 0.55 * corners, palette.PAPER),
    ]


def _via_key(name: str, centres: Numbers, size: float) -> list[Shape]:
    return _via(name, centres, 0.62 * size)


def _clashes(centres: Numbers, size: float) -> list[Shape]:
    layers = (0.5, palette.PAPER), (0.42, CLASH), (0.16, palette.PAPER)
    return [Rects(_boxes(centres, share * size), colour) for share, colour in layers]


def _rings(centres: Numbers, size: float) -> list[Shape]:
    return [Circles(centres, 0.42 * size, None, CLASH, max(2, size / 14))]
