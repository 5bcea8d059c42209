import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazekit import FormatError
from mazekit.teaching.names import distinct, file_stem, fits_a_file
from mazekit.teaching.roster import read_roster


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ada King\r\n\r\n  Zoë   Li \r\n",
        "# Room 4\nYear 7:\n1. Ada King\n2) Zoë Li",
        "```\n- Ada King\n• Zoë Li\n```",
        'Name\n"Ada King"\n"Zoë Li"\n',
        "Ada\tKing\nZoë\tLi\n",
        "Ada King,,\nZoë Li,,\n,,\n",
        "sep=;\nYear 7;;\nID;Surname;First_Name\n1;King;Ada\n;;\n2;Li;Zoë\n",
        "Student,Full name,Email\n1,Ada King,a@example.org\n2,Zoë Li,\n",
        "| Pupil | Age |\n| --- | --- |\n| Ada King | 9 |\n| Zoë Li | 9 |\n",
    ],
)
def test_a_roster_as_people_save_it(text, encoding):
    assert read_roster(text.encode(encoding), "r") == ["Ada King", "Zoë Li"]


def test_a_family_name_may_come_first():
    assert read_roster(b'King, Ada\n"Li, Zoe"', "r") == ["King, Ada", "Li, Zoe"]


@pytest.mark.parametrize(
    "content, message, line",
    [
        (b"Name\n\n", "no names", None),
        (b"PK\3\4\0\0", "save it as CSV", None),
        (b"Ada\n" * 2001, "limit", None),
        (b"Ada, Bo, Cy", "more than a name", 1),
        (b"Ada\n7,Bo", "more than a name", 2),
        (b"Name,Age\nKing, Ada,9", "quote a name", 2),
        (b"Name,Age\nAda,9\n,8", "nothing under Name", 3),
        (b"Ada\n" + b"x" * 300, "too long", 2),
        (b"Ada\x1b[2J", "not text", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_roster_names_its_fault(content, message, line):
    with pytest.raises(FormatError, match=message) as caught:
        read_roster(content, "r")
    assert caught.value.line == line


@settings(max_examples=50)
@given(st.lists(st.text("aA12 ./\\é\u0301e\uff0f", max_size=4).filter(fits_a_file), max_size=12))
def test_files_never_collide_or_leave_the_folder(names):
    stems = [file_stem(name).casefold() for name in distinct(names)]
    assert len(set(stems)) == len(names) and set("".join(stems)).isdisjoint("./\\ ")
