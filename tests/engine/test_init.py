import shutil

from tests.workspace import TOY, WRONG, write


def test_init_again_adds_updates_and_keeps(toy, tmp_path):
    newer = shutil.copytree(TOY, tmp_path / "newer")
    for name in ("docs/basics/twice.md", "docs/basics/scale.md"):
        write(newer / name, "newer")
    write(newer / "solutions/basics/scale.py", '"""Newer."""\ndef double(x):\n    """Doc."""\n')
    write(toy.root / "docs/basics/scale.md", "my notes")
    toy.solve(scale=WRONG)
    toy.file("twice").unlink()
    done = toy("init", ".", "--course", newer)
    assert toy.file("scale").read_text() == WRONG
    assert "raise NotImplementedError" in toy.file("twice").read_text()
    assert (toy.root / "docs/basics/twice.md").read_text() == "newer"
    assert (toy.root / "docs/basics/scale.md").read_text() == "my notes"
    assert "Kept your edited docs/basics/scale.md" in done.stdout


def test_moved_file_gets_no_rival(toy):
    toy.file("scale").rename(toy.root / "exercises" / "Scale.py")
    assert "Added 0 files" in toy("init", ".", "--course", TOY).stdout


def test_target_that_is_a_file(toy):
    done = toy("init", "course.toml", "--course", TOY)
    assert (done.returncode, "Cannot write" in done.stderr) == (2, True)
