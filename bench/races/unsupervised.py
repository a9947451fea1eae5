"""Clustering, outliers and factorisations."""

from typing import Any

import numpy as np
from sklearn import cluster, decomposition, neighbors

from bench.races.race import Race, solution


def races(X: Any) -> dict[str, Race]:
    kmeans, seeding, dbscan, hierarchical, outliers, pca = map(
        solution, ["kmeans", "kmeans_plus_plus", "dbscan", "hierarchical", "outliers", "pca"]
    )
    flat, rng = X[:, :3].copy(), np.random.default_rng(0)
    eps = 6 / len(X) ** (1 / 3)
    found = {
        "k-means, 20 rounds": Race(
            lambda: kmeans.kmeans(X, X[:8], 20),
            lambda _: cluster.KMeans(8, init=X[:8], n_init=1, tol=0, max_iter=20).fit(X),
        ),
        "k-means++": Race(
            lambda: seeding.kmeans_plus_plus(X, 8, rng),
            lambda _: cluster.kmeans_plusplus(X, 8, n_local_trials=1),
        ),
        "DBSCAN, 3 columns": Race(
            lambda: dbscan.dbscan(flat, eps, 5), lambda _: cluster.DBSCAN(eps).fit(flat)
        ),
        "local outlier factor, 3 columns": Race(
            lambda: outliers.local_outlier_factor(flat, 20),
            lambda _: neighbors.LocalOutlierFactor(20).fit(flat),
        ),
        "NMF": _nmf(rng.random((len(X), 5)) ** 3 @ rng.random((5, 20)) ** 3),
        "PCA": Race(
            lambda: pca.fit_pca(X, 5), lambda _: decomposition.PCA(5, svd_solver="full").fit(X)
        ),
    }
    if len(X) <= 2000:  # Both hold all n^2 distances.
        found["average linkage"] = Race(
            lambda: hierarchical.agglomerate(X, "average"),
            lambda _: cluster.AgglomerativeClustering(linkage="average").fit(X),
        )
    return found


def _nmf(X: Any) -> Race:
    """The results are products, since the factors themselves are not unique."""

    def theirs(tol: float) -> Any:
        model = decomposition.NMF(5, init="random", tol=tol, max_iter=10_000, random_state=0)
        return model.fit_transform(X) @ model.components_

    nmf = solution("nmf")
    return Race(
        lambda: np.matmul(*nmf.fit_nmf(X, 5, np.random.default_rng(0))),
        theirs,
        lambda product: np.sum((product - X) ** 2) / 2,
        accuracy=1e-3,
    )
