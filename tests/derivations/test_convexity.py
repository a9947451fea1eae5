import numpy as np
import sympy as sp

from checks.optimization import test_convexity as checks

from .algebra import matrix, same

z, t = sp.symbols("z t", real=True)
p = 1 / (1 + sp.exp(-z))


def test_gap_and_curvature_of_quadratic():
    A, a, b = matrix("h", 2, 2), matrix("a", 2), matrix("b", 2)
    H = A + A.T

    def f(w):
        return w.dot(H * w) / 2

    along = f((1 - t) * a + t * b)
    assert same(along.diff(t, 2), (b - a).dot(H * (b - a)))
    assert same(along - (1 - t) * f(a) - t * f(b), -t * (1 - t) * (b - a).dot(H * (b - a)) / 2)


def test_sigmoid_with_squared_error():
    g = (1 - p) ** 2
    assert same(p.diff(z), p * (1 - p))
    assert same(g.diff(z), -2 * p * (1 - p) ** 2)
    assert same(g.diff(z, 2), -2 * ((1 - p) ** 2 - 2 * p * (1 - p)) * p * (1 - p))
    assert same(g.diff(z, 2), 2 * p * (1 - p) ** 2 * (3 * p - 1))
    assert p.subs(z, -sp.log(2)) == sp.Rational(1, 3)
    a, middle, b = (float(g.subs(z, at)) for at in (-6, -3, 0))
    assert np.round([a, middle, b, (a + b) / 2], 4).tolist() == [0.9951, 0.9074, 0.25, 0.6225]


def test_logistic_and_log_sum_exp():
    assert same(sp.log(1 + sp.exp(-z)).diff(z, 2), sp.exp(z) / (1 + sp.exp(z)) ** 2)
    weights, v = sp.symbols("e0:3", positive=True), sp.symbols("v0:3", real=True)
    terms = list(zip(weights, v, strict=True))
    curvature = sp.log(sum(e * sp.exp(t * entry) for e, entry in terms)).diff(t, 2).subs(t, 0)
    mean, square = (sum(e * entry**k for e, entry in terms) / sum(weights) for k in (1, 2))
    assert sp.cancel(curvature - (square - mean**2)) == 0


def test_real_data_shows_what_the_claims_say():
    X, y, points = checks.tumours()
    w = np.array([1.0, 0.5, 0.5])
    assert np.linalg.eigvalsh(checks.logistic_hessian(w, X, y))[0] > 0.1
    assert np.linalg.eigvalsh(checks.sigmoid_squares_hessian(w, X, y))[0] < -0.1
    assert max(checks.gaps(lambda w: checks.sigmoid_squared_error(w, X, y), points).values()) > 1
    for loss in checks.CONVEX_LOSSES:
        assert max(checks.gaps(lambda w, loss=loss: loss(w, X, y), points).values()) < 1e-11
