import json
import os
import sys

import pytest

from tests.workspace import ENDLESS, RIGHT, TWICE, WRONG, alive, statuses, wait_until, write


def wait_for(toy, **wanted):
    path = toy.root / "watch.json"
    wait_until(lambda: path.exists() and statuses(json.loads(path.read_text("utf-8"))) == wanted)


def press(process, keys):
    process.stdin.write(keys.encode())
    process.stdin.flush()


def test_follows_saves_and_moves_on(toy):
    with toy.started("watch", "--json", "watch.json") as process:
        wait_for(toy, scale="todo", twice="todo")
        toy.solve(scale=WRONG)
        wait_for(toy, scale="failed", twice="todo")
        press(process, "hlp")
        for phrase in ("First about double", "Basics  0 of 2", "Saved plots/scale.png"):
            wait_until(lambda phrase=phrase: phrase in toy.output())
        write(toy.root / "draft.tmp", RIGHT).replace(toy.file("scale"))
        wait_until(lambda: "Watching twice" in toy.output())
        toy.solve(twice=TWICE)
        wait_until(lambda: "Every exercise has passed" in toy.output())
        toy.solve(scale=WRONG)
        wait_for(toy, scale="failed", twice="failed")
        press(process, "q")
        assert process.wait(30) == 0


def test_named_exercise_survives_bad_code_without_any_input(toy):
    toy.solve(scale="import os; os._exit(0)")
    with (
        open(os.devnull) as nothing,
        toy.started("watch", "scale", "--json", "watch.json", stdin=nothing) as process,
    ):
        wait_for(toy, scale="failed")
        toy.solve(scale=ENDLESS + "open('looping', 'w')")
        wait_until((toy.root / "looping").exists)
        toy.solve(scale=RIGHT)
        wait_for(toy, scale="passed")
        assert "still running" not in toy.output(), "the save should have cancelled the loop"
        toy.file("scale").unlink()
        wait_for(toy, scale="todo")
        assert "Watching twice" not in toy.output()
        family = process.children(recursive=True)
    wait_until(lambda: not alive(family), 30)


def test_edited_check_counts_at_once(toy):
    toy.solve(scale=RIGHT)
    checks = toy.root / "checks" / "basics" / "test_scale.py"
    with toy.started("watch", "scale", "--json", "watch.json"):
        wait_for(toy, scale="passed")
        checks.write_text(checks.read_text().replace("2 * x", "3 * x"))
        wait_for(toy, scale="failed")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_keys_need_no_enter_and_the_terminal_is_restored(toy):
    import termios

    keyboard, terminal = os.openpty()
    before = termios.tcgetattr(terminal)
    with toy.started("watch", stdin=terminal) as process:
        wait_until(lambda: "Watching scale" in toy.output())
        os.write(keyboard, b"q")
        assert process.wait(30) == 0
    assert termios.tcgetattr(terminal) == before
