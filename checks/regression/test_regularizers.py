from itertools import product

import numpy as np

from checks.shared import datasets
from mlkata.kit import Floats, expect, expect_at_most, expect_close, learner, oracle

from .test_lasso import best_of_three, expect_zeros, optimum
from .test_ridge import sklearn_ridge

UNITS = (1e-12, 1e6)


def subsets(d):
    assert d <= 10, "there are too many subsets to list"
    return np.array(list(product([False, True], repeat=d)))


def l0_cost(w, z, t):
    return ((w - z) ** 2).sum(axis=-1) / 2 + t * np.count_nonzero(w, axis=-1)


def best_subset(z, t):
    candidates = np.where(subsets(len(z)), z, 0)
    return candidates[l0_cost(candidates, z, t).argmin()]


def best_cap(z, t):
    """Try every set of entries as the capped ones, and keep the cheapest result."""
    capped = subsets(len(z))[1:]
    caps = np.maximum(capped @ np.abs(z) - t, 0) / capped.sum(axis=1)
    candidates = np.sign(z) * np.minimum(np.abs(z), caps[:, None])
    costs = ((candidates - z) ** 2).sum(axis=1) / 2 + t * np.abs(candidates).max(axis=1)
    return candidates[costs.argmin()]


@oracle
def orthonormal_patients():
    """Real data with orthonormal columns, on which penalised regression is one proximal step."""
    X, y = datasets.regression()
    return np.linalg.qr(X)[0], y


def vectors(draw):
    """Each entry is clearly on one side of the L0 threshold."""
    z, t = draw.array(draw.size(1, 7)), draw.positive(0.1, 5)
    draw.assume(np.abs(z**2 / 2 - t).min() > 1e-3)
    return {"z": z, "t": t}


def long_vectors(draw):
    z = 2 * draw.array(draw.size(30, 60))
    return {"z": z, "t": float(np.round(draw.choice(0.5, 0.1, 0.9) * np.abs(z).sum()))}


def tied_vectors(draw):
    """Equal sizes, zeros, and entries that sit exactly on the thresholds of t = 2."""
    return {"z": draw.grid(draw.size(1, 6), low=-2, high=2)}


@learner(inputs=vectors, examples=40)
def prox_l0(z, t):
    return Floats(len(z))


@learner(inputs=vectors)
def prox_l1(z, t):
    return Floats(len(z))


@learner(inputs=vectors)
def prox_l2(z, t):
    return Floats(len(z))


@learner(inputs=vectors, examples=40)
def prox_linf(z, t):
    return Floats(len(z))


def expect_minimiser(w, best, z):
    expect_close(w, best, "your weights", "the minimiser", scale=np.abs(z).max())


@prox_l0.claim("l0-selects")
def test_best_of_all_subsets(z, t):
    """It is the best of all the ways to keep some entries and drop the others."""
    expect_minimiser(prox_l0(z, t), best_subset(z, t), z)


@prox_l0.claim("l0-selects")
def test_selects_without_shrinking(z, t):
    """Each entry either stays whole or becomes exactly zero."""
    w = prox_l0(z, t)
    expect_zeros(w, ~np.isclose(w, z))


@prox_l0.claim("from-one-step-to-regression")
def test_l0_is_best_subset_regression():
    """On real data with orthonormal columns, it finds the best of all 1,024 sets of features."""
    X, y = orthonormal_patients()
    candidates = np.where(subsets(10), X.T @ y, 0)
    scores = ((candidates @ X.T - y) ** 2).sum(axis=1) / 2 + 0.3 * subsets(10).sum(axis=1)
    expect_minimiser(prox_l0(X.T @ y, 0.3), candidates[scores.argmin()], y)


@prox_l0.claim("l0-selects", inputs=tied_vectors, examples=12, edge=True)
def test_l0_ties(z):
    """At the threshold an entry may be kept or dropped, and with t = 0 nothing changes."""
    for t in (2.0, 0.5, 0.0):
        w, best = prox_l0(z, t), best_subset(z, t)
        expect_at_most("It is no minimiser.", your_cost=l0_cost(w, z, t), best=l0_cost(best, z, t))


@prox_l0.claim("l0-selects", examples=4, edge=True)
def test_l0_in_any_units(z, t):
    """It is as accurate for tiny and for huge numbers."""
    for unit in UNITS:
        expect_minimiser(prox_l0(unit * z, unit**2 * t), unit * best_subset(z, t), unit * z)


@prox_l1.claim("l1-selects-and-shrinks")
def test_best_of_kink_and_sides(z, t):
    """Each entry is the best of three candidates: the kink, and the best point on either side."""
    expect_minimiser(prox_l1(z, t), best_of_three(z, t), z)


@prox_l1.claim("l1-selects-and-shrinks")
def test_small_entries_are_dropped(z, t):
    """Entries within t of zero become exactly zero."""
    expect_zeros(prox_l1(z, t), np.abs(z) < 0.999 * t)


