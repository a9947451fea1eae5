from collections import Counter

import numpy as np


def bootstrap_samples(n, B, rng):
    # Draw how often each row appears, and then list the rows in order.
    samples = []
    for _ in range(B):
        counts = rng.multinomial(n, [1 / n] * n)
        samples.append([row for row in range(n) for _ in range(counts[row])])
    return samples


def majority_vote(votes):
    return [Counter(reversed(list(column))).most_common(1)[0][0] for column in votes.T]


def fit_bagging(fit, X, y, samples):
    models = []
    for sample in samples:
        rows = sorted(sample)
        models.append(fit([X[i] for i in rows], [y[i] for i in rows]))

    def predict(X_new):
        total = np.zeros(len(X_new))
        for model in models:
            total += model(X_new)
        return list(total / len(models))

    return predict


def out_of_bag_error(fit, X, y, samples):
    predictions = [fit(X[sample], y[sample])(X) for sample in samples]
    errors = []
    for i in range(len(y)):
        unseen = [predictions[b][i] for b in range(len(samples)) if i not in samples[b]]
        if unseen:
            errors.append((sum(unseen) / len(unseen) - y[i]) ** 2)
    return sum(errors) / len(errors)
