"""mazekit's own JSON skips detection, which must change no result."""

import json

import pytest

import mazekit as mk
from mazekit.formats.json import write
from mazekit.text import Document

MAZE = mk.generate((4, 5), seed=1).replace(paths=[("a|b, `c`; 'd'", [(0, 0), (0, 1)])])
TEXT = write(MAZE).decode()


@pytest.mark.parametrize("text", [TEXT, TEXT.replace("\n", "\r\n"), json.dumps(json.loads(TEXT))])
def test_is_taken_at_once_with_the_result_of_detection(text):
    titled = f"My maze\n{text}"
    assert Document(text).is_own_json and Document(text.encode()).is_own_json
    assert not Document(titled).is_own_json
    quick, detected = mk.parse(text.encode()), mk.parse(titled.encode())
    assert quick == detected == MAZE
    assert quick.source == detected.source


def test_what_follows_it_is_still_looked_at():
    assert mk.parse(f"{TEXT}Made on Monday\n") == MAZE
    with pytest.raises(mk.FormatError, match="more JSON follows"):
        mk.parse(TEXT + TEXT)


def test_damage_is_still_reported_with_its_line():
    with pytest.raises(mk.FormatError, match="damaged") as caught:
        mk.parse(TEXT.replace('"version": 1,', '"version": 1,,'))
    assert caught.value.line == 3


def test_deep_nesting_is_still_refused():
    with pytest.raises(mk.FormatError, match="nested more deeply"):
        mk.parse('{"format": "mazekit", "exits": ' + "[" * 50 + "]" * 50 + "}")
