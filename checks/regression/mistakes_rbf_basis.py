import numpy as np

from checks.shared.bumps import bump_mistakes, bumps
from mlkata.kit import close

from .test_rbf_basis import fit_rbf, predict_rbf, rbf_features, ridge_on_bumps
from .test_ridge import by_svd

bump_mistakes(rbf_features, "bumps")


@fit_rbf.mistake("fitting")
def kernel_equations(X, y, sigma, lam):
    """You solve (Z + lam * I) w = y, which is kernel ridge regression. Here Z holds features, so
    the normal equations need Z.T @ Z and Z.T @ y.
    """
    return np.linalg.solve(bumps(X, X, sigma) + lam * np.eye(len(X)), y)


@fit_rbf.mistake("fitting")
def lam_added_to_every_entry(X, y, sigma, lam):
    """You add lam to every entry of Z.T @ Z. It belongs on the diagonal only."""
    Z = bumps(X, X, sigma)
    return np.linalg.solve(Z.T @ Z + lam, Z.T @ y)


@fit_rbf.mistake("the-model-grows-with-n")
def identity_of_size_d(X, y, sigma, lam):
    """The identity matrix is d by d. There is one feature for each row of X, so it is n by n."""
    Z = bumps(X, X, sigma)
    return np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ y)


@fit_rbf.mistake("fitting")
def right_side_not_multiplied(X, y, sigma, lam):
    """The right side of your equations is y. It should be Z.T @ y."""
    Z = bumps(X, X, sigma)
    return np.linalg.solve(Z.T @ Z + lam * np.eye(len(X)), y)


@fit_rbf.mistake("fitting")
def penalty_rescaled(X, y, sigma, lam):
    """The penalty has the wrong strength. The diagonal gets lam itself, with no 2 and no n."""
    return ridge_on_bumps(X, y, sigma, 2 * lam)


penalty_rescaled.also(lambda X, y, sigma, lam: ridge_on_bumps(X, y, sigma, lam / 2))
penalty_rescaled.also(lambda X, y, sigma, lam: ridge_on_bumps(X, y, sigma, len(X) * lam))


@fit_rbf.mistake("fitting")
def multiplied_entry_by_entry(X, y, sigma, lam):
    """You multiply Z.T by Z with *, which works entry by entry. Use @."""
    Z = bumps(X, X, sigma)
    return np.linalg.solve(Z.T * Z + lam * np.eye(len(X)), Z.T @ y)


@fit_rbf.mistake("fitting")
def targets_centred(X, y, sigma, lam):
    """You centre y, which suits a model with an intercept. This one has none."""
    return ridge_on_bumps(X, y - y.mean(), sigma, lam)


def shrinks_without_penalty():
    X, y = np.array([[0.0], [0.05]]), np.array([1.0, -1.0])
    shares = [fit_rbf(X, y, 1.0, lam) / ridge_on_bumps(X, y, 1.0, lam) for lam in (3.0, 0.0)]
    return close(shares[0], [1, 1], 1e-3) and 0 < shares[1][0] < 1 - 1e-7


@fit_rbf.mistake("interpolation", symptom=shrinks_without_penalty)
def small_constant_on_diagonal(X, y, sigma, lam):
    """You add a small constant to lam, so the model never quite interpolates. Leave it out."""
    return ridge_on_bumps(X, y, sigma, lam + 1e-5)


def with_wrong_width(function, right):
    """A wrong width in the features carries over to whatever is built on them."""

    @function.mistake("bumps")
    def built_on_wrong_width(*arguments):
        """The bumps have the wrong width. Their exponent divides by (2 * sigma**2)."""
        return right(np.sqrt)(*arguments)

    built_on_wrong_width.also(right(np.reciprocal))
    built_on_wrong_width.also(right(lambda sigma: sigma / np.sqrt(2)))


with_wrong_width(
    fit_rbf, lambda width: lambda X, y, sigma, lam: by_svd(bumps(X, X, width(sigma)), y, lam)
)
with_wrong_width(
    predict_rbf, lambda width: lambda X, w, X_new, sigma: bumps(X_new, X, width(sigma)) @ w
)


@predict_rbf.mistake("predicting")
def centred_on_new_rows(X, w, X_new, sigma):
    """The bumps are centred on X_new. The weights belong to bumps on the training rows X."""
    return bumps(X_new, X_new, sigma) @ w


centred_on_new_rows.also(lambda X, w, X_new, sigma: bumps(X, X_new, sigma) @ w)


@predict_rbf.mistake("predicting")
def training_rows_predicted(X, w, X_new, sigma):
    """You predict the training rows. Evaluate the bumps at X_new."""
    return bumps(X, X, sigma) @ w


@predict_rbf.mistake("predicting")
def bumps_normalised(X, w, X_new, sigma):
    """You divide by the total height of the bumps. The model is their plain weighted sum."""
    Z = bumps(X_new, X, sigma)
    return Z @ w / Z.sum(axis=1)


@predict_rbf.mistake("predicting")
def result_squeezed(X, w, X_new, sigma):
    """For one new row you return a bare number, as squeeze does. Keep the shape (1,)."""
    return np.squeeze(bumps(X_new, X, sigma) @ w)
