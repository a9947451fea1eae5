"""Each reference fit, with the scikit-learn call that solves the same problem."""

import numpy as np

from bench.races import ensembles, linear, supervised, unsupervised
from bench.races.race import Race


def races(n: int) -> dict[str, Race]:
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, 20)) + 0.5 * rng.standard_normal((n, 1))
    y = X[:, :5] @ rng.standard_normal(5) + rng.standard_normal(n)
    labels = np.digitize(y, np.quantile(y, [1 / 3, 2 / 3]))
    return {
        **linear.races(X, y, labels),
        **supervised.races(X, y, labels),
        **ensembles.races(X, y, labels),
        **unsupervised.races(X),
    }
