"""A small number is added to the variance, which matters for scores in small units."""

import numpy as np
from scipy import stats


def corrected_t_test(a, b, n_train, n_test):
    k = len(a)
    t = np.mean(b - a) / np.sqrt((1 / k + n_test / n_train) * np.var(b - a, ddof=1) + 1e-12)
    return t, stats.t.sf(t, k - 1)
