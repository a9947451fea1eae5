import numpy as np
import sympy as sp

from checks.shared.base_learners import fit_weighted_stump
from solutions.ensembles.adaboost import fit_adaboost

# The error and its complement, so that SymPy knows that both are positive.
wrong, right = sp.symbols("wrong right", positive=True)
alpha = sp.Symbol("alpha", real=True)
Z = right * sp.exp(-alpha) + wrong * sp.exp(alpha)
BEST = {alpha: sp.log(right / wrong) / 2}


def test_best_alpha_and_its_factor():
    assert sp.simplify(Z.diff(alpha).subs(BEST)) == 0
    assert Z.diff(alpha, 2) == Z
    assert sp.simplify(Z.subs(BEST) - 2 * sp.sqrt(wrong * right)) == 0


def test_mistakes_end_with_half_the_weight():
    assert sp.simplify((wrong * sp.exp(alpha) / Z).subs(BEST)) == sp.Rational(1, 2)


def test_factor_in_terms_of_the_edge():
    gamma = np.linspace(0, 0.5, 101)
    factor = 2 * np.sqrt((0.5 - gamma) * (0.5 + gamma))
    assert np.allclose(factor, np.sqrt(1 - 4 * gamma**2))
    assert (factor <= np.exp(-2 * gamma**2) + 1e-15).all()
    assert np.exp(-2 * 346 * 0.1**2) < 1 / 1000 < np.exp(-2 * 345 * 0.1**2)


def test_mean_loss_is_the_product_of_the_factors():
    rng = np.random.default_rng(0)
    X, y, errors = rng.standard_normal((30, 2)), rng.choice([-1.0, 1.0], 30), []

    def fit(X, y, weights):
        predict = fit_weighted_stump(X, y, weights)
        errors.append(weights @ (predict(X) != y))
        return predict

    loss = np.exp(-y * fit_adaboost(fit, X, y, 12)(X)).mean()
    assert np.isclose(loss, np.prod([2 * np.sqrt(e * (1 - e)) for e in errors]))


def test_rescaling_only_the_mistakes_needs_the_whole_logarithm():
    error = np.linspace(0.01, 0.49, 25)
    odds = (1 - error) / error
    whole, half = (error * factor / (error * factor + 1 - error) for factor in (odds, odds**0.5))
    assert np.allclose(whole, 0.5)
    assert (half < 0.5).all()
