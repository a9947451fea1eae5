"""Methods that combine models. Both sides use scikit-learn's base models."""

from typing import Any

import numpy as np
from sklearn import base, ensemble, linear_model, model_selection, multiclass, tree

from bench.races.race import Race, solution


def races(X: Any, y: Any, labels: Any) -> dict[str, Race]:
    bagging, forest, adaboost, boosting, stacking, one_vs_all = map(
        solution,
        ["bagging", "random_forest", "adaboost", "gradient_boosting", "stacking", "one_vs_all"],
    )
    signs, rng = np.sign(y), np.random.default_rng(0)
    stump, ridge = tree.DecisionTreeRegressor(max_depth=1), linear_model.Ridge()
    random_tree = tree.DecisionTreeRegressor(max_depth=4, max_features=4)
    folds = list(model_selection.KFold(3).split(X))

    def weighted_stump(X: Any, y: Any, weights: Any) -> Any:
        return tree.DecisionTreeClassifier(max_depth=1).fit(X, y, weights).predict

    return {
        "one-vs-all": Race(
            lambda: one_vs_all.fit_one_vs_all(_method(ridge), X, labels, 3),
            lambda _: multiclass.OneVsRestClassifier(ridge).fit(X, labels),
        ),
        "bagging": Race(
            lambda: bagging.fit_bagging(
                _method(stump), X, y, bagging.bootstrap_samples(len(y), 5, rng)
            ),
            lambda _: ensemble.BaggingRegressor(stump, 5).fit(X, y),
        ),
        "random forest": Race(
            lambda: forest.fit_forest(_method(random_tree), X, y, 5, rng),
            lambda _: ensemble.RandomForestRegressor(5, max_depth=4, max_features=4).fit(X, y),
        ),
        "AdaBoost": Race(
            lambda: adaboost.fit_adaboost(weighted_stump, X, signs, 5),
            lambda _: ensemble.AdaBoostClassifier(n_estimators=5).fit(X, signs),
        ),
        "gradient boosting": Race(
            lambda: boosting.fit_gradient_boosting(_method(stump), X, y, "squared", 5, 0.1),
            lambda _: ensemble.GradientBoostingRegressor(n_estimators=5, max_depth=1).fit(X, y),
        ),
        "stacking": Race(
            lambda: stacking.fit_stacking(
                [_method(stump), _method(ridge)], _method(ridge), X, y, folds
            ),
            lambda _: ensemble.StackingRegressor([("a", stump), ("b", ridge)], ridge, cv=folds).fit(
                X, y
            ),
        ),
    }


def _method(model: Any) -> Any:
    return lambda X, y, *_: base.clone(model).fit(X, y).predict
