from pathlib import Path

import pytest

from mazekit.cli import run


@pytest.fixture
def classic(tmp_path, monkeypatch, capsysbinary):
    """Run `classic` on a file of this content, and give its output; or, if it is to fail, its message."""
    monkeypatch.chdir(tmp_path)

    def call(arguments, content, fails=False):
        Path("in.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        status = run(["classic", *arguments.split(), "in.txt"])
        out, err = capsysbinary.readouterr()
        assert status == int(fails), err
        assert not (fails and out)
        return (err if fails else out).decode()

    return call
