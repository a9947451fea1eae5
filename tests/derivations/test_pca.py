import numpy as np

from solutions.latent.pca import fit_pca, project, variance_remaining

rng = np.random.default_rng(0)
X = rng.standard_normal((12, 5)) @ rng.standard_normal((5, 5)) + 3
mean, centred = X.mean(axis=0), X - X.mean(axis=0)
_, s, Vt = np.linalg.svd(centred, full_matrices=False)
ANY_BASES = [np.linalg.qr(rng.standard_normal((5, 2)))[0].T for _ in range(30)]


def test_least_error_is_most_variance():
    for W in ANY_BASES:
        captured = np.sum(project(X, mean, W) ** 2)
        assert np.isclose(variance_remaining(X, mean, W), 1 - captured / np.sum(centred**2))


def test_captured_variance_is_a_budget_spent_on_eigenvalues():
    for W in ANY_BASES:
        a = np.sum((W @ Vt.T) ** 2, axis=0)
        assert np.all(a <= 1)
        assert np.isclose(a.sum(), 2)
        assert np.isclose(np.sum(project(X, mean, W) ** 2), s**2 @ a)


def test_error_is_the_discarded_eigenvalues():
    assert np.allclose(centred.T @ centred, Vt.T * s**2 @ Vt)
    assert np.isclose(variance_remaining(X, *fit_pca(X, 2)), np.sum(s[2:] ** 2) / np.sum(s**2))


def test_no_other_offset_beats_the_mean():
    W = ANY_BASES[0]

    def error(offset):
        return variance_remaining(X, offset, W) * np.sum((X - offset) ** 2)

    assert all(error(mean) <= error(mean + shift) for shift in np.vstack([np.eye(5), -np.eye(5)]))


def test_rotation_keeps_the_reconstruction():
    R, W = np.array([[0.6, 0.8], [-0.8, 0.6]]), Vt[:2]
    assert np.allclose(project(X, mean, R @ W) @ R @ W, project(X, mean, W) @ W)
