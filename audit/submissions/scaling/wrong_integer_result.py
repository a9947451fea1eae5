"""Writes the result into a copy of X_new, which may hold integers."""


def standardize(X, X_new):
    result = X_new.copy()
    for j in range(X.shape[1]):
        column = X[:, j]
        spread = column.std() if column.max() > column.min() else 1
        result[:, j] = (X_new[:, j] - column.mean()) / spread
    return result
