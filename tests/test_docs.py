"""Run the examples in README.md, in docs/*.md and in the source's docstrings.

Each page runs from top to bottom in a folder of its own, which holds only docs/pictures. The first line of a
fenced block says what is done with it:

```text file=NAME    saved as NAME, for the examples below it to read (any language will do)
```pycon             run by doctest; the blocks of a page share their names
```console           each `$ ` line is run by the shell, 100 columns wide, and the lines below it
                     are compared with its output and errors together; `echo $?` shows the status
                     of the command before it
```python            must compile, but is not run
```sh, and others    left alone

In expected output `...` stands for any text, and spaces at the end of a line do not count.
"""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sysconfig
import textwrap
from pathlib import Path

import pytest

import mazekit

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^( *)(`{3,})(\w*)([^\n`]*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def tidy(text):
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


def run_console(block, place):
    scripts = sysconfig.get_path("scripts")
    settings = {
        "PATH": scripts + os.pathsep + os.environ["PATH"],
        "COLUMNS": "100",
        "PYTHONIOENCODING": "utf-8",
    }
    before, *examples = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert not before.strip(), f"{place}: a console block starts with `$ `"
    status = 0
    for example in examples:
        command, _, wanted = example.partition("\n")
        done = subprocess.run(
            ["sh", "-c", f"(exit {status}); {command}"],
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        status, got = done.returncode, tidy(done.stdout)
        agrees = doctest.OutputChecker().check_output(tidy(wanted), got, doctest.ELLIPSIS)
        assert agrees and "Traceback" not in got, f"{place}: `{command}` printed\n{got}\ninstead of\n{wanted}"


def run_pycon(block, place, names):
    test = doctest.DocTestParser().get_doctest(block, names, place, None, 0)
    complaints = []
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test, out=complaints.append, clear_globs=False)
    assert result.attempted, f"{place}: a pycon block needs a `>>>` line"
    assert not result.failed, "".join(complaints)
    names.update(test.globs)


def run_page(page):
    text, names = page.read_text(encoding="utf-8"), {}
    for fence in FENCE.finditer(text):
        indent, _, language, options, block = fence.groups()
        block = textwrap.dedent(block) if indent else block
        line = text.count("\n", 0, fence.start()) + 1
        place = f"{page.name}, line {line}"
        if file := re.search(r"\bfile=(\S+)", options):
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block, place)
        elif language == "pycon":
            run_pycon(block, place, names)
        elif language == "python":
            compile(block, place, "exec")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page_examples(page):
    shutil.copytree(ROOT / "docs/pictures", "docs/pictures")
    run_page(page)


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page_links(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")([^)"#:\s]*)(?:#([^)]*))?[)"]', prose_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", prose_of(PAGES[0]), re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in PAGES[1:])


@pytest.mark.parametrize("block", ["console\n$ echo one\ntwo", "pycon\n>>> 1 + 1\n3"])
def test_a_wrong_example_fails(block, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```{block}\n```\n")
    with pytest.raises(AssertionError, match=r"page\.md, line 1"):
        run_page(page)


def test_docstring_examples():
    names = ["mazekit", *(module.name for module in pkgutil.walk_packages(mazekit.__path__, "mazekit."))]
    results = [doctest.testmod(importlib.import_module(name), optionflags=FLAGS) for name in names]
    assert sum(result.attempted for result in results)
    assert not any(result.failed for result in results)
