from itertools import product

import numpy as np

from checks.shared.learners import fit_mean
from solutions.evaluation.cross_validation import cross_validate, kfold_indices


def test_fold_sizes():
    for n, k in [(10, 3), (12, 4), (7, 7)]:
        q, s = divmod(n, k)
        sizes = sorted(len(held) for _, held in kfold_indices(n, k, np.random.default_rng(0)))
        assert sizes == [q] * (k - s) + [q + 1] * s


def test_held_out_error_is_high_and_training_error_low():
    """Exact, over all 64 patterns of targets with variance 1. Each model trains on m = 4 rows."""
    X, folds = np.zeros((6, 1)), kfold_indices(6, 3, np.random.default_rng(0))
    peeking = [(train, train) for train, _ in folds]
    targets = np.array(list(product([4.0, 6.0], repeat=6)))
    assert np.isclose(np.mean([cross_validate(fit_mean, X, y, folds) for y in targets]), 1 + 1 / 4)
    assert np.isclose(
        np.mean([cross_validate(fit_mean, X, y, peeking) for y in targets]), 1 - 1 / 4
    )
