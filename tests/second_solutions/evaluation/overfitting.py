def score(predict, X, y):
    total = 0
    for guess, target in zip(predict(X), y, strict=True):
        total += (target - guess) * (target - guess)
    return total / len(y)


def validation_curve(fits, X, y, X_val, y_val):
    training, validation = [], []
    for fit in fits:
        validation.append(score(fit(X, y), X_val, y_val))
        training.append(score(fit(X, y), X, y))
    return [training, validation]


def learning_curve(fit, X, y, X_val, y_val, sizes):
    training, validation = [], []
    for m in sizes:
        rows = list(range(m))
        errors = validation_curve([fit], X[rows], y[rows], X_val, y_val)
        training += errors[0]
        validation += errors[1]
    return training, validation


def diagnose(training_error, validation_error, target):
    if min(training_error, validation_error) > target:
        return "underfitting"
    if validation_error > target:
        return "overfitting"
    return "good"


def select_and_test(fits, X, y, X_val, y_val, X_test, y_test):
    # The last of several tied methods wins.
    best, lowest = None, float("inf")
    for index, fit in enumerate(fits):
        error = score(fit(X, y), X_val, y_val)
        if error <= lowest:
            best, lowest = index, error
    return best, score(fits[best](X, y), X_test, y_test)
