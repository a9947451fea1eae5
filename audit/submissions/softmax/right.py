import numpy as np
from scipy.optimize import minimize


def softmax(Z):
    with np.errstate(over="ignore"):
        return 1 / np.exp(Z[:, None, :] - Z[:, :, None]).sum(axis=2)


def softmax_objective(W, X, y, lam):
    value, rows = lam * np.vdot(W, W) / 2, []
    S = W @ X.T
    normaliser = np.logaddexp.reduce(S, axis=0)
    for c in range(len(W)):
        value += (normaliser - S[c])[y == c].sum()
        rows.append(np.exp(S[c] - normaliser) @ X - X[y == c].sum(axis=0) + lam * W[c])
    return value, np.array(rows)


def fit_softmax(X, y, k, lam):
    def f(v):
        value, gradient = softmax_objective(v.reshape(-1, k).T, X, y, lam)
        return value, gradient.T.ravel()

    return minimize(f, np.ones(k * X.shape[1]), jac=True, method="CG").x.reshape(-1, k).T
