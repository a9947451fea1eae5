import numpy as np
import sympy as sp
from scipy import stats
from sklearn.naive_bayes import MultinomialNB

from solutions.regression import mle_map

from .algebra import gradient, matrix, same

rng = np.random.default_rng(0)
X, y, weights = rng.standard_normal((8, 3)), rng.standard_normal(8), rng.standard_normal((5, 3))
sigma, tau, b = 0.7, 0.3, 0.4
errors = ((weights @ X.T - y) ** 2).sum(axis=1) / 2


def scaled_posterior(log_prior, scale):
    costs = [mle_map.gaussian_nll(w, X, y, sigma) - log_prior(w, scale) for w in weights]
    return sigma**2 * np.array(costs)


def test_gaussian_prior_is_ridge_up_to_a_constant():
    ridge = errors + sigma**2 / tau**2 / 2 * (weights**2).sum(axis=1)
    assert np.ptp(scaled_posterior(mle_map.gaussian_log_prior, tau) - ridge) < 1e-12


def test_laplace_prior_is_lasso_up_to_a_constant():
    lasso = errors + sigma**2 / b * np.abs(weights).sum(axis=1)
    assert np.ptp(scaled_posterior(mle_map.laplace_log_prior, b) - lasso) < 1e-12


def test_slopes_are_equal_at_the_smoothed_counts():
    counts, p, a = matrix("n", 3), matrix("p", 3), sp.Symbol("a")
    slopes = gradient(sum((counts[c] + a - 1) * sp.log(p[c]) for c in range(3)), p)
    total = sum(counts) + 3 * (a - 1)
    at_peak = slopes.subs({p[c]: (counts[c] + a - 1) / total for c in range(3)})
    assert same(at_peak, total * sp.ones(3, 1))


def test_adding_one_is_the_mean_under_a_flat_prior():
    counts = np.array([3, 0, 4])
    assert np.allclose(stats.dirichlet(counts + 1).mean(), mle_map.categorical_map(counts, 2.0))


def test_densities_underflow():
    assert np.prod(np.full(400, 0.1)) == stats.norm.pdf(40) == 0


def test_sklearn_smooths_by_a_minus_one():
    counts = np.array([3, 0, 4])
    model = MultinomialNB(alpha=1.5).fit([counts], [0])
    assert np.allclose(np.exp(model.feature_log_prob_[0]), mle_map.categorical_map(counts, 2.5))
