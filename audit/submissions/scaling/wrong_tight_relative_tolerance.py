"""Tight relative tolerance for constant."""


def standardize(X, X_new):
    s = X.std(axis=0)
    s[s <= 1e-12 * abs(X.mean(axis=0))] = 1
    return (X_new - X.mean(axis=0)) / s
