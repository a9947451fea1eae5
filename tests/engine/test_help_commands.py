"""hint, solution, reset and plot."""

import numpy as np
from PIL import Image

from tests.workspace import DOUBLE, RIGHT, WRONG


def test_one_more_hint_each_time_for_the_function_that_fails(toy):
    toy.solve(scale="def total(x):\n    return 1.0\n")
    shown = [toy("hint").stdout for _ in range(4)]
    assert [text.count("about total") for text in shown] == [1, 2, 3, 3]
    assert "double" not in "".join(shown)
    toy.solve(scale=WRONG)
    assert toy("hint", "scale").stdout.count("about double") == 1


def test_solution_asks_first_unless_passed(toy):
    assert [
        "return x + x" in toy("solution", stdin=reply).stdout for reply in ("", "n\n", "y\n")
    ] == [False, False, True]
    toy.solve(scale=RIGHT)
    assert "return x + x" in toy("solution", "scale").stdout


def test_reset_keeps_every_earlier_version(toy):
    stub = toy.file("scale").read_text()
    for version in (WRONG, DOUBLE):
        toy.solve(scale=version)
        saved = toy("reset", "scale").stdout.splitlines()[0].partition(" as ")[2]
        assert (toy.root / saved).read_text() == version
        assert toy.file("scale").read_text() == stub
    assert len(list(toy.file("scale").parent.glob("*.bak"))) == 2
    assert toy("reset", "scale", "--exercises", "solutions").returncode == 2


def test_plot_draws_the_learners_code_beside_the_reference(toy):
    pictures = []
    for text in (RIGHT, WRONG):
        toy.solve(scale=text)
        assert toy("plot", "scale", "--at", "5").returncode == 0
        pictures.append(np.asarray(Image.open(toy.root / "plots" / "scale.png")))
    left, right = (np.array_split(picture, 2, axis=1) for picture in pictures)
    assert not np.array_equal(left[0], right[0])


def test_plot_says_why_it_cannot_draw(toy):
    done = toy("plot")
    assert (done.returncode, (toy.root / "plots" / "scale.png").exists()) == (1, True)
    assert "double:" in done.stdout
    assert "one of 3, 5" in toy("plot", "--at", "4").stderr
