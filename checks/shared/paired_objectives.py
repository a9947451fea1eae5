"""Builds (value, gradient) objectives for catalogues, with either half replaced."""


def pairings(objective, slope):
    """Three things: the right pair, and makers of pairs with a given value or a given gradient."""

    def both(w, X, y, lam):
        return objective(X, y, lam)(w), slope(w, X, y, lam)

    def with_value(value):
        return lambda w, X, y, lam: (value(w, X, y, lam), slope(w, X, y, lam))

    def with_gradient(gradient):
        return lambda w, X, y, lam: (objective(X, y, lam)(w), gradient(w, X, y, lam))

    return both, with_value, with_gradient
