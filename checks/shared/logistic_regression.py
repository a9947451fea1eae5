"""scikit-learn's logistic regression, in our conventions."""

from mlkata.kit import oracle


@oracle
def sklearn_logistic(X, y, lam, intercept=False):
    """The fitted model. With more than two classes it is softmax regression."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(
        l1_ratio=0, solver="newton-cholesky", tol=1e-12, fit_intercept=intercept
    )
    # Version 1.10 replaces C with alpha.
    strength = {"alpha": lam} if "alpha" in model.get_params() else {"C": 1 / lam}
    return model.set_params(**strength).fit(X, y)
