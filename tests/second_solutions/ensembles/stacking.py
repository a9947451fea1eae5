import numpy as np


def out_of_fold_predictions(fits, X, y, folds):
    # One row at a time, each predicted by the models of its fold.
    rows = {}
    for train, validation in folds:
        models = [fit(X[np.sort(train)], y[np.sort(train)]) for fit in fits]
        for i in validation:
            rows[i] = [model(X[i : i + 1])[0] for model in models]
    return [rows[i] for i in range(len(y))]


def combine(models, meta):
    def predict(X_new):
        return list(meta(np.array([model(X_new) for model in models]).T))

    return predict


def fit_stacking(fits, fit_meta, X, y, folds):
    # The meta-model does not mind the order of its rows, so long as the targets follow.
    Z, targets = [], []
    for train, validation in folds:
        Z.extend(zip(*[fit(X[train], y[train])(X[validation]) for fit in fits], strict=True))
        targets.extend(y[validation])
    return combine([fit(X, y) for fit in fits], fit_meta(np.array(Z), targets))


def fit_blending(fits, fit_meta, X, y, train, holdout):
    models, Z = [], np.zeros((len(y), len(fits)))
    for b in range(len(fits)):
        models.append(fits[b](X[train], y[train]))
        Z[:, b] = models[b](X)
    return combine(models, fit_meta(Z[holdout], y[holdout]))
