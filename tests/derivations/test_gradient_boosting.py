import numpy as np
import pytest
import sympy as sp

from checks.shared.base_learners import fit_tree
from solutions.ensembles.gradient_boosting import negative_gradient

F = sp.Symbol("F", real=True)


@pytest.mark.parametrize("y", [-1, 1])
def test_logistic_slope_and_curvature(y):
    loss, p = sp.log(1 + sp.exp(-y * F)), 1 / (1 + sp.exp(-F))
    assert sp.simplify(-loss.diff(F) - y / (1 + sp.exp(y * F))) == 0
    assert sp.simplify(-loss.diff(F) - ((y + 1) // 2 - p)) == 0
    assert sp.simplify(loss.diff(F, 2) - p * (1 - p)) == 0


def test_best_constant_is_the_log_odds():
    plus, minus = sp.symbols("plus minus", positive=True)
    objective = plus * sp.log(1 + sp.exp(-F)) + minus * sp.log(1 + sp.exp(F))
    assert sp.simplify(objective.diff(F).subs(F, sp.log(plus / minus))) == 0


@pytest.mark.parametrize(("loss", "L"), [("squared", 1), ("logistic", 0.25)])
def test_guaranteed_fall(loss, L):
    rng = np.random.default_rng(0)
    X, y, scores = rng.normal(size=(30, 2)), rng.choice([-1.0, 1.0], 30), rng.normal(size=30)

    def f(F):
        return np.sum((F - y) ** 2 / 2 if loss == "squared" else np.logaddexp(0, -y * F))

    g = negative_gradient(y, scores, loss)
    h = fit_tree(X, g)(X)
    assert np.isclose(g @ h, h @ h)
    for step in np.array([0.1, 1, 1.9]) / L:
        assert f(scores + step * h) <= f(scores) - step * (1 - L * step / 2) * (h @ h) + 1e-9


def test_exponential_loss_gives_weighted_classification():
    rng = np.random.default_rng(0)
    y, h, scores = rng.choice([-1, 1], 9), rng.choice([-1, 1], 9), rng.normal(size=9)
    losses = np.exp(-y * scores)
    error = losses[h != y].sum() / losses.sum()
    assert np.isclose((y * losses) @ h, losses.sum() * (1 - 2 * error))
