"""Scales the penalty's gradient along with the rows."""


def minibatch_gradient(w, X, y, lam, batch):
    return len(y) / len(batch) * (X[batch].T @ (X[batch] @ w - y[batch]) + lam * w)
