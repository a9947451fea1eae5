import numpy as np
import sympy as sp

from solutions.regression.robust_regression import fit_l1, huber_objective

from .algebra import same

r, delta = sp.symbols("r delta", positive=True)


def huber(values, delta):
    return np.array([huber_objective(np.array([v]), np.eye(1), 0, delta)[0] for v in values])


def test_huber_tail_is_the_tangent():
    tail = delta * (r - delta / 2)
    assert same(tail, delta**2 / 2 + delta * (r - delta))
    assert sp.limit(tail / delta, delta, 0) == r


def test_cauchy_slope_peak_and_witness():
    loss = delta**2 / 2 * sp.log(1 + r**2 / delta**2)
    assert same(loss.diff(r), r / (1 + r**2 / delta**2))
    assert sp.solve(loss.diff(r, 2), r) == [delta]
    assert sp.limit(loss / r**2, r, 0) == sp.Rational(1, 2)
    near, middle, far = (float(2 * loss.subs(r, k * delta) / delta**2) for k in (1, 5, 9))
    assert (round(middle, 2), round((near + far) / 2, 2)) == (3.26, 2.55)


def test_reweighting_bounds_the_loss_from_above():
    new = np.linspace(-6, 6, 49)
    for old in (-4.0, 0.0, 0.5, 1.5, 3.0):
        trust = 1.5 / max(abs(old), 1.5)
        bound = huber([old], 1.5) + trust / 2 * (new**2 - old**2)
        assert (huber(new, 1.5) <= bound + 1e-12).all()


def test_the_floor_is_reached():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((20, 3)), rng.standard_normal(20)
    residual = X @ fit_l1(X, y) - y
    kinks, u = np.abs(residual) < 1e-9, -np.sign(residual)
    u[kinks] = np.linalg.solve(X[kinks].T, -X[~kinks].T @ u[~kinks])
    assert np.abs(u).max() <= 1
    assert np.isclose(u @ y, np.abs(residual).sum())
