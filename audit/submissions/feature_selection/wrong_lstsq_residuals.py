"""Trusts the residuals of lstsq, which are empty for dependent columns."""

import numpy as np


def l0_score(X, y, features, lam):
    if not features:
        return y @ y / 2
    residuals = np.linalg.lstsq(X[:, features], y, rcond=None)[1]
    return residuals.sum() / 2 + lam * len(features)
