"""A drawing in a program: a list of strings, lists of characters, or one string of several lines."""

from __future__ import annotations

import re
from typing import NamedTuple

from mazekit.errors import FormatError
from mazekit.text.json_text import OPENING
from mazekit.text.lines import HEAD, OPEN_CELL, SAMPLE_WIDTH, Line, has_word
from mazekit.text.margins import lost_row_warnings

_HINT = r"""[\[{(=](?:\s*+(?:\#|//).{0,200}+){0,9}+\s*+(?:\w++\(|(?:[0-9], ?)++|r)?["'`]"""
_CELL = r"""'[^'\\\n]'|"[^"\\\n]"|[0-9](?![0-9])"""
# Whatever opens runs to the end if it is not closed, so that nothing is scanned twice.
_TOKEN = rf"""(?x)
    (?:\#|//).* | /\*(?s:.*?)(?:\*/|\Z)
  | (?P<quotes>\"\"\"|'''|`) \\? (?P<lines>(?s:.*?)) (?:(?P=quotes)|\Z)
  | [\[{{(] \s*+ (?P<cells>(?:(?:{_CELL}) \s*+ ,? \s*+){{2,}}+) [\]}})]
  | (?P<quote>["']) (?P<string>(?:\\.|(?!(?P=quote)).)*+) (?P<closed>(?P=quote))?
"""
_PUNCTUATION = r"[\s,;+\\\[\]{}()]|\.\w++\(\)"


class _Row(NamedTuple):
    """One row of a drawing, taken from the string literals on a line of the program."""

    line: int  # from 0
    text: str
    opens_floor: bool = False


class _List:
    """Literals with only a list's punctuation between them, or the code that stands before the first."""

    def __init__(self, before: str) -> None:
        self.before, self.after = before[-SAMPLE_WIDTH:], ""
        self.rows: list[_Row] = []
        self.quoted = False  # bare digits are left to the formats
        self.unclosed: list[int] = []  # the numbers of lines whose string has no end

    def goes_on_after(self, code: str) -> bool:
        repeated = re.findall(r"[\w.]+", self.before.rpartition("\n")[2])
        return set(re.sub(_PUNCTUATION, " ", code).split()) <= set(repeated)

    def is_drawing(self) -> bool:
        texts = [row.text[:SAMPLE_WIDTH] for row in self.rows if row.text.strip()]
        return self.quoted and len(texts) > 1 and 2 * sum(map(_is_sketched, texts)) >= len(texts)

    def size(self) -> int:
        return sum(len(row.text) for row in self.rows)


def from_literal(text: str, notes: list[str], warnings: list[str]) -> str:
    """Extract a drawing from a program; other text is left as it is. Rows keep their lines where they can."""
    head = text[:HEAD]
    if not re.search(_HINT, head) or re.search(OPENING, head):
        return text
    lists = _lists(text)
    drawings = sorted(filter(_List.is_drawing, lists), key=_List.size, reverse=True)
    if not drawings:
        return text
    found, *others = drawings
    first, last = found.rows[0].line, found.rows[-1].line
    outside = [line for number, line in enumerate(head.split("\n")) if not first <= number <= last]
    if sum(_is_sketched(line) and not re.search("[][(){}=:]", line) for line in outside) >= len(found.rows):
        return text  # a legend beside the maze
    cut_above = found.before.rstrip().endswith(",")
    if cut_above or re.match(r"[\])]?\s*+\*|\s*+,\s*+\w", found.after):
        message = "a row beside this one is computed, not written out; print the maze and save that"
        raise FormatError(message, (first if cut_above else last) + 1)
    if others and 2 * others[0].size() > found.size():
        raise FormatError(
            "a second maze begins here; keep one a file", max(first, others[0].rows[0].line) + 1
        )
    notes.append(f"the maze is the literal that begins on line {first + 1}")
    warnings += _lost_rows(found, lists, text.split("\n"))
    return _page(found.rows)


