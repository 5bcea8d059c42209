"""Answers as language models write them."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mazekit import dataset

ROW = {"index": 0, "shape": [2, 3], "exits": [8, 12, 6, 8, 12, 5], "start": [0, 0], "goal": [1, 2]}  # RRD


@pytest.fixture(scope="module")
def mark(tmp_path_factory):
    pq.write_table(pa.Table.from_pylist([ROW]), file := tmp_path_factory.mktemp("replies") / "row.parquet")
    return lambda reply: dataset.check(file, {0: reply})[0]


@pytest.mark.parametrize(
    "reply",
    [
        "**RRD**",
        "`RRD`<|im_end|>",
        "```text\nRRD\n```",
        "Let me try.\nDD\nThat is blocked at (1, 0).\n\n**Final Answer:** RRD",
        "Answer: DRR\nWait, no.\n### Final answer\nRRD",
        "The shortest path is: right, right, then down.",
        "<think>\nAnswer: DRR\n</think>\nRRD",
        "<answer>\nRRD\n</answer>",
        "<answer>\\boxed{RRD}</answer>",
        "So the answer is $\\boxed{\\text{R} \\to \\text{R} \\to \\text{D}}$.",
        "1. Move right\n2. Move right\n3. Move down",
        "Step 1: (0, 0)\nStep 2: (0, 1)\nStep 3: (0, 2)\nStep 4: (1, 2)",
        "Path: (0, 0) → (0, 1) → (0, 2) → (1, 2).",
        '```json\n{"reasoning": "easy", "moves": ["right", "right", "down"]}\n```',
        {"directions": "RRD", "moves": 3},
        "x,y\n0,0\n1,0\n2,0\n2,1",
    ],
)
def test_the_route_is_found(mark, reply):
    assert (mark(reply).verdict, mark(reply).warnings) == ("optimal", ())


@pytest.mark.parametrize(
    "reply",
    [
        "The answer is RRD. I hope that this answer is useful.",
        "The start is at (0, 0).\nThe route is RRD\nTotal moves: 3",
    ],
)
def test_a_choice_among_parts_is_warned_of(mark, reply):
    assert mark(reply).verdict == "optimal" and "took the route to begin at" in mark(reply).warnings[0]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("Answer: RRD\nNo, wait.\nAnswer: DRR", "wall"),
        ("<think>Perhaps the answer is RRD", "unreadable"),
        ("Answer: right 2, down 1", "unreadable"),
        ("Answer: no solution", "solvable"),
        ({"status": "unsolvable"}, "solvable"),
        ({"status": "error", "path": []}, "unreadable"),
        ("<answer>\\boxed{" * 5000, "unreadable"),
    ],
    ids=range(7),
)
def test_a_wrong_reply_is_not_rescued(mark, reply, reason):
    assert mark(reply).reason == reason


def test_the_fault_quotes_the_final_answer(mark):
    assert mark("Let me see.\nAnswer: sideways").message.startswith("'sideways' is not an answer")
