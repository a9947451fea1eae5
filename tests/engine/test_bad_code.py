"""Whatever one function does, it gets a clear message and the others keep their verdicts."""

import pytest

from tests.support import SOLUTIONS, described

RIDGE = (SOLUTIONS / "regression" / "ridge.py").read_text("utf-8")


def with_objective(body):
    return (
        f"{RIDGE}\nimport os, sys, time, ctypes\ndef ridge_objective(w, X, y, lam):\n    {body}\n"
    )


def text(stop):
    return described("ridge", stop)


@pytest.mark.parametrize("start", ["fork", "spawn"])
@pytest.mark.parametrize(
    ("body", "phrase"),
    [
        ("while True: pass", "still running after"),
        ("time.sleep(1000)", "still running after"),
        ("os._exit(0)", "ended the process"),
        ("ctypes.string_at(0)", "crashed Python"),
    ],
)
def test_losing_the_process_costs_one_function(verdict, monkeypatch, start, body, phrase):
    monkeypatch.setenv("MLKATA_START", start)
    monkeypatch.setenv("MLKATA_TIME_LIMIT", "1")
    stops = verdict("ridge", with_objective(body))
    assert list(stops) == ["ridge_objective"]
    assert phrase in text(stops["ridge_objective"])


@pytest.mark.parametrize(
    ("body", "phrase"),
    [
        ("sys.exit(0)", "exits the program"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("import unittest; raise unittest.SkipTest", "SkipTest"),
        ("return input('w?')", "calls input()"),
        ("return sys.stdin.readline()[0]", "IndexError"),
        ("return np.ones((100_000, 100_000))", "memory"),
        ("return ridge_objective(w, X, y, lam)", "RecursionError"),
        ("return 1.0", "should be a tuple (value, gradient)"),
        ("return '1', w", "is text"),
        ("return 1j, w", "is complex"),
        ("return 1.0, [w, [1, 2, 3] * 9]", "rows of equal length"),
        ("return type('Equal', (), {'__eq__': lambda *_: True})(), w", "object of type Equal"),
        ("return 1.0, np.ma.masked_all(len(w))", "not finite"),
        ("return 1.0, np.zeros(10**7)", "limit of 64 MB"),
        ("loop = []; loop.append(loop); return loop", "RecursionError"),
        ("import sklearn", "scikit-learn is not allowed"),
        ("import importlib; importlib.import_module('sklearn')", "scikit-learn is not allowed"),
        ("from solutions.regression import ridge", "solutions is not allowed"),
        ("import scipy.special; scipy.special.expit(w)", "scipy.special.expit is not allowed"),
        ("import pandas", "pandas cannot be imported"),
        ("if len(w) > 2: raise NotImplementedError\n    return 0.0, w", "NotImplementedError"),
    ],
)
def test_bad_function_fails_alone(verdict, body, phrase):
    stops = verdict("ridge", with_objective(body))
    assert {name: stop.status for name, stop in stops.items()} == {"ridge_objective": "failed"}
    assert phrase in text(stops["ridge_objective"])
    assert "mlkata/" not in text(stops["ridge_objective"])


@pytest.mark.parametrize(
    ("ending", "phrase"),
    [
        ("def broken(:", "SyntaxError"),
        ("\0", "null bytes"),
        ("import nowhere", "nowhere cannot be imported"),
        ("try:\n    import sklearn\nexcept Exception:\n    pass", "scikit-learn is not allowed"),
        ("input()", "calls input()"),
        ("import os; os._exit(0)", "ended the process"),
        ("raise SystemExit", "exits the program"),
        ("fit_ridge(None, None, None)", "This ran on import"),
        ("#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=lambda value: value[:20].replace("\0", "NUL"),
)
def test_file_that_does_not_import(verdict, ending, phrase):
    stops = verdict("ridge", f"{RIDGE}\n{ending}\n")
    assert [stop.status for stop in stops.values()] == ["failed", "failed"]
    assert phrase in text(stops["fit_ridge"])


def test_complex_numbers_with_no_imaginary_part_are_real(verdict):
    ending = (
        "real_fit = fit_ridge\ndef fit_ridge(X, y, lam):\n    return real_fit(X, y, lam) + 0j\n"
    )
    assert verdict("ridge", f"{RIDGE}\n{ending}") == {}


def test_one_kill_from_outside_is_not_held_against_the_code(verdict, tmp_path):
    marker = repr(str(tmp_path / "killed"))
    once = (
        f"import os\nif not os.path.exists({marker}):\n    open({marker}, 'w')\n    "
        "os.kill(os.getpid(), 9)\n"
    )
    assert verdict("ridge", RIDGE + once) == {}
    assert "was killed" in text(
        verdict("ridge", with_objective("os.kill(os.getpid(), 9)"))["ridge_objective"]
    )


def test_renamed_function_is_todo_with_a_guess(verdict):
    stops = verdict("ridge", RIDGE.replace("def fit_ridge", "def fit_rigde"))
    assert stops["fit_ridge"].status == "todo"
    assert "rename it to fit_rigde" in text(stops["fit_ridge"])


def test_changed_signature(verdict):
    stops = verdict("ridge", f"{RIDGE}\ndef fit_ridge(X, y): pass")
    assert "Keep the stub's parameters" in text(stops["fit_ridge"])


def test_prints_are_cut_short_and_made_harmless(verdict):
    message = text(
        verdict("ridge", with_objective("print('\\x1b[2J' + 'a\\n' * 10**6)"))["ridge_objective"]
    )
    assert "\\x1b[2J" in message
    assert "more bytes" in message
    assert len(message) < 2000


@pytest.mark.parametrize(
    "extra",
    [
        "print('x' * 10**8)",
        "import os; os.write(1, b'raw bytes'); os.write(2, b'more')",
        "import sys; sys.stdout.close()",
        "import warnings; warnings.warn('harmless')",
        "breakpoint()",
        "if __name__ == '__main__':\n    import sklearn\n    input()",
        "import threading; threading.Thread(target=threading.Event().wait).start()",
        "import dataclasses\n@dataclasses.dataclass\nclass Model:\n    w: 'int'",
        "from scipy.linalg import solve\nfrom numpy import *",
        "import functools\nfit_ridge = functools.partial(fit_ridge)",
    ],
)
def test_harmless_habits_pass(verdict, extra):
    assert verdict("ridge", f"{RIDGE}\n{extra}\n") == {}


def test_child_holds_nothing_of_the_checks(verdict, monkeypatch):
    monkeypatch.setenv("A_TOKEN", "secret")
    probe = """
import os, sys
assert "A_TOKEN" not in os.environ
assert not {"sklearn", "hypothesis", "checks", "pytest", "mlkata.kit"} & sys.modules.keys()
"""
    assert verdict("ridge", RIDGE + probe) == {}
