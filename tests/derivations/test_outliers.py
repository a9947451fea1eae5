import numpy as np
import pytest
from scipy.stats import norm

from solutions.clustering.outliers import (
    knn_distance,
    local_outlier_factor,
    robust_z_scores,
    z_scores,
)


def test_masking_does_not_depend_on_the_distance():
    for n, m, far in [(20, 2, 5.0), (20, 2, 1e9), (7, 3, 2.0)]:
        assert z_scores(far * (np.arange(n) < m))[0] == pytest.approx(np.sqrt((n - m) / m))


def test_normal_constants():
    assert round(200 * norm.sf(3), 2) == 0.27
    assert (round(norm.ppf(0.75), 4), round(1 / norm.ppf(0.75), 4)) == (0.6745, 1.4826)
    x = norm.ppf(np.arange(0.5, 10_000) / 10_000)
    assert np.allclose(robust_z_scores(x), z_scores(x), atol=1e-3)


def test_equal_values_have_a_rounded_deviation():
    assert 1e-17 < np.full(3, 0.1).std() < 2e-17


def test_factor_is_one_in_any_even_cluster():
    angles = np.arange(12) * np.pi / 6
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    assert np.allclose(local_outlier_factor(np.vstack([ring / 10, 50 + 5 * ring]), 4), 1)


def test_no_score_exceeds_the_root_of_n_minus_1():
    scores = [z_scores(x) for x in np.random.default_rng(0).standard_cauchy((500, 5))]
    assert 1.99 < np.abs(scores).max() <= 2


def test_far_group_stands_out_once_k_reaches_its_size():
    X = np.r_[np.arange(10.0), 100, 101, 102][:, None]
    assert knn_distance(X, 2)[10:].max() == 2
    assert knn_distance(X, 3)[10:].min() > 90
