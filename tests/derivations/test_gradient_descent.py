from functools import partial

import numpy as np
import sympy as sp

from checks.shared.smooth_objectives import quadratic
from mlkata.kit import Spy
from solutions.optimization import gradient_descent as descent

from .algebra import matrix, same

alpha, L = sp.symbols("alpha L", positive=True)
A = np.random.default_rng(0).standard_normal((6, 4))
H, START = A.T @ A, np.arange(1.0, 5)
bowl = partial(quadratic, H=H, centre=np.zeros(4))


def test_promised_drop_peaks_at_one_over_l():
    drop = alpha * (1 - alpha * L / 2)
    assert sp.solve(drop.diff(alpha), alpha) == [1 / L]
    assert same(drop.subs(alpha, 1 / L), 1 / (2 * L))
    assert sp.solve(drop, alpha) == [2 / L]


def test_armijo_limit_is_the_lowest_point_on_the_line():
    B, w = matrix("h", 2, 2), matrix("w", 2)
    H = B + B.T
    g = H * w
    along = (w - alpha * g).dot(H * (w - alpha * g)) / 2
    spare = w.dot(g) / 2 - alpha / 2 * g.dot(g) - along
    assert same(spare, alpha / 2 * (g.dot(g) - alpha * g.dot(H * g)))
    assert same(along.diff(alpha), alpha * g.dot(H * g) - g.dot(g))


def test_rate_stopping_bound_and_divergence():
    mu, L = np.linalg.eigvalsh(H)[[0, -1]]
    w = descent.gradient_descent(bowl, START, 1 / L, int(np.ceil(np.log(10) * L / mu)), 0.0)
    assert np.linalg.norm(w) <= np.linalg.norm(START) / 10
    assert np.linalg.norm(w) <= np.linalg.norm(H @ w) / mu
    below, above = (descent.gradient_descent(bowl, START, a / L, 500, 0.0) for a in (1.95, 2.05))
    assert np.linalg.norm(below) < 1e-6 and np.linalg.norm(above) > 1e6
    assert descent.backtrack(bowl, START, 100.0) > 1 / (2 * L)


def test_about_two_trials_a_step():
    spy, steps = Spy(bowl), 100
    descent.minimize(spy, START, steps, 0.0)
    # Each round also evaluates its own point twice.
    assert 1.9 < len(spy.calls) / steps - 2 < 2.1
