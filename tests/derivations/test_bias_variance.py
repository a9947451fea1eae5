from itertools import product

import numpy as np

from solutions.evaluation.bias_variance import decompose, expected_error


def test_decomposition_holds_for_a_nonlinear_method_and_skewed_noise():
    noise = np.array([-1.0, -1.0, 2.0])
    predictions = np.array([[np.median(3 + np.array(e)) ** 2] for e in product(noise, repeat=3)])
    truth, targets = np.array([3.0]), 3 + noise[:, None]
    error = np.mean((predictions - targets.T) ** 2)
    assert np.isclose(sum(decompose(predictions, truth, targets))[0], error)
    assert np.isclose(expected_error(predictions, targets)[0], error)


def test_linear_methods_and_reused_noise():
    n, sigma, x = 6, 0.5, np.linspace(-1, 1, 6)
    truth = np.sin(3 * x)
    Y = truth + np.array(list(product([-sigma, sigma], repeat=n)))
    mean_biases = []
    for k in range(1, n + 1):
        H = np.vander(x, k) @ np.linalg.pinv(np.vander(x, k))
        squared_bias, variance, noise = decompose(Y @ H, truth, Y)
        assert np.allclose(variance, sigma**2 * (H**2).sum(axis=1))
        assert np.isclose(variance.mean(), sigma**2 * k / n)
        reused = np.mean((Y @ H - Y) ** 2, axis=0)
        assert np.allclose(reused, squared_bias + variance + noise - 2 * sigma**2 * np.diag(H))
        mean_biases.append(squared_bias.mean())
    assert (np.diff(mean_biases) < 1e-12).all()


def test_estimated_squared_bias_is_too_high_by_variance_over_t():
    zero, t = np.zeros(1), 3
    found = [
        decompose(np.array(draws)[:, None], zero, zero[None])[0]
        for draws in product([1.0, 5.0], repeat=t)
    ]
    assert np.isclose(np.mean(found), 3**2 + 4 / t)
