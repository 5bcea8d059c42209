"""A few seconds of what `make fuzz` does, and the cases that it has found."""

import random

import pytest
from fuzz_changes import changed
from fuzz_harness import run, seeds
from hypothesis import given, settings
from hypothesis import strategies as st

import mazekit as mk
from mazekit.formats import encode


def test_the_seeds_pass():
    for case in seeds():
        run(case)


@settings(max_examples=400)
@given(st.integers(0, 2**32), st.integers(1, 4))
def test_a_damaged_file_is_used_or_refused(seed, changes):
    rng = random.Random(seed)
    case = rng.choice(seeds())
    for _ in range(changes):
        case = changed(case, rng)
    run(case)


@given(st.binary())
def test_any_bytes_are_used_or_refused(case):
    run(case)


@pytest.mark.parametrize("top", ["SE#", "S#E", "ES#", "E#S", "#SE", "#ES"])
@pytest.mark.parametrize("rows", [2, 3, 6])
def test_a_written_matrix_is_not_taken_for_a_cube_with_a_size(top, rows):
    maze = mk.parse(top + "\n#.#" * rows)
    assert mk.parse(encode(maze, "matrix")) == maze
