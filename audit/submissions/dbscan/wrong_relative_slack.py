"""Rows slightly farther than eps count as neighbours."""

import numpy as np


def core_points(X, eps, min_points):
    D = np.linalg.norm(X[:, None] - X, axis=2)
    return (D <= eps * (1 + 1e-5)).sum(1) >= min_points
