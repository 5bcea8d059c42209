"""Find the route in a language model's reply, among its reasoning, Markdown and LaTeX.

Only the reply's wording decides what is marked, never whether the route is right.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mazekit.text import quoted

_KEYS = ("answer", "final_answer", "path", "route", "directions", "moves")
_MOST_TRIED = 5
_DIRECTION = "up|down|left|right|north|south|west|east"
# Each pattern and what replaces it, in order.
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), plain)
    for pattern, plain in (
        (r"(?s)\A.*</think(?:ing)?>|<think(?:ing)?>.*", ""),  # reasoning that was cut off has no answer
        (r"<\|\w{1,30}\|>|</s>|<eos>|<end_of_turn>", ""),
        (r"\\(?:text\w{0,2}|math\w{2})\{([^{}]*)\}", r"\1"),
        (r"\\(?:rightarrow|to)\b", "→"),
        (r"^```\w*$|[*`$]|\\[][(), ]", ""),
        (r"^ *+(?:step )?\d{1,6}[.):] ++(?=[a-z(\[])", ""),  # a numbered list
        (rf"\b(?:(?:and|then|go|move) ){{1,3}}(?=(?:{_DIRECTION})\b)", ""),
        (r"\. (?=(?-i:[A-Z][a-z]|I ))", ".\n"),  # a sentence after the route becomes a remark
        (r"(?<=[)\]])\.$", ""),
    )
]
_FINAL = re.compile(
    r"<answer>(?=((?:(?!</?answer>).)*+))|\\boxed\{([^{}]*+)\}"
    r"|\banswer(?: is\b:?|:)|^[# ]*+(?:final )?answer *+$",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_LABEL = re.compile(r"\b(?:path|route|moves|directions|solution)(?: (?:is|are)\b:?|:)", re.IGNORECASE)


def routes_in(reply: Any) -> Iterator[tuple[Any, tuple[str, ...]]]:
    """The parts of a reply that may be its route, each with its warnings. The first that reads is meant."""
    if isinstance(reply, str):
        for markup, plain in _MARKUP:
            reply = markup.sub(plain, reply)
        finals, labels = (list(marks.finditer(reply))[::-1][:_MOST_TRIED] for marks in (_FINAL, _LABEL))
        for mark in finals + labels:
            is_sure = mark is finals[0] if finals else "\n" not in reply[: mark.start()]
            route = mark[mark.lastindex] if mark.lastindex else reply[mark.end() :]
            warning = f"took the route to begin at {quoted(reply[mark.start() :].splitlines()[0])}"
            yield _unwrapped(route), () if is_sure else (warning,)
    yield _unwrapped("" if reply is None else reply), ()


def _unwrapped(route: Any) -> Any:
    """The route in a JSON object. An object with none stays JSON, which may say that there is no route."""
    if isinstance(route, str) and route.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            route = json.loads(route)
    if not isinstance(route, dict):
        return route
    held = (route[key] for key in _KEYS if isinstance(route.get(key), str | list) and route[key])
    return next(held, None) or json.dumps(route, default=str)
