import math


def standardize(X, X_new):
    result = [[] for _ in X_new]
    for j in range(len(X[0])):
        count, mean, squares = 0, 0.0, 0.0
        for row in X:  # Welford's running mean and sum of squares.
            count += 1
            change = row[j] - mean
            mean += change / count
            squares += change * (row[j] - mean)
        deviation = math.sqrt(squares / count) if len({row[j] for row in X}) > 1 else 1
        for i, row in enumerate(X_new):
            result[i].append((row[j] - mean) / deviation)
    return result


def min_max_scale(X, X_new):
    result = [[] for _ in X_new]
    for j in range(len(X[0])):
        column = sorted(row[j] for row in X)
        factor = 1 / (column[-1] - column[0]) if column[-1] > column[0] else 1.0
        for i, row in enumerate(X_new):
            result[i].append(factor * row[j] - factor * column[0])
    return result
