"""Adds the shares of r and of -r in the gradient instead of subtracting them."""

import numpy as np


def smooth_linf_objective(w, X, y, beta):
    z = beta * (X @ w - y)
    top = np.abs(z).max()
    up, down = np.exp(z - top), np.exp(-z - top)
    total = up.sum() + down.sum()
    return (top + np.log(total)) / beta, X.T @ (up + down) / total
