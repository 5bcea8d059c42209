"""A search that is stopped while it finds the bound."""

import threading
from itertools import count

import numpy as np
import pytest

from mazekit import routing


class SecondAsking(threading.Event):
    """Lets one slice of work be done."""

    def __init__(self):
        super().__init__()
        self.asked = count()

    def is_set(self):
        return next(self.asked) > 0


@pytest.mark.parametrize("algorithm", ["auto", "lee"])
def test_the_wires_found_so_far_are_kept(algorithm):
    prices = np.random.default_rng(1).integers(1, 9, (1, 400, 100))
    board = routing.Board(prices, [(row, (0, row, 0), (0, row, 99)) for row in range(0, 400, 2)])
    found = routing.route(board, algorithm=algorithm, stop=SecondAsking())
    assert found.status == "unknown" and 0 < found.routed < len(board.nets)
