"""A pupil's name as a file name, and when two names are the same pupil's."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

SHEETS, KEYS = "sheets.pdf", "keys.pdf"

_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)[0-9]")  # on Windows, whatever the suffix
_MOST_BYTES = 200  # a file's name may have 255


def _words(name: str) -> list[str]:
    """The runs of letters, accents and digits."""
    plain = re.sub("['\u2019]", "", unicodedata.normalize("NFKC", name))
    return "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in plain).split()


def file_stem(name: str) -> str:
    """Only letters and digits are kept, so the file stays in its folder on any system.

    >>> file_stem("Zoë O'Neill"), file_stem("../../x"), file_stem("Con")
    ('Zoë-ONeill', 'x', 'Con_')
    """
    stem = "-".join(_words(name))
    return stem + "_" if _DEVICE.fullmatch(stem) else stem


def fits_a_file(name: str) -> bool:
    return 0 < len(file_stem(name).encode()) <= _MOST_BYTES


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, punctuation or leading zeros.

    >>> name_key("Maze 07") == name_key("maze_7"), name_key("1-12") == name_key("11-2")
    (True, False)
    """
    parts = re.findall(r"[0-9]+|[^0-9 ]+", " ".join(_words(name)).casefold())
    return "".join(f"<{part.lstrip('0')}>" if part[0] in "0123456789" else part for part in parts)


def unaccented_key(name: str) -> str:
    return name_key(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each that repeats an earlier one.

    >>> distinct(["Sam", "sam", "Sam 2"])
    ['Sam', 'sam 3', 'Sam 2']
    """
    unique = list(names)
    taken = set(map(name_key, unique))
    last_numbers: dict[str, int] = {}
    for index, name in enumerate(unique):
        key = name_key(name)
        number = last_numbers.get(key, 0) + 1
        if number > 1:
            while name_key(f"{name} {number}") in taken:
                number += 1
            unique[index] = f"{name} {number}"
            taken.add(name_key(unique[index]))
        last_numbers[key] = number
    return unique


def numbered(count: int) -> list[str]:
    """Names for a class without a roster, which sort in order."""
    return [f"Maze {number:0{max(2, len(str(count)))}}" for number in range(1, count + 1)]