def _lost_rows(found: _List, lists: list[_List], lines: list[str]) -> list[str]:
    """Warnings for what a slip in the quotes or commas has cut off from the drawing's list."""
    rows = [Line(row.line + 1, row.text) for row in found.rows]
    first, last, taken = rows[0].number, rows[-1].number, {row.number for row in rows}
    near = list(enumerate(lines, 1))[max(first - 3, 0) : last + 2]
    skipped = [Line(number, text) for number, text in near if number not in taken]
    quoting = [
        number for number, text in skipped if first < number < last and re.match(r"""[^#/]*['"]""", text)
    ]
    opened = [last] if re.match(r"\s*+,\s*+[\[({]", found.after) else []  # another row, which was not read
    punctuation = [number for number, text in rows if text.strip() in ("{", "[", "(", ",")]
    if broken := found.unclosed + quoting + opened + punctuation:
        return [f"line {broken[0]} holds something that is not a whole row; is a quote missing?"]
    pieces = [
        Line(row.line + 1, row.text)
        for other in lists
        for row in other.rows
        if other is not found and first - 1 <= row.line + 1 <= last + 1
    ]
    return lost_row_warnings(skipped + pieces, rows)


def _lists(text: str) -> list[_List]:
    lists = [current := _List("")]
    line = end = 0
    code = "="  # since the last literal, less comments
    for token in re.finditer(_TOKEN, text):
        code += text[end : token.start()]
        line += text.count("\n", end, token.start())
        if token["lines"] or token["cells"] or token["string"]:
            if token["lines"] or not current.goes_on_after(code):
                current.after = code
                lists.append(current := _List("" if token["lines"] else code))
            current.rows += _rows(token, line, re.search(r"[\]}][\s,]*+[\[{]", code) is not None)
            current.unclosed += [line + 1] * bool(token["string"] and not token["closed"])
            current.quoted |= not token["cells"] or re.search(r"""[^0-9\s,'"]""", token["cells"]) is not None
            code = "=" if token["lines"] else ""
        line += token[0].count("\n")
        end = token.end()
    current.after = code + text[end:]
    return lists


def _rows(token: re.Match[str], line: int, opens_floor: bool) -> list[_Row]:
    if token["cells"]:
        cells = "".join([cell[len(cell) // 2] for cell in re.findall(_CELL, token["cells"])])
        return [
            _Row(line, cells if re.search("[|─-╿]", cells) else cells.replace(" ", OPEN_CELL), opens_floor)
        ]
    if token["string"]:
        texts = token["string"].removeprefix("\\n").removesuffix("\\n").split("\\n")
        return [_Row(line, text, opens_floor) for text in texts]
    first, *rest = token["lines"].split("\n")
    if first:  # it follows the quotes, where the other rows are indented
        first = " " * min((len(row) - len(row.lstrip()) for row in rest if row.strip()), default=0) + first
    return [_Row(number, text) for number, text in enumerate([first, *rest], line)]


def _is_sketched(text: str) -> bool:
    wordless = not has_word(re.sub("[XxOoWSEG]", " ", text))
    inked = re.search(r"[^\w\s]|[01Xx_]", text) or re.fullmatch(r" [ SE]*|[SE]+ [ SE]*", text)
    return len(text) > 1 and wordless and "," not in text and bool(inked)


def _page(rows: list[_Row]) -> str:
    floors = sum(row.opens_floor for row in rows[1:]) + 1
    headed = 1 < floors < len(rows)  # as many floors as rows are only rows, each in brackets of its own
    texts = [row.text for row in rows]
    blocks, width = not re.search("[|─-╿]", "".join(texts)), max(map(len, texts))
    if blocks and any(text.isspace() and len(text) >= width - 1 for text in texts):
        texts = [text.replace(" ", OPEN_CELL) for text in texts]  # the quotes show that these are cells
    elif blocks and min(map(len, texts)) == width and any(text[1::2].strip() for text in texts):
        texts = [re.sub("^ | $", OPEN_CELL, text) for text in texts]
    lines = [""] * rows[0].line
    for index, (row, text) in enumerate(zip(rows, texts, strict=True)):
        if index and headed and row.opens_floor:
            lines += ["Floor"] + [""] * (row.line - len(lines) - 1)
        lines.append(text)
    return "\n".join(lines)
