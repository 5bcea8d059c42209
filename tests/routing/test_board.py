"""A board that a program makes."""

import numpy as np
import pytest

from mazekit import MazeError
from mazekit.routing import Board

NETS = [("a", (0, 0, 0), (0, 0, 1))]


def test_whole_prices_may_be_floats():
    assert Board(np.ones((1, 1, 2)), NETS).prices.tolist() == [[[1, 1]]]


@pytest.mark.parametrize("price", [1.5, np.nan, np.inf, -2.0])
def test_other_prices_are_not_rounded(price):
    with pytest.raises(MazeError, match="whole numbers"):
        Board([[[1, price]]], NETS)


@pytest.mark.parametrize(("name", "value"), [("family", "ADC"), ("may_touch", "no")])
def test_a_rule_is_not_guessed(name, value):
    with pytest.raises(MazeError, match=name):
        Board([[[1, 1]]], NETS, **{name: value})
