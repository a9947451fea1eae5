import numpy as np


def minibatch_gradient(w, X, y, lam, batch):
    # The mean of one unbiased estimate for each row.
    total = np.zeros(len(w))
    for i in batch:
        total += len(y) * (sum(X[i] * w) - y[i]) * X[i] + lam * w
    return list(total / len(batch))


def epoch_batches(n, batch_size, rng):
    left = list(range(n))
    batches = []
    while left:
        batch = []
        while left and len(batch) < batch_size:
            batch.append(left.pop(rng.integers(len(left))))
        batches.append(sorted(batch))
    return batches


def step_sizes(step, power, updates):
    sizes = []
    for t in range(updates):
        sizes.append(step * (t + 1) ** -power)
    return sizes


def sgd(gradient, w, n, batch_size, steps, rng):
    w = w.copy()
    t = 0
    while t < len(steps):
        for batch in epoch_batches(n, batch_size, rng):
            if t < len(steps):
                w -= steps[t] * gradient(w, batch=batch)
                t += 1
    return w
