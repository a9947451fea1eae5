import numpy as np
import sympy as sp

from solutions.supervised.decision_stump import best_split, entropy, gini, split_impurity

from .algebra import same

u = sp.Symbol("u", positive=True)


def test_both_curves_are_concave():
    assert same((u * (1 - u)).diff(u, 2), -2)
    assert same((-u * sp.log(u, 2)).diff(u, 2), -1 / (u * sp.log(2)))


def test_absent_class_contributes_nothing():
    assert sp.limit(u * sp.log(u, 2), u, 0) == 0


def test_equal_shares_are_least_pure():
    shares = np.random.default_rng(0).dirichlet(np.ones(3), 200)
    assert gini(shares).max() < 1 - 1 / 3
    assert entropy(shares).max() < np.log2(3)


def test_impurity_falls_where_errors_do_not():
    left, right = np.array([[4.0, 0]]), np.array([[2.0, 2]])
    assert left.min() + right.min() == (left + right).min() == 2
    assert gini(left + right) == 0.375
    assert split_impurity(left, right, "gini") == 0.25


def test_weights_act_like_copies():
    rng = np.random.default_rng(0)
    X, y, copies = rng.standard_normal((30, 3)), rng.integers(0, 3, 30), rng.integers(1, 6, 30)
    repeated = X.repeat(copies, axis=0), y.repeat(copies), np.ones(copies.sum())
    assert best_split(X, y, copies / 7, "entropy") == best_split(*repeated, "entropy")


def test_solution_separates_neighbouring_floats():
    below = np.nextafter(1, 2)
    X = np.array([[below], [np.nextafter(below, 2)]])
    assert best_split(X, np.array([0, 1]), np.array([1, 1e-30]), "gini") == (0, below)


def test_gain_is_positive_unless_the_shares_agree():
    left, right = np.random.default_rng(0).random((2, 100, 3))
    for impurity in (gini, entropy):
        assert (split_impurity(left, right, impurity.__name__) < impurity(left + right)).all()
        assert np.allclose(split_impurity(left, 3 * left, impurity.__name__), impurity(left))
