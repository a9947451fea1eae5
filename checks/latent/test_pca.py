import numpy as np

from checks.shared import datasets
from checks.shared.linear import with_extra_column
from mlkata.kit import Floats, Number, Parts, expect_close, learner, oracle


def spreads(X):
    """The sum of squares along each principal direction, largest first."""
    centred = X - X.mean(axis=0)
    return np.linalg.eigvalsh(centred.T @ centred)[::-1]


def with_k(draw, X):
    """Each kept direction stands clear of the next, so that power iteration converges too."""
    values = np.append(spreads(X), 0)
    clear = (values[1:] < 0.8 * values[:-1]) & (values[:-1] > 1e-3 * values[0] + 1e-9)
    draw.assume(clear[0])
    return {"X": X, "k": draw.size(1, int(np.argmin(np.append(clear, False))))}


def tables(draw):
    n, d = draw.size(3, 12), draw.size(2, 5)
    return with_k(draw, draw.array(n, d) * draw.rng.choice([1, 2, 3], d) + draw.grid(d, high=9))


def wide_tables(draw):
    return with_k(draw, draw.array(draw.size(2, 4), draw.size(5, 12)))


def awkward_tables(draw):
    X = draw.array(draw.size(2, 8), draw.size(1, 3))
    if X.shape[1] == 1 or draw.choice(False, True):
        X = with_extra_column(draw, X, "ones", "copy")
    case = with_k(draw, X)
    return {**case, "X": (X + draw.choice(0, 1000)) * draw.choice(1, 1e3)}


def tied_tables(draw):
    """The corners of a simplex vary equally in every direction that they span."""
    d = draw.size(3, 5)
    return {"X": draw.size(1, 3) * np.eye(d), "k": draw.size(1, d - 1)}


def orthonormal_rows(draw, k, d):
    rotation = np.eye(d)[draw.rng.permutation(d)]
    rotation[:, :2] = rotation[:, :2] @ [[0.6, 0.8], [-0.8, 0.6]]
    if draw.choice(False, True, True):
        rotation = np.linalg.qr(draw.rng.standard_normal((d, d)))[0]
    return rotation[:k]


def models(draw):
    """The mean and the directions have nothing to do with these rows."""
    n, d = draw.size(1, 8), draw.size(2, 5)
    X, mean, k = draw.array(n, d), draw.array(d), draw.size(1, d)
    draw.assume(np.sum((X - mean) ** 2) > 0.1)  # Beside less, a guard in the division would show.
    return {"X": X, "mean": mean, "W": orthonormal_rows(draw, k, d)}


def rotated_models(draw):
    model = models(draw)
    draw.assume(len(model["W"]) > 1)
    return {**model, "rotation": orthonormal_rows(draw, len(model["W"]), len(model["W"]))}


def coordinates(X, mean, W):
    """The least-squares coordinates, which for orthonormal rows are the projections."""
    return np.linalg.lstsq(W.T, (X - mean).T)[0].T


def share_missed(X, mean, W):
    return 1 - np.sum(coordinates(X, mean, W) ** 2) / np.sum((X - mean) ** 2)


def with_fixed_signs(result):
    mean, W = result
    return mean, W * np.sign(W @ np.pi ** np.arange(W.shape[1]))[:, None]


@oracle
def sklearn_pca(X, k):
    from sklearn.decomposition import PCA

    return PCA(k, svd_solver="full").fit(X)


@learner(inputs=tables, tolerance=1e-4, canonical=with_fixed_signs)
def fit_pca(X, k):
    return Parts(mean=Floats(X.shape[1]), W=Floats(k, X.shape[1]))


@learner(inputs=models)
def project(X, mean, W):
    return Floats(len(X), len(W))


@learner(inputs=models)
def variance_remaining(X, mean, W):
    return Number()


def expect_orthonormal(W):
    expect_close(W @ W.T, np.eye(len(W)), "your W @ W.T", "the identity")


def expect_largest_variances(X, W):
    along = (X @ W.T).var(axis=0)
    best = spreads(X)[: len(W)] / len(X)
    expect_close(along, best, "variance along your rows", "largest possible", scale=best[0])


def expect_principal(X, k):
    mean, W = fit_pca(X, k)
    expect_close(mean, X.mean(axis=0), "your mean", scale=np.abs(X).max())
    expect_orthonormal(W)
    expect_largest_variances(X, W)


