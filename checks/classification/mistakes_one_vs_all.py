import numpy as np

from checks.shared.learners import fit_line
from mlkata.kit import Spy

from .test_one_vs_all import binary_labels, fit_one_vs_all, predict_classes, scores_from, signs


@binary_labels.mistake("training")
def zero_for_the_rest(y, k):
    """You mark the other classes with 0. The binary methods here expect -1."""
    return np.eye(k)[y]


@binary_labels.mistake("training")
def columns_from_labels_seen(y, k):
    """You take the classes from y, which may lack some. There are always k columns."""
    return signs(y, k)[:, np.unique(y)]


columns_from_labels_seen.also(lambda y, k: signs(y, y.max() + 1))


@binary_labels.mistake("training")
def classes_counted_from_one(y, k):
    """The columns are shifted by one. Classes count from 0, so class c has column c."""
    return signs(y - 1, k)


classes_counted_from_one.also(lambda y, k: signs(y, k + 1)[:, 1:])


@binary_labels.mistake("training")
def whole_columns_set(y, k):
    """You index with [:, y], which sets whole columns. Pair each row with its own class."""
    return np.tile(signs(y, k).max(axis=0), (len(y), 1))


def transformed(change):
    """A fit whose models are right, and whose table of scores is then changed."""

    def version(fit, X, y, k):
        score = scores_from(fit, X, signs(y, k))
        return lambda X_new: change(score(X_new))

    return version


@fit_one_vs_all.mistake("training")
def trained_on_zero_and_one(fit, X, y, k):
    """You hand fit labels of 0 and 1, or False and True. It expects -1 and +1."""
    return scores_from(fit, X, np.eye(k)[y])


@fit_one_vs_all.mistake("predicting")
def scores_reduced_to_labels(fit, X, y, k):
    """You reduce the scores to labels or signs. Return them as they are, to be compared later."""
    return transformed(np.sign)(fit, X, y, k)


scores_reduced_to_labels.also(transformed(lambda scores: scores > 0))


@fit_one_vs_all.mistake("training")
def reshaped_not_transposed(fit, X, y, k):
    """You reshape the (k, m) scores to (m, k), which mixes up the rows. Transpose them."""
    return transformed(lambda scores: scores.T.reshape(scores.shape))(fit, X, y, k)


@fit_one_vs_all.mistake("task")
def training_rows_scored(fit, X, y, k):
    """Your function scores the training rows X, whatever it is given. Use its own argument."""
    return lambda X_new: scores_from(fit, X, signs(y, k))(X)


def raw_scores(y, k):
    X = np.eye(len(y))
    return np.array(fit_one_vs_all.unchecked(fit_line, X, np.array(y), k)(X))


@fit_one_vs_all.mistake("task", symptom=lambda: raw_scores([2, 0, 1], 3).tolist() == [2, 0, 1])
def classes_returned(fit, X, y, k):
    """Your function returns classes. Return all k scores: predict_classes picks among them."""
    return transformed(lambda scores: scores.argmax(axis=1))(fit, X, y, k)


@fit_one_vs_all.mistake("training")
def last_model_everywhere(fit, X, y, k):
    """Every column comes from the last model. A lambda made in a loop sees only the loop
    variable's final value, so keep the models themselves in a list.
    """
    return scores_from(fit, X, signs(y, k)[:, [-1] * k])


@fit_one_vs_all.mistake("training")
def labels_not_reset(fit, X, y, k):
    """Earlier classes stay marked +1. Start each class from fresh labels."""
    return scores_from(fit, X, np.maximum.accumulate(signs(y, k), axis=1))


@fit_one_vs_all.mistake("training")
def labels_refilled(fit, X, y, k):
    """You refill one array of labels for every class, so a model that keeps its labels sees them
    change. Make a new array for each class.
    """
    labels, models = np.zeros(len(y)), []
    for c in range(k):
        labels[:] = np.where(y == c, 1, -1)
        models.append(fit(X, labels))
    return lambda X_new: np.transpose([model(X_new) for model in models])


