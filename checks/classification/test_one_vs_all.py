import numpy as np

from checks.shared import datasets
from checks.shared.learners import fit_line
from mlkata.kit import (
    Floats,
    Indices,
    Predictor,
    Spy,
    expect,
    expect_close,
    expect_equal,
    learner,
    oracle,
)


def fit_bumps(X, y):
    # Not linear, and swapping the labels does more than negate the scores.
    return lambda X_new: (1 / (1 + ((X_new[:, None] - X) ** 2).sum(axis=2))) @ (y + 0.5)


def labellings(draw):
    k = draw.choice(3, 2, 4, 5, 12)
    return {"y": draw.labels(k + draw.size(0, 7), k), "k": k}


def gappy_labellings(draw):
    k = draw.choice(3, 2, 5)
    present = np.delete(np.arange(k), draw.choice(k - 1, 0, 1))
    return {"y": draw.rng.choice(present, draw.size(1, 6)), "k": k}


def with_data(draw, case):
    d = draw.size(1, 3)
    X, X_new = draw.array(len(case["y"]), d), draw.array(draw.size(1, 4), d)
    order = draw.rng.permutation(case["k"])
    return {"fit": draw.choice(fit_line, fit_bumps), "X": X, "X_new": X_new, "order": order, **case}


def problems(draw):
    return with_data(draw, labellings(draw))


def gappy_problems(draw):
    return with_data(draw, gappy_labellings(draw))


def score_tables(draw):
    """No two scores in a row are equal. Some rows are all negative and some all positive."""
    m, k = draw.size(1, 6), draw.choice(3, 2, 4, 6)
    ranks = draw.rng.permuted(np.tile(np.arange(k), (m, 1)), axis=1)
    return {"scores": (ranks - draw.grid(m, 1, low=-1, high=k + 1)) / draw.choice(1, 10)}


def tied_tables(draw):
    return {"scores": draw.grid(draw.size(1, 5), draw.size(2, 4), low=-1, high=1)}


def extreme_tables(draw):
    scores = score_tables(draw)["scores"]
    return {"scores": draw.choice(scores - 1e12, scores + 1000, scores * 1e-20, scores * 1e200)}


def signs(y, k):
    return 2 * np.eye(k)[y] - 1


def scores_from(fit, X, columns):
    """The scores of one model for each column of labels."""
    models = [fit(X, columns[:, c]) for c in range(columns.shape[1])]
    return lambda X_new: np.transpose([model(X_new) for model in models])


@oracle
def sklearn_signs(y, k):
    from sklearn.preprocessing import label_binarize

    return label_binarize(y, classes=range(k), neg_label=-1)


@oracle
def sklearn_scores_and_classes(X, y, X_new):
    from sklearn.linear_model import RidgeClassifier
    from sklearn.multiclass import OneVsRestClassifier

    model = OneVsRestClassifier(RidgeClassifier(alpha=1, fit_intercept=False)).fit(X, y)
    return model.decision_function(X_new), model.predict(X_new)


def wine():
    X, y = datasets.load("wine", rows=60, columns=5)
    return X[:40], y[:40], X[40:]


@learner(inputs=labellings)
def binary_labels(y, k):
    return Floats(len(y), k)


@learner(inputs=problems, examples=20)
def fit_one_vs_all(fit, X, y, k):
    return Predictor(probe=X[:4] + 1, returns=lambda X_new: Floats(len(X_new), k))


@learner(inputs=score_tables)
def predict_classes(scores):
    return Indices(len(scores), below=scores.shape[1])


def expect_binary_scores(fit, X, y, k, X_new):
    score, want = fit_one_vs_all(fit, X, y, k), scores_from(fit, X, signs(y, k))
    for rows in (X_new, X):
        expect_close(score(rows), want(rows), "your scores")


def expect_highest(scores):
    classes = predict_classes(scores)
    chosen, highest = scores[np.arange(len(scores)), classes], scores.max(axis=1)
    summary = "Another class has a higher score."
    expect(chosen == highest, summary, your_classes=classes, their_scores=chosen, highest=highest)


@binary_labels.claim("training")
def test_one_class_against_the_rest(y, k):
    """Each row has +1 in the column of its class and -1 in all the others."""
    expect_equal(binary_labels(y, k), signs(y, k), "your labels")


@binary_labels.claim("in-scikit-learn")
def test_labels_match_sklearn():
    """On real data the labels are those of scikit-learn's label_binarize."""
    y = wine()[1]
    expect_equal(binary_labels(y, 3), sklearn_signs(y, 3), "your labels", "scikit-learn's")


@binary_labels.claim("training", inputs=gappy_labellings, examples=20, edge=True)
def test_absent_class_keeps_its_column(y, k):
    """A class with no examples still has its column, full of -1."""
    expect_equal(binary_labels(y, k), signs(y, k), "your labels")


@fit_one_vs_all.claim("training")
def test_scores_of_binary_models(fit, X, y, k, X_new):
    """Column c holds the scores, and not just the labels, of the model of c against the rest."""
    expect_binary_scores(fit, X, y, k, X_new)


@fit_one_vs_all.claim("training", examples=6)
def test_one_fit_for_each_class(fit, X, y, k, X_new):
    """It fits k models before it returns, and no more when it scores."""
    spy = Spy(fit)
    score = fit_one_vs_all(spy, X, y, k)
    before = len(spy.calls)
    score(X_new)
    expect(
        before == len(spy.calls) == k,
        "Each class needs exactly one call of fit, at training time.",
        calls_while_training=before,
        calls_while_scoring=len(spy.calls) - before,
    )


@fit_one_vs_all.claim("relabelling", examples=8)
def test_relabelling_moves_columns(fit, X, y, k, X_new, order):
    """Renumbering the classes only reorders the columns of scores."""
    before, after = (fit_one_vs_all(fit, X, labels, k)(X_new) for labels in (y, order[y]))
    expect_close(after[:, order], before, "renumbered, and put back in order", "before")


@fit_one_vs_all.claim("in-scikit-learn")
def test_scores_match_sklearn_on_real_data():
    """On real data the scores are those of scikit-learn's OneVsRestClassifier."""
    X, y, X_new = wine()
    want = sklearn_scores_and_classes(X, y, X_new)[0]
    expect_close(fit_one_vs_all(fit_line, X, y, 3)(X_new), want, "your scores", "scikit-learn's")


@fit_one_vs_all.claim("training", inputs=gappy_problems, examples=16, edge=True)
def test_absent_class_gets_a_model(fit, X, y, k, X_new):
    """A class with no examples still gets a model and a column."""
    expect_binary_scores(fit, X, y, k, X_new)


@predict_classes.claim("predicting")
def test_highest_score_wins(scores):
    """The highest score wins, whether one score is positive, several are or none is."""
    expect_highest(scores)


@predict_classes.claim("in-scikit-learn")
def test_classes_match_sklearn_on_real_data():
    """Given scikit-learn's scores on real data, it predicts scikit-learn's classes."""
    scores, classes = sklearn_scores_and_classes(*wine())
    expect_equal(predict_classes(scores), classes, "your classes", "scikit-learn's")


@predict_classes.claim("predicting", inputs=tied_tables, examples=12, edge=True)
def test_any_tied_class(scores):
    """A tie goes to any of the tied classes."""
    expect_highest(scores)


@predict_classes.claim("predicting", inputs=extreme_tables, examples=24, edge=True)
def test_only_the_order_matters(scores):
    """Only the order of the scores matters, however huge or tiny they are."""
    expect_highest(scores)
