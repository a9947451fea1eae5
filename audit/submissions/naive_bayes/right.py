import numpy as np
from scipy import special, stats


def log_normalize(scores):
    return scores - np.logaddexp.reduce(scores, axis=1)[:, None]


def _posterior(X, y, log_likelihood):
    columns = [np.log(np.sum(y == c)) + log_likelihood(X[y == c]) for c in sorted(set(y))]
    return log_normalize(np.column_stack(columns))


def bernoulli_log_posterior(X, y, X_new, alpha):
    def log_likelihood(rows):
        theta = (rows.sum(axis=0) + alpha) / (len(rows) + 2 * alpha)
        return X_new @ special.logit(theta) + np.log1p(-theta).sum()

    return _posterior(X, y, log_likelihood)


def multinomial_log_posterior(X, y, X_new, alpha):
    coefficient = special.gammaln(X_new.sum(axis=1) + 1) - special.gammaln(X_new + 1).sum(axis=1)

    def log_likelihood(rows):
        counts = rows.sum(axis=0) + alpha
        return coefficient + special.xlogy(X_new, counts / counts.sum()).sum(axis=1)

    return _posterior(X, y, log_likelihood)


def gaussian_log_posterior(X, y, X_new):
    def log_likelihood(rows):
        return stats.norm.logpdf(X_new, rows.mean(axis=0), rows.std(axis=0)).sum(axis=1)

    return _posterior(X, y, log_likelihood)
