"""Neighbours, naive Bayes, trees, feature selection and a network."""

from typing import Any

import numpy as np
from sklearn import feature_selection, linear_model, naive_bayes, neighbors, neural_network, tree

from bench.races.race import Race, solution


def races(X: Any, y: Any, labels: Any) -> dict[str, Race]:
    knn, bayes, stump, trees = map(
        solution, ["knn", "naive_bayes", "decision_stump", "decision_tree"]
    )
    flags, queries = (X > 0).astype(float), X[:1000]
    return {
        "KNN, 1,000 queries": Race(
            lambda: knn.knn_classify(X, labels, queries, 5),
            lambda _: neighbors.KNeighborsClassifier(5).fit(X, labels).predict(queries),
        ),
        "Gaussian naive Bayes": Race(
            lambda: bayes.gaussian_log_posterior(X, labels, X),
            lambda _: naive_bayes.GaussianNB(var_smoothing=0).fit(X, labels).predict_log_proba(X),
        ),
        "Bernoulli naive Bayes": Race(
            lambda: bayes.bernoulli_log_posterior(flags, labels, flags, 1.0),
            lambda _: naive_bayes.BernoulliNB().fit(flags, labels).predict_log_proba(flags),
        ),
        "multinomial naive Bayes": Race(
            lambda: bayes.multinomial_log_posterior(flags, labels, flags, 1.0),
            lambda _: naive_bayes.MultinomialNB().fit(flags, labels).predict_log_proba(flags),
        ),
        "stump": Race(
            lambda: stump.best_split(X, labels, np.ones(len(X)), "gini"),
            lambda _: tree.DecisionTreeClassifier(max_depth=1).fit(X, labels),
        ),
        "tree of depth 8": Race(
            lambda: trees.grow_tree(X, labels, 8),
            lambda _: tree.DecisionTreeClassifier(max_depth=8).fit(X, labels),
        ),
        "forward selection": _forward_selection(X[:, :10], y),
        "network, 3 epochs": _network(X, labels),
    }


def _forward_selection(X: Any, y: Any) -> Race:
    selection, rows, lam = solution("feature_selection"), np.arange(len(y)), 10.0

    def ours() -> Any:
        return selection.forward_selection(
            lambda chosen: selection.l0_score(X, y, chosen, lam), X.shape[1]
        )

    model = linear_model.LinearRegression(fit_intercept=False)
    selector = feature_selection.SequentialFeatureSelector(
        model, n_features_to_select=len(ours()), cv=[(rows, rows)]
    )
    return Race(ours, lambda _: selector.fit(X, y))


def _network(X: Any, labels: Any) -> Race:
    backprop, training = solution("backprop"), solution("network_training")

    def gradient(layers: Any, X: Any, y: Any, masks: Any) -> Any:
        return backprop.network_objective(layers, X, y, 0.0, "relu")[1]

    def theirs(_: float) -> None:
        model = neural_network.MLPClassifier(
            (32,),
            solver="sgd",
            alpha=0,
            batch_size=50,
            learning_rate_init=0.01,
            nesterovs_momentum=False,
        )
        for _epoch in range(3):
            model.partial_fit(X, labels, classes=[0, 1, 2])

    rng = np.random.default_rng(0)
    return Race(
        lambda: training.train_network(
            gradient, X, labels, [20, 32, 3], 3, 50, 0.01, 0.9, 0, 0, rng
        ),
        theirs,
    )
