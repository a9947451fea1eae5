"""Small samples of the real data that scikit-learn bundles, so that plain loops can cope."""

import numpy as np

from mlkata.kit import oracle


@oracle
def load(name, rows=60, columns=None, standardise=True):
    """(X, y) for a fixed sample of diabetes, breast_cancer, iris, wine or digits."""
    from sklearn import datasets

    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    chosen = np.random.default_rng(0).permutation(len(y))[:rows]
    X, y = X[chosen, :columns], y[chosen]
    return (standardised(X) if standardise else X), y


def regression(rows=60):
    """Ten measurements of diabetes patients, and their progress a year later. All standardised."""
    X, y = load("diabetes", rows)
    return X, standardised(y)


def binary(rows=60, columns=8):
    """Standardised measurements of tumours, with labels -1 and +1."""
    X, y = load("breast_cancer", rows, columns)
    return X, 2.0 * y - 1


def standardised(X):
    varies = np.ptp(X, axis=0) > 0
    return (X - X.mean(axis=0)) / np.where(varies, X.std(axis=0), 1)
