import numpy as np
from scipy.optimize import linprog, minimize


def log_sum_exp(z):
    total = z[0]
    for value in z[1:]:
        total = np.logaddexp(total, value)
    return total


def smooth_linf_objective(w, X, y, beta):
    r = beta * (X @ w - y)
    each = np.logaddexp(r, -r)
    total = np.logaddexp.reduce(each)
    return total / beta, (np.tanh(r) * np.exp(each - total)) @ X


def fit_smooth_linf(X, y, beta):
    Q, R = np.linalg.qr(X)
    start = R @ fit_linf(X, y)
    found = minimize(smooth_linf_objective, start, (Q, y, beta), "SLSQP", jac=True, tol=1e-13)
    return np.linalg.solve(R, found.x)


def fit_linf(X, y):
    unit = np.abs(y).max() or 1.0
    A = np.vstack([np.hstack([X.T, -X.T]), np.ones(2 * len(y))])
    dual = linprog(np.r_[y, -y] / unit, A_eq=A, b_eq=np.eye(len(A))[-1])
    return unit * dual.eqlin.marginals[:-1]