@fit_pca.claim("centring")
def test_mean_is_column_means(X, k):
    """The mean holds the mean of each column."""
    expect_close(fit_pca(X, k)[0], X.mean(axis=0), "your mean")


@fit_pca.claim("projection")
def test_rows_are_orthonormal(X, k):
    """The rows of W are orthonormal."""
    expect_orthonormal(fit_pca(X, k)[1])


@fit_pca.claim("the-best-directions")
def test_rows_have_largest_variances(X, k):
    """Each row has the most variance that the rows before it leave, whatever its sign."""
    expect_largest_variances(X, fit_pca(X, k)[1])


@fit_pca.claim("the-best-directions")
def test_best_rank_k_error(X, k):
    """No other k directions reconstruct the data with a smaller error."""
    mean, W = fit_pca(X, k)
    error, values = np.sum(((X - mean) @ W.T @ W - (X - mean)) ** 2), spreads(X)
    expect_close(error, values[k:].sum(), "your squared error", "smallest", 1e-5, values.sum())


@fit_pca.claim("from-the-svd", inputs=wide_tables, examples=20)
def test_more_columns_than_rows(X, k):
    """It is right with more columns than rows."""
    expect_principal(X, k)


@fit_pca.claim("in-scikit-learn")
def test_subspace_matches_sklearn():
    """On real data the rows span the same subspace as scikit-learn's."""
    X, _ = datasets.load("iris", standardise=False)
    W, theirs = fit_pca(X, 2)[1], sklearn_pca(X, 2).components_
    expect_close(W.T @ W, theirs.T @ theirs, "your W.T @ W", "scikit-learn's", tolerance=1e-3)


@fit_pca.claim("centring", inputs=awkward_tables, examples=20, edge=True)
def test_offsets_large_values_and_constant_columns(X, k):
    """It is right far from the origin, for large values, and with constant or repeated columns."""
    expect_principal(X, k)


@fit_pca.claim("what-is-not-unique", inputs=tied_tables, examples=10, edge=True)
def test_tied_variances(X, k):
    """When variances tie, the rows are still orthonormal and still the best."""
    expect_principal(X, k)


@project.claim("projection")
def test_coordinates_are_best(X, mean, W):
    """The coordinates are those that reconstruct X - mean best."""
    expect_close(project(X, mean, W), coordinates(X, mean, W))


@project.claim("what-is-not-unique", inputs=rotated_models, examples=10)
def test_rotated_factors_reconstruct_alike(X, mean, W, rotation):
    """Rotating the rows of W changes Z but not the reconstruction ZW."""
    rotated = rotation @ W
    before, after = project(X, mean, W) @ W, project(X, mean, rotated) @ rotated
    expect_close(after, before, "ZW after the rotation", "ZW before it")


@project.claim("in-scikit-learn")
def test_projects_like_sklearn():
    """New rows of real data get scikit-learn's coordinates."""
    X, _ = datasets.load("iris", standardise=False)
    model = sklearn_pca(X[:45], 3)
    Z = project(X[45:], model.mean_, model.components_)
    expect_close(Z, model.transform(X[45:]), versus="scikit-learn's")


@variance_remaining.claim("variance-remaining")
def test_is_share_not_captured(X, mean, W):
    """It is the share of the sum of squares that the coordinates do not capture."""
    expect_close(variance_remaining(X, mean, W), share_missed(X, mean, W))


@variance_remaining.claim("in-scikit-learn")
def test_complements_explained_variance():
    """On real data it is 1 minus scikit-learn's explained variance ratio."""
    X, _ = datasets.load("wine")
    model = sklearn_pca(X, 4)
    remaining = variance_remaining(X, model.mean_, model.components_)
    expect_close(remaining, 1 - model.explained_variance_ratio_.sum(), versus="scikit-learn's")


@variance_remaining.claim("variance-remaining", edge=True)
def test_nothing_or_everything_missed():
    """It is 0 for rows along W and 1 for rows across it, even if one row is the mean itself."""
    mean, W = np.array([1.0, -2.0]), np.array([[0.6, 0.8]])
    for direction, share in (([0.3, 0.4], 0), ([0.4, -0.3], 1)):
        X = mean + np.outer([1, 0, -2], direction)
        expect_close(variance_remaining(X, mean, W), share)
