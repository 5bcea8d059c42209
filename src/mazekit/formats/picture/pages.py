"""Choose among the pages of a file, or the frames of an animation."""

from __future__ import annotations

from mazekit.errors import FormatError
from mazekit.formats.base import Reading
from mazekit.support.wording import counted, option


def chosen_page(count: int, noun: str, reading: Reading) -> int:
    """The index of the page or frame to read, with a word on which it is."""
    page = reading.page or 1
    if page > count:
        has = f"there is no {noun} {page}: the file has {counted(count, noun)}"
        raise FormatError(f"{has}; change " + option("page"))
    if count > 1:
        said = f"{noun} {page} of {count} was read"
        if reading.page:
            reading.notes.append(said)
        else:
            reading.warnings.append(f"{said}; choose another with " + option("page"))
    return page - 1
