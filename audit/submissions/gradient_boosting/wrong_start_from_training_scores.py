"""The predictor starts from a vector with one score for each training row."""

import numpy as np
from scipy.special import expit


def fit_gradient_boosting(fit, X, y, loss, rounds, step):
    start = y.mean() if loss == "squared" else np.log((y > 0).sum() / (y < 0).sum())
    scores, models = np.full(len(y), start), []
    for _ in range(rounds):
        models.append(fit(X, y - scores if loss == "squared" else y * expit(-y * scores)))
        scores += step * models[-1](X)

    def predict(X_new):
        total = np.full(len(y), start)
        for model in models:
            total += step * model(X_new)
        return total

    return predict
