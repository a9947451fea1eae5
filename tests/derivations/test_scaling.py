import numpy as np
import sympy as sp
from sklearn.datasets import load_wine
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from solutions.foundations.scaling import min_max_scale, standardize

from .algebra import matrix, same


def mean(values):
    return sum(values) / len(values)


def variance(values):
    return mean([(value - mean(values)) ** 2 for value in values])


def test_change_of_unit():
    x, (s, t) = matrix("x", 3), sp.symbols("s t", positive=True)
    changed = [s * value + t for value in x]
    assert same(mean(changed), s * mean(x) + t)
    assert same(variance(changed), s**2 * variance(x))


def test_weights_undo_the_scaling():
    w, mu, sigma, z = (matrix(name, 2) for name in ("w", "mu", "sigma", "z"))
    x = mu + sigma.multiply_elementwise(z)
    assert same(w.dot(x), w.dot(mu) + w.multiply_elementwise(sigma).dot(z))


def test_which_models_change():
    X, y = load_wine(return_X_y=True)
    Z = standardize(X, X)

    def changes(model):
        return not np.allclose(model.fit(X, y).predict(X), model.fit(Z, y).predict(Z))

    assert all(map(changes, [KNeighborsClassifier(), Ridge(), Lasso(0.1)]))
    tree = DecisionTreeClassifier(max_depth=2, random_state=0)
    assert not any(map(changes, [LinearRegression(), tree, GaussianNB(var_smoothing=0)]))


def test_bytes_wrap_round_but_not_in_the_solution():
    X, X_new = np.array([[5], [9]], np.uint8), np.array([[3]], np.uint8)
    assert X_new - X[0] == 254
    assert min_max_scale(X, X_new) == -0.5
    assert standardize(X, X_new) == -2
