from itertools import product

import numpy as np


def test_training_and_new_error_of_least_squares():
    """Exact, over all 64 patterns of noise in the training targets and in the new ones."""
    n, sigma, x = 6, 0.5, np.linspace(-1, 1, 6)
    truth = np.sin(3 * x)
    Y = truth + np.array(list(product([-sigma, sigma], repeat=n)))
    for k in range(1, n + 1):
        basis = np.vander(x, k)
        H = basis @ np.linalg.pinv(basis)
        miss = np.mean((H @ truth - truth) ** 2)
        assert np.allclose(H, H.T) and np.allclose(H @ H, H) and np.isclose(np.trace(H), k)
        assert np.isclose(np.mean((Y @ H - Y) ** 2), miss + sigma**2 * (1 - k / n))
        assert np.isclose(np.mean((Y @ H - Y[:, None]) ** 2), miss + sigma**2 * (1 + k / n))


def test_expected_error_of_the_best_of_100_guessers():
    from scipy.stats import binom

    expected_mistakes = np.sum(binom.sf(np.arange(50), 50, 0.5) ** 100)
    assert round(expected_mistakes / 50, 2) == 0.32
