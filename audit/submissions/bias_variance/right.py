import statistics

import numpy as np


def noisy_targets(truth, sigma, repeats, rng):
    quantile = np.vectorize(statistics.NormalDist().inv_cdf)
    return np.column_stack([t + sigma * quantile(rng.random(repeats)) for t in truth])


def repeated_predictions(fit, X, Y, X_new):
    models = [fit(X, y.copy()) for y in Y[::-1]][::-1]
    return np.array([[model(x[None])[0] for model in models] for x in X_new]).T


def decompose(predictions, truth, targets):
    terms = []
    for p, f, y in zip(predictions.T.tolist(), truth.tolist(), targets.T.tolist(), strict=True):
        bias = statistics.fmean(v - f for v in p)
        terms.append((bias**2, statistics.pvariance(p), statistics.fmean((v - f) ** 2 for v in y)))
    return tuple(np.array(terms).T)


def expected_error(predictions, targets):
    return predictions.var(0) + targets.var(0) + (predictions.mean(0) - targets.mean(0)) ** 2
