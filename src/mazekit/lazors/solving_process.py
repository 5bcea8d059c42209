"""The SAT search in a process of its own, where it has a core and can be stopped at any moment.

CaDiCaL holds the GIL, has no working interrupt and takes over SIGINT. `multiprocessing` will not do either:
it runs an unguarded script again, and a pool's workers may not use it.
"""

from __future__ import annotations

import pickle
import subprocess
import threading
from contextlib import suppress
from typing import BinaryIO

from mazekit.lazors.board import Answer, Blocks, Board
from mazekit.support import children

CONFLICTS = 2_000  # between reports of the work done


class SatProcess:
    """A child process that runs `SatSearch`. A thread keeps its latest work and answer in ``report``.

    Given ``placed`` and ``losses``, it runs `MaxSatSearch` instead.
    """

    def __init__(self, board: Board, placed: Blocks | None = None, losses: range = range(0)) -> None:
        self.report: tuple[int, Answer | None] = (0, None)  # the work done, and what it came to
        self.failure: str | None = None
        self._process = subprocess.Popen(children.command(__name__), **children.options(quiet=True))
        self._reader = threading.Thread(target=self._listen, args=(board, placed, losses), daemon=True)
        self._reader.start()

    @property
    def finished(self) -> bool:
        return _is_final(self.report[1])

    def _listen(self, *problem: object) -> None:
        requests, reports = self._process.stdin, self._process.stdout
        assert requests and reports
        with reports:
            try:
                pickle.dump(problem, requests)
                requests.flush()  # and left open, since the child ends when it closes
                while not self.finished:
                    message = pickle.load(reports)
                    if isinstance(message, str):
                        self.failure = message
                        return
                    self.report = message
            except (OSError, EOFError, pickle.UnpicklingError):
                self.failure = "its process ended early, perhaps for lack of memory"

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._reader.join()
        assert self._process.stdin
        with suppress(OSError):  # part of the board may be unsent
            self._process.stdin.close()


def _is_final(answer: Answer | None) -> bool:
    return answer is not None and answer.status != "unknown"


def serve(replies: BinaryIO) -> None:
    def send(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    try:
        board, placed, losses = next(children.requests(pickle.load))
        from mazekit.lazors.sat import MaxSatSearch, SatSearch

        search = MaxSatSearch(board, placed, losses) if placed else SatSearch(board)
        answer = None
        while not _is_final(answer):
            answer = search.improve(CONFLICTS) if isinstance(search, MaxSatSearch) else search.run(CONFLICTS)
            send((search.work, answer))
    except Exception as error:
        send(f"{type(error).__name__}: {error}")
