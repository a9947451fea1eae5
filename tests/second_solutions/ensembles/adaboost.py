import math

import numpy as np


def learner_weight(error):
    return math.atanh(1 - 2 * error) if error > 0.01 else -0.5 * math.log(error / (1 - error))


def reweight(weights, y, predictions, alpha):
    # Raise only the mistakes, by twice as much.
    new = list(weights)
    for i in range(len(y)):
        if predictions[i] != y[i]:
            new[i] *= math.exp(2 * alpha)
    return [weight / sum(new) for weight in new]


def fit_adaboost(fit, X, y, rounds):
    # Keep the scores, and derive the weights from them.
    scores, alphas, models = np.zeros(len(y)), [], []
    while len(models) < rounds:
        losses = [math.exp(-label * score) for label, score in zip(y, scores, strict=True)]
        total = sum(losses)
        weights = [loss / total for loss in losses]
        model = fit(X, y, weights=weights)
        guesses = model(X)
        if all(guesses == y):
            alphas, models = [1], [model]
            break
        error = 1 - sum(weights[i] for i in range(len(y)) if guesses[i] == y[i])
        if error >= 0.5:
            break
        alphas.append(learner_weight(error))
        models.append(model)
        scores += alphas[-1] * guesses

    def score(X_new):
        total = np.zeros(len(X_new))
        for alpha, model in zip(alphas, models, strict=True):
            total += alpha * model(X_new)
        return total.tolist()

    return score
