"""The inputs are varied and valid, and the helpers tell right from wrong."""

import warnings

import numpy as np
import pytest

from mlkata.bridge.code import LocalCode
from mlkata.errors import CourseError
from mlkata.kit import expect_convex, expect_gradient, expect_minimum, expect_subgradient, oracle
from mlkata.kit.calls import Attempt
from mlkata.kit.cases import generate
from mlkata.kit.failure import Failure


def everything(draw):
    n, d = draw.size(3, 9), draw.size(1, 9)
    return {
        "X": draw.full_rank(n, d, condition=8),
        "lam": draw.positive(0.1, 10),
        "p": draw.uniform(0.2, 0.3, n),
        "labels": draw.labels(n, 3),
    }


@pytest.fixture(autouse=True)
def _inside_a_check():
    with Attempt(LocalCode()).active():
        yield


def test_inputs_keep_their_promises():
    cases = [case.values for case in generate(everything, 0, 200)]
    for case in cases:
        assert np.linalg.cond(case["X"]) <= 8.001
        assert 0.1 <= case["lam"] <= 10
        assert np.all((case["p"] >= 0.2) & (case["p"] <= 0.3))
        assert set(case["labels"]) == {0, 1, 2}
    assert len({case["X"].shape for case in cases}) > 50
    assert 0.1 < np.mean([(case["X"] % 1 == 0).all() for case in cases]) < 0.5


def test_inputs_follow_from_the_seed():
    first, again, other = (
        [case.values["lam"] for case in generate.__wrapped__(everything, seed, 9)]
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_impossible_inputs_are_the_courses_fault():
    with pytest.raises(CourseError, match="discards"):
        generate(lambda draw: draw.assume(False), 0, 2)


def test_oracles_warning_is_the_courses_fault():
    with pytest.raises(CourseError, match="divide"):
        oracle(lambda: np.ones(1) / 0)()


def test_deprecation_in_an_oracle_stops_these_tests_but_not_a_learner(monkeypatch):
    deprecated = oracle(lambda: warnings.warn("going", FutureWarning, stacklevel=1) or 7)
    with pytest.raises(CourseError, match="going"):
        deprecated()
    monkeypatch.undo()
    assert deprecated() == 7


def test_gradient_may_not_be_off_by_a_thousandth():
    w = np.array([[1.0, -2.0], [0.5, 3.0]])
    expect_gradient(lambda w: ((w**4).sum(), 4 * w**3), w)
    with pytest.raises(Failure):
        expect_gradient(lambda w: ((w**4).sum(), 4.004 * w**3), w)


def test_any_subgradient_at_a_kink_and_no_other():
    for slope in (-1, 0.3, 1):
        expect_subgradient(lambda w, slope=slope: (abs(w).sum(), np.full(1, slope)), np.zeros(1))
    with pytest.raises(Failure):
        expect_subgradient(lambda w: (abs(w).sum(), np.full(1, 1.001)), np.zeros(1))


def test_convexity():
    a, b = np.array([1.0]), np.array([9.0])
    expect_convex(lambda w: 3 * w[0], a, b)
    with pytest.raises(Failure):
        expect_convex(lambda w: np.sqrt(w[0]), a, b)


def test_minimum_is_judged_by_the_objective():
    def value(w):
        return (w.sum() - 1) ** 2

    expect_minimum(value, np.array([5.0, -4.0005]), best=np.array([1.0, 0]))
    with pytest.raises(Failure):
        expect_minimum(value, np.array([1.002, 0]), best=np.array([1.0, 0]))


def test_gradient_errors_that_cancel_in_the_sum_or_touch_one_entry_are_found():
    for w in np.random.default_rng(0).standard_normal((200, 6)):
        for error in ([1, -1, 1, -1, 1, -1], [0, 0, 0, 0, 0, 1]):
            with pytest.raises(Failure):
                expect_gradient(lambda w, e=error: (w @ w / 2, w + 1e-4 * np.array(e)), w)
