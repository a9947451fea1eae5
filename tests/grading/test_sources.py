"""Who handed in what, from folders, zips and platforms' downloads."""

import io
import stat
import warnings
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlkata.grading.roster import read_roster
from mlkata.grading.upload import Upload, archive_entries
from tests.support import COURSE
from tests.workspace import write

RIDGE = COURSE.exercises["ridge"]
METADATA = """---
submission_7:
  :submitters:
  - :name: Zoë A
    :sid: '007'
    :email: z@example.org
  - :name: Partner B
    :email: p@example.org
  :created_at: 2027-01-01 10:00:00.000000000 Z
"""


def zipped(files):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive,
        warnings.catch_warnings(action="ignore"),
    ):
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return buffer.getvalue()


def upload_of(data):
    return Upload(COURSE, lambda: archive_entries(io.BytesIO(data)))


@pytest.fixture(params=["folder", "zip"])
def roster_of(request, tmp_path):
    def read(files):
        if request.param == "zip":
            write(tmp_path / "class", zipped(files))
        else:
            for name, content in files.items():
                write(tmp_path / "class" / name, content)
        return read_roster(COURSE, tmp_path / "class", skip=tmp_path / "out")

    return read


def texts(roster):
    return {
        (s.name, s.id): Upload(COURSE, s.entries).load(RIDGE).sources["ridge"].text
        for s in roster.students
    }


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {
                "Jose\u0301/hw/Ridge.py": "a",
                "b.zip": zipped({"x/ridge (1).py": "b", "__MACOSX/x/ridge.py": "?"}),
                "c/notes.txt": "",
                "__MACOSX/._b.zip": "",
            },
            {("José", ""): "a", ("b", ""): "b", ("c", ""): ""},
        ),
        ({"all/a/ridge.py": "a", "all/b/ridge.py": "b"}, {("a", ""): "a", ("b", ""): "b"}),
        (
            {"only/exercises/regression/ridge.py": "a", "only/solutions/regression/ridge.py": "?"},
            {("only", ""): "a"},
        ),
        (
            {
                "müllera_12_900_ridge-1.py": "a",
                "müllera_12_901_lasso.py": "",
                "o_b_LATE_13_902_hw_1_2_x.zip": zipped({"ridge.py": "b"}),
                "c_14_text.html": "",
                "anon_x9Yz_903_ridge.py": "d",
            },
            {("müllera", "12"): "a", ("o_b", "13"): "b", ("c", "14"): "", ("anon", "x9Yz"): "d"},
        ),
        (
            {
                "Ana Ñ_5_assignsubmission_file/ridge.py": "a",
                "Ana Ñ_6_assignsubmission_file_/ridge.py": "b",
                "Participant_7_assignsubmission_file_ridge.py": "c",
            },
            {("Ana Ñ", "5"): "a", ("Ana Ñ", "6"): "b", ("Participant", "7"): "c"},
        ),
        (
            {
                "assignment_1_export/submission_7/ridge.py": "a",
                "assignment_1_export/submission_metadata.yml": METADATA,
            },
            {("Zoë A", "007"): "a", ("Partner B", ""): "a"},
        ),
    ],
    ids=["plain", "wrapped", "class of one", "canvas", "moodle", "gradescope"],
)
def test_layouts(roster_of, files, expected):
    roster = roster_of(files)
    assert (texts(roster), roster.ignored) == (expected, [])


def test_nothing_is_dropped_silently(roster_of):
    roster = roster_of(
        {
            "a/ridge.py": "1",
            "a/ridge-1.py": "2",
            "a/rigde.ipynb": "",
            "b/ridge.py": "1",
            "b/Ridge (2).py": "1",
            "loose.py": "",
        }
    )
    first, second = (
        Upload(COURSE, student.entries).notes(["ridge"]) for student in roster.students
    )
    assert "ridge-1.py and ridge.py could each be" in first[0]
    assert "rigde.ipynb matches no exercise" in first[1]
    assert (second, roster.ignored) == ([], ["loose.py"])


def link():
    info = zipfile.ZipInfo("data")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("extra", "phrase"),
    [
        (("../out.py", ""), "points outside"),
        (("/tmp/out.py", ""), "points outside"),
        (("..\\out.py", ""), "points outside"),
        ((link(), "target"), "holds a link"),
        (("zeros", None), "limit of 100 MB"),
        (("inner.zip", "not a zip"), "not a readable zip"),
        (("ridge.py", "another"), "could each be"),
    ],
    ids=["parent", "absolute", "backslash", "link", "size", "damaged", "same name"],
)
def test_unsafe_archive_is_refused(extra, phrase):
    name, content = extra
    upload = upload_of(
        zipped([("ridge.py", "x = 1"), (name, bytes(101 * 10**6) if content is None else content)])
    )
    assert upload.load(RIDGE).sources["ridge"].text == ""
    assert phrase in upload.notes(["ridge"])[0]


def test_one_students_escape_costs_no_one_else(tmp_path):
    write(
        tmp_path / "class.zip",
        zipped({"a/ridge.py": "a", "b/ridge.py": "b", "b/../a/ridge.py": "?"}),
    )
    assert texts(read_roster(COURSE, tmp_path / "class.zip", tmp_path)) == {
        ("a", ""): "a",
        ("b", ""): "",
    }


VALID = zipped({"a/ridge.py": "x = 1\n" * 9, "more.zip": zipped({"lasso.py": "y = 2"})})


@given(
    st.dictionaries(st.integers(0, len(VALID) - 1), st.integers(0, 255), max_size=6),
    st.integers(0, 30),
)
def test_damaged_archive_is_read_whole_or_not_at_all(changes, cut):
    damaged = bytes(changes.get(at, byte) for at, byte in enumerate(VALID))[: len(VALID) - cut]
    upload = upload_of(damaged)
    assert upload.load(RIDGE).sources["ridge"].text in {"", "x = 1\n" * 9}
    assert all(isinstance(note, str) for note in upload.notes(["ridge", "lasso"]))


@given(
    st.lists(
        st.lists(
            st.sampled_from(["ridge.py", "..", ".", "", "a", "exercises", "z.zip", "C:", "é\\"]),
            min_size=1,
            max_size=4,
        ),
        max_size=5,
    )
)
def test_any_names_give_text_or_a_note(paths):
    names = [name for name in map("/".join, paths) if name]
    upload = upload_of(zipped([(name, "x = 1") for name in names]))
    source = upload.load(RIDGE).sources["ridge"]
    assert source.text == "x = 1" or source.missing or upload.notes(["ridge"])
