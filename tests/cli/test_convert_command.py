from pathlib import Path

import pytest

import mazekit as mk
from mazekit.examples import EXAMPLES, example_bytes


@pytest.mark.parametrize("name", EXAMPLES)
def test_json_keeps_every_example(mazekit, name):
    (report,) = mazekit("convert", f"example:{name}", "out.json", "--json").reports
    assert (report["status"], report["to"]) == ("ok", "json")
    assert mk.read("out.json") == mk.parse(example_bytes(name))


def test_from_standard_input_to_standard_output(mazekit):
    done = mazekit("convert", "-", "-", "--to", "ascii", stdin=example_bytes("rooms"))
    assert mk.parse(done.out) == mk.parse(example_bytes("rooms"))


def test_a_loss_needs_consent(mazekit):
    assert mazekit("convert", "example:marsh", "out.txt", "--to", "matrix").status == 2
    assert not Path("out.txt").exists()
    assert mazekit("convert", "example:marsh", "out.txt", "--to", "matrix", "--lossy").status == 0
    assert mk.read("out.txt").costs is None


def test_the_input_is_not_overwritten_under_another_name(mazekit):
    Path("link.json").symlink_to("open.txt")
    assert "is an input" in mazekit("convert", "open.txt", "link.json").err
    assert mk.read("open.txt").source.format == "matrix"