@fit_one_vs_all.mistake("training")
def trained_on_own_class_only(fit, X, y, k):
    """Each model sees only the rows of its own class. It needs the others as examples of -1."""
    models = [fit(X[y == c], np.ones(np.sum(y == c))) for c in range(k)]
    return lambda X_new: np.transpose([model(X_new) for model in models])


def loses_absent_class():
    return raw_scores([0, 1, 2, 0], 3).shape == (4, 3) and raw_scores([0, 1, 0], 3).shape == (3, 2)


@fit_one_vs_all.mistake("training", symptom=loses_absent_class)
def models_for_labels_seen(fit, X, y, k):
    """You take the classes from y, which may lack some. Loop over range(k)."""
    return scores_from(fit, X, signs(y, k)[:, np.unique(y)])


models_for_labels_seen.also(lambda fit, X, y, k: scores_from(fit, X, signs(y, y.max() + 1)))


def fits_while_scoring():
    spy, X = Spy(fit_line), np.eye(3)
    score = fit_one_vs_all(spy, X, np.arange(3), 3)
    before = len(spy.calls)
    score(X)
    return len(spy.calls) > before


@fit_one_vs_all.mistake("training", symptom=fits_while_scoring)
def refitted_for_every_prediction(fit, X, y, k):
    """You call fit inside the function that you return, so every prediction trains again."""
    return lambda X_new: scores_from(fit, X, signs(y, k))(X_new)


@predict_classes.mistake("predicting")
def first_positive_score(scores):
    """You take a class with a positive score, but there may be several or none. Compare them."""
    return (scores > 0).argmax(axis=1)


@predict_classes.mistake("predicting")
def best_starts_at_zero(scores):
    """You miss the winner when every score is negative. Start the best so far at -np.inf."""
    return np.maximum(scores, 0).argmax(axis=1)


@predict_classes.mistake("predicting")
def largest_in_size(scores):
    """You compare absolute values. A very negative score is a confident no."""
    return np.abs(scores).argmax(axis=1)


@predict_classes.mistake("predicting")
def lowest_score(scores):
    """You take the lowest score. These are not distances: the highest wins."""
    return scores.argmin(axis=1)


@predict_classes.mistake("predicting")
def wrong_axis(scores):
    """You search down the columns or over the whole table. Each row is one example: use axis=1."""
    return scores.argmax(axis=0)


wrong_axis.also(lambda scores: scores.argmax())


@predict_classes.mistake("predicting")
def score_returned(scores):
    """You return the highest score. Return its position, which is the class."""
    return scores.max(axis=1)


@predict_classes.mistake("predicting")
def every_tied_class_returned(scores):
    """You return every class that ties for the highest score. Pick one a row, as argmax does."""
    return np.nonzero(scores == scores.max(axis=1, keepdims=True))[1]


def blind_only_to_tiny_leads():
    scores = np.array([[-2.0, -1.0], [-1.0, -2.0]])
    ordinary, tiny = (predict_classes(unit * scores).tolist() for unit in (1, 1e-20))
    return ordinary == [1, 0] and tiny != ordinary


@predict_classes.mistake("predicting", symptom=blind_only_to_tiny_leads)
def near_scores_tied(scores):
    """Nearly equal scores become a tie, as np.isclose, rounding, a sigmoid or a softmax makes
    them. Compare the scores as they are.
    """
    return np.isclose(scores, scores.max(axis=1, keepdims=True)).argmax(axis=1)


def blind_only_to_very_low_scores():
    scores = np.array([[-2.0, -1.0], [-1.0, -2.0]])
    right = [predict_classes(unit * scores).tolist() == [1, 0] for unit in (1e-20, 0.1, 1e200)]
    return right == [True, True, False]


@predict_classes.mistake("predicting", symptom=blind_only_to_very_low_scores)
def best_starts_too_high(scores):
    """You miss the winner when every score is very low. Start the best so far at -np.inf."""
    return np.maximum(scores, -1e9).argmax(axis=1)
