"""The out-of-bag totals take the type of y."""

import numpy as np


def out_of_bag_error(fit, X, y, samples):
    n = len(y)
    tot = np.zeros_like(y)
    cnt = np.zeros(n)
    for s in samples:
        o = np.setdiff1d(np.arange(n), s)
        if len(o):
            tot[o] = tot[o] + fit(X[s], y[s])(X[o])
            cnt[o] += 1
    ok = cnt > 0
    return np.mean((tot[ok] / cnt[ok] - y[ok]) ** 2)
