import os
import subprocess
import sys

import pytest

from mazekit.support import children

NOISY = """
import os
from mazekit.support import children

print("from an import")

def serve(replies):
    for line in children.requests(next):
        os.write(1, b"from C")
        replies.write(line.upper())
        replies.flush()
"""


def test_only_replies_reach_the_pipe_and_the_child_ends_with_it(tmp_path, monkeypatch, capfd):
    (tmp_path / "noisy.py").write_text(NOISY)
    monkeypatch.syspath_prepend(tmp_path)
    with subprocess.Popen(children.command("noisy"), **children.options()) as child:
        child.stdin.write(b"hello\n")
        child.stdin.flush()
        assert child.stdout.readline() == b"HELLO\n"
        assert child.communicate(timeout=60)[0] == b""
    assert capfd.readouterr().err.splitlines() == ["from an import", "from C"]


BUSY = """
import os, pickle, re, sys
from mazekit.support import children

def serve(replies):
    next(children.requests(pickle.load))
    print(os.getpid(), os.read(0, 1), file=sys.stderr, flush=True)
    re.fullmatch("(a+)+b", "a" * 99)  # C code that never lets go of the GIL
"""
PARENT = """
import pickle, subprocess, sys
from mazekit.support import children

child = subprocess.Popen(children.command("busy"), **children.options())
pickle.dump("work", child.stdin)
child.stdin.flush()
if sys.argv[1] == "stay":
    child.wait()
"""


@pytest.mark.skipif(sys.platform not in ("linux", "win32"), reason="needs the operating system's help")
@pytest.mark.parametrize("parent_does", ["stay", "leave at once"])
def test_a_busy_child_dies_with_its_parent(tmp_path, parent_does):
    (tmp_path / "busy.py").write_text(BUSY)
    command = [sys.executable, "-c", PARENT, parent_does]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as parent:
        said = b""
        if parent_does == "stay":
            said = parent.stderr.readline()
            parent.kill()
        try:
            parent.communicate(timeout=20)  # the child holds the pipe open for as long as it lives
        except subprocess.TimeoutExpired as late:
            os.kill(int((said or late.stderr).split()[0]), 9)
            raise
    assert parent_does != "stay" or said.split()[1] == b"b''"  # its standard input is the null device
