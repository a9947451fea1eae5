def noisy_targets(truth, sigma, repeats, rng):
    return [[rng.normal(value, sigma) for value in truth] for _ in range(repeats)]


def repeated_predictions(fit, X, Y, X_new):
    rows = []
    for r in range(len(Y)):
        predict = fit(X, Y[r, :])
        rows.append(list(predict(X_new)))
    return rows


def average(numbers):
    return sum(numbers) / len(numbers)


def decompose(predictions, truth, targets):
    squared_bias, variance, noise = [], [], []
    for j in range(len(truth)):
        centre = average(predictions[:, j])
        squared_bias.append((truth[j] - centre) ** 2)
        variance.append(average([(guess - centre) ** 2 for guess in predictions[:, j]]))
        noise.append(average([(target - truth[j]) ** 2 for target in targets[:, j]]))
    return [squared_bias, variance, noise]


def expected_error(predictions, targets):
    total = 0
    for guesses in predictions:
        for row in targets:
            total = total + (guesses - row) ** 2
    return total / (len(predictions) * len(targets))
