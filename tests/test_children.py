import subprocess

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
