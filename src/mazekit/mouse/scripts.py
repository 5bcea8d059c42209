"""Read a mouse's commands as builders type, paste or save them."""

from __future__ import annotations

import json
import re
from contextlib import suppress

from mazekit.errors import FormatError, MazeError
from mazekit.mouse.commands import TURNS
from mazekit.support.limits import MAX_MOUSE_COMMANDS
from mazekit.text import Document, Line, quoted

_COMMENT = re.compile(r"(#|//).*|/\*.*?(\*/|$)")
_HEADING = re.compile(r"\W*commands?\W*", re.IGNORECASE)  # of a sheet's column
_REPORT = re.compile(r": \w+ format, [0-9]+x[0-9]+")  # the first line of a saved report
_LABEL = re.compile(r"^\s*commands\b\s*:?\s+(?=[FDLR][0-9])", re.IGNORECASE)  # as `mouse run` prints it
_LEAD = re.compile(
    r"^[^=0-9]{1,80}(\[[0-9]+\] ?)?=|^\s*[A-Za-z ]{1,30}:(?!:)|^\s*[0-9]{1,6}[.):]\s"
)  # path = , Run: or 12.
_WORD = re.compile(
    r"(?P<letter>[FDLR]) ?0*(?P<count>[0-9]+)(?![0-9]|\.[0-9])°?"
    r"|(?:API(?:\.|::|_))?(?:(?P<forward>MOVEFORWARD)(?P<half>HALF)?(?:[ \t(]+(?P<moves>[0-9]+))?"
    r"|TURN(?P<side>LEFT|RIGHT)(?P<degrees>45|90)?)(?![A-Z0-9]|\.[0-9]|[ \t(]+-?[0-9])"
    r"|->|[^\s,;|\"'`\u2018\u2019\u201c\u201d\u2192()\[\]{}]+",
    re.IGNORECASE | re.ASCII,
)
_MMS_ASIDE = re.compile(r"\s*((wall|maze|set|clear|was|get)[A-Z]|(ack|true|false)$)")  # none moves the mouse
_HARRISON = re.compile(r"(FWD|DIA)[0-9]+|(SS|SD|DS|DD|IP)[0-9]+[A-Z]+", re.IGNORECASE)
_PUNCTUATION = ("-", "->", ">", ".", "*", "\\")


def read_commands(content: str | bytes) -> str:
    """The commands in their plain form, one for each that was written.

    >>> read_commands('path = ["f2", "r90"];  // then\\nmoveForward 2')
    'F2 R90 F4'
    """
    if not isinstance(content, str | bytes):
        raise MazeError(f"commands must be text, such as 'F2 R90 F4', not {content!r:.40}")
    words: list[str] = []
    heading = 0
    lines = _lines(Document(content, literals=False))
    for number, text in lines:
        for match in _WORD.finditer(_LEAD.sub("", _COMMENT.sub(" ", text))):
            if match[0] in _PUNCTUATION:
                continue
            if (word := _plain(match, heading)) is None:
                place = number if lines[-1].number > 1 else None
                raise FormatError(
                    f"command {len(words) + 1}, {quoted(match[0])}, {_why_not(match[0])}", place
                )
            words.append(word)
            heading += TURNS.get(word, 0)
            if len(words) > MAX_MOUSE_COMMANDS:
                raise FormatError(f"there are too many commands; the limit is {MAX_MOUSE_COMMANDS:,}")
    if not words:
        raise FormatError("there are no commands; write them as in 'F2 R90 F4'")
    return " ".join(words)


def are_commands(content: str | bytes) -> bool:
    with suppress(MazeError):
        return bool(read_commands(content))
    return False


def _lines(document: Document) -> list[Line]:
    """Those that hold commands. In a saved report of `mouse run`, that is only one."""
    with suppress(ValueError, RecursionError):
        report = json.loads(document.plain)
        if isinstance(report, dict) and "commands" in report:
            return [Line(1, str(report["commands"] or ""))]
    lines = [Line(number, " ".join(text.split())) for number, text in document.lines]
    if not any(_REPORT.search(text) for _, text in lines):
        return [
            line for line in lines if not _HEADING.fullmatch(line.text) and not _MMS_ASIDE.match(line.text)
        ]
    runs = [Line(number, _LABEL.sub("", text)) for number, text in lines if _LABEL.match(text)]
    if len(runs) > 1:
        raise FormatError("a second run begins here; check one at a time", runs[1].number)
    return runs


def _plain(match: re.Match[str], heading: int) -> str | None:
    if match["side"]:
        return match["side"][0].upper() + (match["degrees"] or "90")
    if match["letter"]:
        letter, count = match["letter"].upper(), match["count"]
        if letter in "LR":
            return letter + count if letter + count in TURNS else None
        return letter + count if count != "0" and len(count) < 9 else None
    if match["forward"]:
        steps = int((match["moves"] or "1")[:9]) * (1 if match["half"] else 2)
        return f"{'FD'[heading % 2]}{steps}" if 0 < steps < 10**8 else None
    return None


def _why_not(word: str) -> str:
    if _HARRISON.fullmatch(word):
        return "is one of Harrison's names, which do not fix every half step; give the run's F and D commands"
    return "is unknown; use Fn or Dn for n half steps (1 or more), L45, R45, L90 or R90"
