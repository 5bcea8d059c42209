"""The fastest run."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from mazekit.mouse.commands import Leg, harrison, play
from mazekit.mouse.course import Course

if TYPE_CHECKING:
    from mazekit.mouse.model import Model


@dataclass(frozen=True)
class Run:
    """A run from the start to a goal. It is false, with None for its figures, if no goal can be reached.

    Attributes:
        seconds: its time under the model.
        commands: such as ``F1 R45 D3 R45 F1``.
    """

    seconds: float | None
    commands: str | None
    model: Model
    diagonal: bool
    _course: Course = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.commands is not None

    @property
    def status(self) -> str:
        return "solved" if self else "unsolvable"

    @cached_property
    def legs(self) -> tuple[Leg, ...]:
        """Each command, with its ends in half steps, its length and its time."""
        return play(self._course, self.commands or "", self.model).legs

    @property
    def named_commands(self) -> str | None:
        """The commands in Peter Harrison's names, such as ``FWD1 SD45R DIA3 DS45R FWD1``."""
        return harrison(self.legs) if self else None

    @property
    def metres(self) -> float | None:
        return sum((leg.metres for leg in self.legs), 0.0) if self else None