@prox_l1.claim("from-one-step-to-regression")
def test_l1_is_lasso():
    """On real data with orthonormal columns, it gives scikit-learn's lasso."""
    X, y = orthonormal_patients()
    expect_minimiser(prox_l1(X.T @ y, 0.8), optimum(X, y, 0.8), y)


@prox_l1.claim("l1-selects-and-shrinks", inputs=tied_vectors, examples=8, edge=True)
def test_l1_boundaries(z):
    """It is right for zeros, at the threshold itself and for t = 0."""
    for t in (2.0, 0.0):
        expect_close(prox_l1(z, t), best_of_three(z, t))


@prox_l1.claim("l1-selects-and-shrinks", examples=4, edge=True)
def test_l1_in_any_units(z, t):
    """It is as accurate for tiny and for huge numbers."""
    for unit in UNITS:
        expect_minimiser(prox_l1(unit * z, unit * t), unit * best_of_three(z, t), unit * z)


def stacked_least_squares(z, t):
    """The L2 problem as least squares: one row asks for w = z, and another for w = 0."""
    return np.linalg.lstsq([[1], [np.sqrt(t)]], [z, 0 * z])[0][0]


@prox_l2.claim("l2-shrinks")
def test_minimises_quadratic(z, t):
    """It minimises the squared distance plus the squared norm."""
    expect_minimiser(prox_l2(z, t), stacked_least_squares(z, t), z)


@prox_l2.claim("l2-shrinks", examples=8)
def test_makes_no_zeros(z):
    """Even a huge penalty sets no entry to zero, however small that entry is."""
    z = np.append(z, 1e-12)
    w = prox_l2(z, 1e4)
    expect(np.sign(w) == np.sign(z), "Each entry should keep its sign.", your_weights=w)
    expect_close(w, stacked_least_squares(z, 1e4), "your weights", scale=np.abs(z).max() / 1e4)


@prox_l2.claim("from-one-step-to-regression")
def test_l2_is_ridge():
    """On real data with orthonormal columns, it gives scikit-learn's ridge regression."""
    X, y = orthonormal_patients()
    expect_minimiser(prox_l2(X.T @ y, 30.0), sklearn_ridge(X, y, 30.0), y)


@prox_l2.claim("l2-shrinks", inputs=tied_vectors, examples=5, edge=True)
def test_l2_without_penalty(z):
    """With t = 0 nothing changes."""
    expect_close(prox_l2(z, 0.0), z)


def expect_certified_cap(z, t):
    """For t up to the L1 norm: w is z clipped at a cap, and the cap cuts off t in all."""
    w = prox_linf(z, t)
    cap = np.abs(w).max()
    expect_close(w, np.clip(z, -cap, cap), "your weights", "z, capped at your largest size")
    expect_close(np.abs(z - w).sum(), t, "total that you cut off", "t", scale=len(z) * max(abs(z)))


@prox_linf.claim("the-maximum-norm-caps")
def test_best_of_all_caps(z, t):
    """It is the best of all the ways to cap some entries at a common size."""
    expect_minimiser(prox_linf(z, t), best_cap(z, t), z)


@prox_linf.claim("finding-the-cap", inputs=long_vectors, examples=4)
def test_cap_cuts_off_t(z, t):
    """In a long vector the small entries are untouched, and the large ones lose t between them."""
    expect_certified_cap(z, t)


@prox_linf.claim("from-one-step-to-regression")
def test_cap_on_real_data():
    """On real data with orthonormal columns, it meets the conditions for the minimum."""
    X, y = orthonormal_patients()
    for t in (0.01, 6.0):
        expect_certified_cap(X.T @ y, t)


@prox_linf.claim("finding-the-cap", examples=6, edge=True)
def test_strong_penalty_drops_everything(z):
    """Once t passes the L1 norm of z, every entry is exactly zero."""
    expect_zeros(prox_linf(z, float(np.ceil(np.abs(z).sum() + 1))), np.full(len(z), True))


@prox_linf.claim("finding-the-cap", inputs=tied_vectors, examples=10, edge=True)
def test_linf_ties(z):
    """It is right for equal sizes, for zeros and for t = 0."""
    for t in (2.0, 0.5, 0.0):
        expect_close(prox_linf(z, t), best_cap(z, t))
    expect_close(prox_linf(np.zeros(len(z)), 2.0), 0)


@prox_linf.claim("finding-the-cap", examples=4, edge=True)
def test_linf_in_any_units(z):
    """It is as accurate for tiny and for huge numbers."""
    t = float(np.abs(z).sum() * 0.3)  # A larger t could leave no cap to find.
    for unit in UNITS:
        expect_minimiser(prox_linf(unit * z, unit * t), unit * best_cap(z, t), unit * z)
