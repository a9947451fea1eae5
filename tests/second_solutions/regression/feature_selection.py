import numpy as np


def associations(X, y):
    return [np.corrcoef(column, y)[0, 1] if len(set(column)) > 1 else 0 for column in X.T]


def select_by_weight(X, y, threshold):
    w = np.linalg.solve(X.T @ X, X.T @ y)
    return [j for j in reversed(range(len(w))) if w[j] > threshold or w[j] < -threshold]


def l0_score(X, y, features, lam):
    predictions = np.zeros(len(y))
    if features:
        Z = np.column_stack([X[:, j] for j in features])
        predictions = Z @ np.linalg.pinv(Z, rcond=1e-12) @ y
    return sum((y - predictions) ** 2) / 2 + lam * len(features)


def forward_selection(score, d):
    chosen = []
    for _ in range(d):
        best = list(chosen)
        for j in reversed(range(d)):
            if j not in chosen and score([*chosen, j]) < score(best):
                best = [*chosen, j]
        if best == chosen:
            break
        chosen = best
    return chosen
