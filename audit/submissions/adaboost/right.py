import math

import numpy as np


def learner_weight(error):
    low, high = -20.0, 20.0
    for _ in range(60):
        middle = (low + high) / 2
        if error * math.exp(middle) > (1 - error) * math.exp(-middle):
            high = middle
        else:
            low = middle
    return low


def reweight(weights, y, predictions, alpha):
    raised = np.where(y == predictions, weights, weights * math.exp(2 * alpha))
    return raised / math.fsum(raised)


def fit_adaboost(fit, X, y, rounds):
    margins, models, alphas = np.zeros(len(y)), [], []
    while len(models) < rounds:
        weights = np.exp(-margins - np.logaddexp.reduce(-margins))
        model = fit(X, y, weights)
        signs = y * model(X)
        if signs.min() > 0:
            return model
        alphas.append(math.log(weights[signs > 0].sum() / weights[signs < 0].sum()) / 2)
        models.append(model)
        margins += alphas[-1] * signs
    return lambda X_new: np.column_stack([h(X_new) for h in models]) @ alphas
