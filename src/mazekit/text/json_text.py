"""The one JSON value in a text, whatever title stands above it or remark below."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from mazekit.errors import FormatError
from mazekit.support.limits import MAX_JSON_DEPTH

OPENING = r'(?m)^[ \t]*+\{\s*+["“][^"”\n]*+["”]\s*+:'
_OWN_OPENING = re.compile(r'\s*+\{\s*+"format"\s*+:\s*+"mazekit"\s*+,', re.ASCII)
_CHUNK = 1 << 20


def is_own_json(content: str | bytes) -> bool:
    """Whether a file opens and closes as mazekit's JSON does, with nothing round it."""
    head, tail = (
        part if isinstance(part, str) else part.decode("latin-1") for part in (content[:64], content[-8:])
    )
    return _OWN_OPENING.match(head) is not None and tail.rstrip().endswith("}")


def json_value(text: str, begin: int = 0) -> Any:
    """The value that starts at or after ``begin``."""
    import json

    if '"' not in text:  # a word processor has curled them all
        text = text.replace("“", '"').replace("”", '"')
    text = "\n" * text.count("\n", 0, begin) + text[begin:]
    _check_depth(text)
    try:
        value, end = json.JSONDecoder().raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError as error:
        raise FormatError(f"the JSON is damaged at column {error.colno}: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError):
        raise FormatError("the JSON holds a number that is too long") from None
    if extra := re.search(r'(?m)^[ \t,]*+(?:[{}\]]|\[\s*+[\[{0-9]|"[^"\n]*+"\s*+:)', text[end:]):
        line = text.count("\n", 0, end + extra.start()) + 1
        raise FormatError("more JSON follows the end of the first value; keep one a file", line)
    return value


def _check_depth(text: str) -> None:
    if len(text) < _CHUNK and text.count("[") + text.count("{") <= MAX_JSON_DEPTH:
        return
    bare = re.sub(r'"(?:[^"\\\n]++|\\.)*+"?', "", text)
    steps = np.zeros(256, np.int8)
    steps[list(b"[{")], steps[list(b"]}")] = 1, -1
    others = bytes(np.flatnonzero(steps == 0).tolist())
    depth = 0
    for start in range(0, len(bare), _CHUNK):
        brackets = bare[start : start + _CHUNK].encode("ascii", "ignore").translate(None, others)
        if brackets:
            depths = depth + steps[np.frombuffer(brackets, np.uint8)].cumsum(dtype=np.int32)
            if depths.max() > MAX_JSON_DEPTH:
                raise FormatError(f"the JSON is nested more deeply than the limit of {MAX_JSON_DEPTH}")
            depth = int(depths[-1])
