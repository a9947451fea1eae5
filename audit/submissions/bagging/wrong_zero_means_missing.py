"""A row whose out-of-bag predictions sum to 0 is taken to have none."""

import numpy as np


def out_of_bag_error(fit, X, y, samples):
    total, count = np.zeros(len(y)), np.zeros(len(y))
    for sample in samples:
        out = ~np.isin(np.arange(len(y)), sample)
        total[out] += fit(X[sample], y[sample])(X)[out]
        count[out] += 1
    seen = total != 0
    return float(np.mean((total[seen] / count[seen] - y[seen]) ** 2))
