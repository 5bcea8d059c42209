"""A table with bars between its cells, as in Markdown, rewritten with a tab between cells."""

from __future__ import annotations

import re
from itertools import groupby

from mazekit.text.lines import OPEN_CELL, SAMPLE_WIDTH, has_word

_HEAD_LINES = 100
_BARS = str.maketrans("│║┃", "|||")
_RULE = r"[|+:]?(?: ?:?[-=]++:? ?[|+]?)++|[┌├└╞╭╰╔╠╚┏┣┗][─═━┬┼┴╪╦╬╩┳╋┻]++[┐┤┘╡╮╯╗╣╝┓┫┛]"
_BLOCKS = frozenset("#*%Xx█■⬛")


def from_tables(text: str, notes: list[str]) -> str:
    """Rewrite any tables in the text. Other text, such as a drawing with thin walls, is left as it is."""
    if _rewritten(text.split("\n", _HEAD_LINES)[:_HEAD_LINES]) is None:
        return text
    lines = _rewritten(text.split("\n"))
    if lines is None:
        return text
    notes.append("a table; its bars and rules are not walls, and an empty header is not a row")
    return "\n".join(lines)


def _rewritten(lines: list[str]) -> list[str] | None:
    """None unless tables make up most of what is drawn."""
    rewritten: list[str] = []
    balance = 0
    for drawn, group in groupby(lines, _is_drawn):
        block = list(group)
        table = _table([line.strip() for line in block]) if drawn else None
        balance += len(block) if table else -len(block) * drawn
        rewritten += table or block
    return rewritten if balance > 0 else None


def _is_drawn(line: str) -> bool:
    return "|" in line or "│" in line or (bool(line.strip()) and not has_word(line[:SAMPLE_WIDTH]))


def _table(block: list[str]) -> list[str] | None:
    """The block's lines with its rules blank, if every row has the same bars and every rule is whole."""
    rules = [index for index, line in enumerate(block) if re.fullmatch(_RULE, line)]
    if any("|" in block[index] and "--" not in block[index] for index in rules):
        spaced = {index for index in rules if index != 1 or _has_dashes_for_floor(block)}
        rules = [index for index in rules if "--" in block[index] or index not in spaced]
    if len(block) > 2 and not block[0].strip("| ") and re.fullmatch(r"[|: ]*-[-|: ]*", block[1]):
        rules = [1]  # under an empty header, whatever else is drawn with dashes
    markdown = rules == [1] and "|" in block[1]
    rows: dict[int, list[str]] = {}
    width = None
    for index in sorted(set(range(len(block))).difference(rules)):
        line = block[index] if block[index].isascii() else block[index].translate(_BARS)
        if not markdown and not line[0] == line[-1] == "|":
            return None
        rows[index] = _cells(line.removeprefix("|").removesuffix("|"))
        if len(rows[index]) != (width := width or len(rows[index])) and not markdown:
            return None
    body = {cell for row in list(rows.values())[1:] for cell in row}
    if len(rows) < 2 or width == 1 or 2 * sum(map(has_word, body)) > len(body):
        return None
    if not markdown and (body.isdisjoint({*_BLOCKS, "1"}) or any(" " in cell for cell in body)):
        return None  # rooms that are all walled in
    top, second, *_ = rows
    if not any(rows[top]) and markdown:  # the header that Markdown insists on
        del rows[top]
    if not body.isdisjoint(_BLOCKS) and body.isdisjoint("+"):
        rows = {index: [cell or OPEN_CELL for cell in row] for index, row in rows.items()}
    if top in rows and second == top + 2 and second + 1 not in rules:
        rows[top + 1] = rows.pop(top)  # a blank line under the first row would part it from the rest
    return ["\t".join(rows.get(index, ())) for index in range(len(block))]


def _has_dashes_for_floor(block: list[str]) -> bool:
    """Whether a second line of single dashes is a row like the others, and not Markdown's rule."""
    return len(block[1]) == len(block[0]) and " - " in block[1] and "-" in block[0] + "".join(block[2:])


def _cells(row: str) -> list[str]:
    if "**" in row or "`" in row or "\\" in row:  # bold, code and escapes
        row = re.sub(r"\*\*([^|*]++)\*\*|`([^|`]++)`|\\([#*_.+-])", r"\1\2\3", row)
    return list(map(str.strip, row.split("|")))
