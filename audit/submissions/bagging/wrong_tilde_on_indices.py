"""The rows left out are taken to be ~sample, which negates the indices."""

import numpy as np


def out_of_bag_error(fit, X, y, samples):
    total, count = np.zeros(len(y)), np.zeros(len(y))
    for sample in samples:
        total[~sample] += fit(X[sample], y[sample])(X[~sample])
        count[~sample] += 1
    seen = count > 0
    return float(np.mean((total[seen] / count[seen] - y[seen]) ** 2))
