"""Phrases that messages share, and advice that each front end puts in its own words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

# How the command and the library word each kind of advice. gui/wire.py has the same table for the page.
# {0} is the option's name in Python, and {1} its flag.
FLAG_WORDS = {
    "name": "--{1} ({0}= in Python)",
    "switch": "--{1} ({0}=True in Python)",
    "place": "give one with --{0} ({0}= in Python)",
    "both ends": "give --start (start= in Python) and --goal (goal= in Python)",
    "digit": "give --{0} 1 or --{0} 0 ({0}= in Python)",
    "cube": "--{0} cube",
    "costs": "give --{0} costs",
}


class Message(str):
    """The text of an error, warning or note, which remembers the options that it advises.

    ``parts`` holds plain text and ``(option, kind of advice)`` pairs; as a string it uses `FLAG_WORDS`.
    Build one with ``+``, as in ``"give " + option("wall")``: an f-string would keep only the text.
    It is pickled as plain text, so that a stored maze does not depend on this class.
    """

    parts: tuple[str | tuple[str, str], ...]

    def __new__(cls, *parts: str | tuple[str, str]) -> Message:
        message = super().__new__(cls, "".join(worded(part, FLAG_WORDS) for part in parts))
        message.parts = parts
        return message

    def __add__(self, other: str) -> Message:
        return Message(self, other)

    def __radd__(self, other: str) -> Message:
        return Message(other, self)

    def __reduce__(self) -> tuple[object, ...]:
        return str, (str(self),)


def worded(text: str | tuple[str, str], words: Mapping[str, str]) -> str:
    """A message as plain text, with its advice in the words of one front end."""
    if isinstance(text, tuple):
        return words[text[1]].format(text[0], text[0].replace("_", "-"))
    return "".join(worded(part, words) for part in text.parts) if isinstance(text, Message) else text


def has_advice(text: str | tuple[str, str]) -> bool:
    """Whether a message advises an option."""
    return any(map(has_advice, text.parts)) if isinstance(text, Message) else isinstance(text, tuple)


def option(name: str, kind: str = "name") -> str:
    """A `Message` that advises the option called ``name``; ``kind`` is a key of `FLAG_WORDS`."""
    return Message((name, kind))


def end_options(roles: Sequence[str]) -> str:
    """The options for one missing end, or for both."""
    return option(roles[0]) + " and " + option(roles[1]) if roles[1:] else option(roles[0])


def tiled_size_text(shape: Sequence[int], tiling: str) -> str:
    """A maze's size as people give it: a round one by its rings, and a weave as flat."""
    if tiling == "round":
        return f"{shape[0]}-ring round"
    return size_text(shape) if tiling == "square" else f"{size_text(shape[-2:])} {tiling}"


def size_text(shape: Sequence[int]) -> str:
    """A shape as people type it: ``3x10x10``."""
    return "x".join(map(str, shape))


def counted(number: int, noun: str) -> str:
    """A number with its noun: ``1 cell``, ``1,200 cells``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """A share, which is never rounded to none or all.

    >>> percent(0), percent(0.0001), percent(0.6412), percent(0.9999), percent(1)
    ('0%', '<0.1%', '64.1%', '>99.9%', '100%')
    """
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{share:.1%}"
