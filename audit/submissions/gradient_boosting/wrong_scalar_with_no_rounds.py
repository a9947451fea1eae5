"""With no rounds the predictor returns one number, and not one for each row."""

import numpy as np
from scipy.special import expit


def fit_gradient_boosting(fit, X, y, loss, rounds, step):
    start = y.mean() if loss == "squared" else np.log((y > 0).sum() / (y < 0).sum())
    scores, models = np.full(len(y), start), []
    for _ in range(rounds):
        models.append(fit(X, y - scores if loss == "squared" else y * expit(-y * scores)))
        scores += step * models[-1](X)
    return lambda X_new: start + step * sum(model(X_new) for model in models)
