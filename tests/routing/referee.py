"""The rules of routing written out again, with brute force for small boards. No router shares this code."""

from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
from hypothesis import strategies as st

from mazekit.routing import Board

STEPS = [(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (1, 0, 0), (-1, 0, 0)]
RULES = {
    "course": {"bend_price": 2, "via_price": 3},
    "stamp": {"pays_start": False, "via_price": 1, "shares_pins": True},
    "adc": {"bend_price": 1, "vias_bend": True, "may_touch": False, "crosstalk": True},
    "flow": {"must_fill": True},
}
SHAPES = [(1, 1, 5), (1, 4, 1), (1, 2, 5), (1, 3, 3), (1, 3, 4), (1, 4, 4), (2, 1, 4), (2, 2, 3), (3, 2, 2)]


def ahead(board, cell):
    for side, step in enumerate(STEPS):
        there = tuple(map(sum, zip(cell, step, strict=True)))
        inside = all(0 <= at < size for at, size in zip(there, board.shape, strict=True))
        if inside and board.prices[there] >= 0 and (board.exits is None or board.exits[cell] >> side & 1):
            yield there


def beside(one, other):
    return sum(abs(p - q) for p, q in zip(one, other, strict=True)) == 1


def touches_itself(wire):
    return sum(beside(*pair) for pair in combinations(wire, 2)) >= len(wire)


def is_full(board, wires):
    return len({cell for wire in wires for cell in wire}) == (board.prices >= 0).sum()


def cost(board, wires):
    total = 0
    for wire in filter(None, wires):
        moves = [tuple(np.subtract(there, here)) for here, there in pairwise(wire)]
        bends = [a != b and (board.vias_bend or a[0] == b[0] == 0) for a, b in pairwise(moves)]
        total += sum(int(board.prices[cell]) for cell in wire[0 if board.pays_start else 1 :])
        total += board.via_price * sum(move[0] != 0 for move in moves) + board.bend_price * sum(bends)
    for lower, higher in combinations(wires, 2) if board.crosstalk else ():
        run = sum(any(beside(cell, other) and cell[0] == other[0] for other in lower) for cell in higher)
        total += run / 3 if run >= 5 else 0
    return total


def assert_legal(board, status, wires):
    pins = {pin for net in board.nets for pin in net[1:]}
    inner = Counter(cell for wire in wires for cell in wire[1:-1])
    assert pins.isdisjoint(inner) and set(inner.values()) <= {1}
    for net, wire in zip(board.nets, wires, strict=True):
        if wire:
            assert (wire[0], wire[-1]) == (net.start, net.end)
            assert all(there in ahead(board, here) for here, there in pairwise(wire))
            assert board.may_touch or not touches_itself(wire)
    assert (status == "solved") == all(wires)
    assert status != "solved" or not board.must_fill or is_full(board, wires)


def solutions(board, wires=()):
    """Every way to route all the nets."""
    if len(wires) == len(board.nets):
        if not board.must_fill or is_full(board, wires):
            yield wires
        return
    net = board.nets[len(wires)]
    taken = {pin for other in board.nets for pin in other[1:]}.union(*wires)
    begun = [(net.start,)]
    while begun:
        wire = begun.pop()
        for there in ahead(board, wire[-1]):
            if there == net.end and (board.may_touch or not touches_itself((*wire, there))):
                yield from solutions(board, (*wires, (*wire, there)))
            elif there not in taken and there not in wire:
                begun.append((*wire, there))


def random_board(rng, **rules):
    shape = rng.choice(SHAPES)
    cells = list(product(*map(range, shape)))
    count = rng.randint(1, min(3, len(cells) // 2))
    pins = rng.sample(cells, 2 * count)
    if rules.get("shares_pins") and count > 1 and rng.random() < 0.5:
        pins[2] = rng.choice(pins[:2])
    prices = np.reshape([rng.choice((1, 1, 2, 5)) for _ in cells], shape)
    for wall in set(rng.sample(cells, rng.choice((0, 0, 1, 2)))) - set(pins):
        prices[wall] = -1
    exits = None
    if rng.random() < 0.3:
        exits = np.reshape([63 & ~(1 << rng.randrange(9)) for _ in cells], shape)
    nets = [(str(number + 1), *pins[2 * number : 2 * number + 2]) for number in range(count)]
    return Board(prices, nets, exits=exits, **rules)


def boards(rules):
    return st.builds(lambda rng, chosen: random_board(rng, **chosen), st.randoms(use_true_random=True), rules)


of_a_family = boards(st.sampled_from(list(RULES.values())))
with_any_rules = boards(
    st.fixed_dictionaries(dict.fromkeys(("must_fill", "may_touch", "shares_pins"), st.booleans()))
)
