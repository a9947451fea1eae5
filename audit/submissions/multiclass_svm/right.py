import numpy as np
from scipy.optimize import minimize


def sum_hinge_objective(W, X, y, lam):
    value, G = lam / 2 * np.vdot(W, W), lam * W
    for a in range(len(W)):
        for c in range(len(W)):
            if a != c:
                v = 1 + X[y == a] @ (W[c] - W[a])
                push = np.heaviside(v, 0.5) @ X[y == a]
                value += v[v > 0].sum()
                G[c] += push
                G[a] -= push
    return value, G


def max_hinge_objective(W, X, y, lam):
    value, G = lam / 2 * np.vdot(W, W), lam * W
    for x, a in zip(X, y, strict=True):
        v = (np.arange(len(W)) != a) + (W - W[a]) @ x
        tied = v == v.max()
        value += v.max()
        G += np.outer(tied / tied.sum(), x)
        G[a] -= x
    return value, G


def fit_multiclass_svm(X, y, k, lam):
    e = np.eye(k)
    A = np.array(
        [np.kron(e[a] - e[c], x) for x, a in zip(X, y, strict=True) for c in range(k) if c != a]
    )

    def dual(alpha):
        w = alpha @ A / lam
        return lam / 2 * w @ w - alpha.sum(), A @ w - 1

    bounds = [(0, 1)] * len(A)
    alpha = np.zeros(len(A))
    for _ in range(3):
        alpha = minimize(dual, alpha, jac=True, bounds=bounds, options={"ftol": 1e-12}).x
    return (alpha @ A / lam).reshape(k, -1)
