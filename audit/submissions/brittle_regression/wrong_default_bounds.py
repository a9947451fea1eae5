"""Leaves linprog's default bounds, so no weight can be negative."""

import numpy as np
from scipy.optimize import linprog


def fit_linf(X, y):
    ones = np.ones((len(y), 1))
    A = np.block([[X, -ones], [-X, -ones]])
    return linprog(np.r_[np.zeros(X.shape[1]), 1], A_ub=A, b_ub=np.r_[y, -y]).x[:-1]
