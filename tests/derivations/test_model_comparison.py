import numpy as np
import sympy as sp
from scipy import stats

from .algebra import same


def test_mean_and_sample_variance_of_correlated_differences():
    rho = sp.Symbol("rho")
    for k in (2, 3, 7):
        covariance = (1 - rho) * sp.eye(k) + rho * sp.ones(k)
        centring = sp.eye(k) - sp.ones(k) / k
        variance_of_mean = sum(covariance) / k**2
        expected_s2 = (centring * covariance).trace() / (k - 1)
        assert same(variance_of_mean, (1 - rho) / k + rho)
        assert same(expected_s2, 1 - rho)
        # Uncorrelated Gaussians are independent, so the corrected statistic is exactly Student's.
        assert same(centring * covariance * sp.ones(k, 1), sp.zeros(k, 1))


def test_correction_in_terms_of_sizes():
    n_train, n_test = sp.symbols("n_train n_test", positive=True)
    rho = n_test / (n_train + n_test)
    assert same(rho / (1 - rho), n_test / n_train)


def test_correlation_of_two_random_test_sets():
    """Given the data, the two means are independent, and each averages to the overall mean."""
    rng = np.random.default_rng(0)
    rows = rng.standard_normal((40_000, 10))
    first, second = (rng.permuted(rows, axis=1)[:, :2].mean(axis=1) for _ in range(2))
    assert abs(np.corrcoef(first, second)[0, 1] - 2 / 10) < 0.02


def test_quoted_rates_of_false_alarms():
    assert round(stats.t.sf(stats.norm.isf(0.05), 4), 3) == 0.088
    assert round(np.sqrt(1 + 30 * 20 / 80), 1) == 2.9
    assert round(stats.t.sf(stats.t.isf(0.05, 29) / np.sqrt(1 + 30 * 20 / 80), 29), 2) == 0.28
    assert stats.norm.sf(3 / np.sqrt(3)) < 0.05 < 0.5**3
    assert round(stats.binom.sf(7, 10, 0.5), 3) == round(56 / 1024, 3) == 0.055
