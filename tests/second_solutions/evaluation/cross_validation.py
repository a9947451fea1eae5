def kfold_indices(n, k, rng):
    # Deals the rows out like cards.
    rows = list(range(n))
    rng.shuffle(rows)
    for fold in range(k):
        validation = rows[fold::k]
        yield [row for row in rows if row not in validation], validation


def cross_validate(fit, X, y, folds):
    total = 0
    for train, validation in reversed(folds):
        predict = fit([X[i] for i in train], y=[y[i] for i in train])
        for i in validation:
            total += (predict([X[i]])[0] - y[i]) ** 2 / len(validation)
    return total / len(folds)
