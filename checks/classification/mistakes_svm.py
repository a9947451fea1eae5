import numpy as np

from checks.shared.hinge import ACCURACY, NEAR_KINK, descend, excess, optimum, slope, solves, value
from mlkata.kit import samples

from .test_svm import fit_svm, problems, signed, support_vectors, svm_objective, weakly_penalised


def both(w, X, y, lam):
    return value(w, signed(X, y), lam), slope(w, signed(X, y), lam)


def with_gradient(gradient):
    """An objective whose value is right. `gradient` takes the rows times their labels."""
    return lambda w, X, y, lam: (both(w, X, y, lam)[0], gradient(w, signed(X, y), lam))


@svm_objective.mistake("the-objective")
def loss_averaged(w, X, y, lam):
    """The loss is a mean over the examples. In the objective it is a sum."""
    return tuple(part / len(y) for part in both(w, X, y, len(y) * lam))


loss_averaged.also(with_gradient(lambda w, Z, lam: slope(w, Z, len(Z) * lam) / len(Z)))


@svm_objective.mistake("the-objective")
def penalty_not_halved(w, X, y, lam):
    """The penalty lacks its factor 1/2. It is lam/2 times the squared norm."""
    return both(w, X, y, 2 * lam)


penalty_not_halved.also(lambda w, X, y, lam: (both(w, X, y, 2 * lam)[0], both(w, X, y, lam)[1]))


@svm_objective.mistake("the-objective")
def labels_taken_as_zero_and_one(w, X, y, lam):
    """You turn the labels into 0 and 1, so one class always costs 1. Keep them as -1 and +1."""
    return both(w, X, (y + 1) / 2, lam)


@svm_objective.mistake("the-objective")
def hinge_squared(w, X, y, lam):
    """You square the hinge, as scikit-learn does by default. Here it is not squared."""
    shortfalls = np.maximum(0, 1 - y * (X @ w))
    return shortfalls @ shortfalls + lam / 2 * (w @ w), lam * w - 2 * (y * shortfalls) @ X


@svm_objective.mistake("the-objective")
def only_errors_charged(w, X, y, lam):
    """You charge only the misclassified rows. Every margin below 1 costs 1 - margin."""
    wrong = y * (X @ w) <= 0
    return both(w, X[wrong], y[wrong], lam)


@only_errors_charged.also
def without_zero_margins(w, X, y, lam):
    wrong = y * (X @ w) < 0
    return both(w, X[wrong], y[wrong], lam)


@svm_objective.mistake("subgradients")
def only_errors_pull(w, X, y, lam):
    """Only the misclassified rows are in your subgradient. Every margin below 1 counts."""
    return both(w, X, y, lam)[0], slope(w, signed(X, y), lam, below=0)


only_errors_pull.also(with_gradient(lambda w, Z, lam: slope(w, Z, lam, below=1e-300)))


@svm_objective.mistake("subgradients")
def every_row_pulls(w, X, y, lam):
    """Every row is in your subgradient. The loss is flat above a margin of 1, so those add 0."""
    return both(w, X, y, lam)[0], lam * w - y @ X


@svm_objective.mistake("subgradients")
def label_missing_from_gradient(w, X, y, lam):
    """The label is missing from the subgradient. A row below margin 1 adds -y[i] * X[i]."""
    return both(w, X, y, lam)[0], lam * w - (y * (X @ w) < 1) @ X


@svm_objective.mistake("subgradients")
def loss_gradient_sign_flipped(w, X, y, lam):
    """The loss's subgradient has the wrong sign. The loss falls as the margin grows."""
    return both(w, X, y, lam)[0], -both(w, X, y, -lam)[1]


@svm_objective.mistake("subgradients")
def penalty_gradient_wrong(w, X, y, lam):
    """The penalty's gradient is missing or has the wrong factor. Add lam * w, once."""
    return both(w, X, y, lam)[0], both(w, X, y, 0)[1]


penalty_gradient_wrong.also(with_gradient(lambda w, Z, lam: slope(w, Z, 2 * lam)))
penalty_gradient_wrong.also(with_gradient(lambda w, Z, lam: slope(w, Z, len(Z) * lam)))


def wrong_only_beside_the_kink():
    points = np.array([0.99, 1.01, *NEAR_KINK])[:, None]
    slopes = [svm_objective(w, np.ones((1, 1)), np.ones(1), 0.0)[1][0] for w in points]
    return slopes[:2] == [-1, 0] != slopes[2:]


@svm_objective.mistake("subgradients", symptom=wrong_only_beside_the_kink)
def kink_widened(w, X, y, lam):
    """You treat a margin that is merely close to 1 as the kink. Compare with 1 exactly."""
    return both(w, X, y, lam)[0], slope(w, signed(X, y), lam, below=1 + 1e-6)


def fits_with(penalty):
    """The symptom of solving the problem for another lam, given lam and n."""
    return lambda X, y, lam: solves(fit_svm(X, y, lam), signed(X, y), penalty(lam, len(y)))


@fit_svm.mistake("the-objective", symptom=fits_with(lambda lam, n: n * lam))
def lam_times_n(X, y, lam):
    """The penalty is n times too strong. The loss is a sum, and if you step on one row at a time,
    each row carries only lam / n of the penalty.
    """
    return optimum(signed(X, y), len(y) * lam)


@fit_svm.mistake("subgradients", symptom=fits_with(lambda lam, n: 2 * lam))
def lam_doubled(X, y, lam):
    """The penalty is twice too strong. Its gradient is lam * w."""
    return optimum(signed(X, y), 2 * lam)


@fit_svm.mistake("subgradients", symptom=fits_with(lambda lam, n: lam / 2))
def lam_halved(X, y, lam):
    """The penalty is half as strong as it should be. Its gradient is lam * w."""
    return optimum(signed(X, y), lam / 2)


@fit_svm.mistake("in-scikit-learn", symptom=fits_with(lambda lam, n: 1 / lam))
def lam_inverted(X, y, lam):
    """You use 1 / lam, like scikit-learn's C. Here a larger lam means a stronger penalty."""
    return optimum(signed(X, y), 1 / lam)


def fits_centred_data(X, y, lam):
    return solves(fit_svm(X, y, lam), signed(X - X.mean(axis=0), y), lam)


@fit_svm.mistake("pitfalls", symptom=fits_centred_data)
def intercept_from_means(X, y, lam):
    """You centre the data, which puts the boundary through its mean. This model has no intercept,
    and an SVM's intercept is not a mean over the rows.
    """
    return optimum(signed(X - X.mean(axis=0), y), lam)


def blind_to_label_signs():
    X = np.array([[1.0], [1.0]])
    w = np.concatenate([fit_svm(X, sign * np.ones(2), 4.0) for sign in (1, -1)])
    return abs(w[0] - 0.5) < 0.05 and w[1] > 0.4


@fit_svm.mistake("the-dual", symptom=blind_to_label_signs)
def label_applied_twice(X, y, lam):
    """The sign of the labels is lost: you multiply by y twice, or never. Each row enters w as
    y[i] * X[i] times a weight that is not negative.
    """
    return optimum(X, lam)


def stays_at_the_start():
    """Stuck at 0 where the first step goes uphill, but not where the first few go downhill."""
    X, y = np.array([[3.0], [-2.0]]), np.array([1.0, -1.0])
    return not fit_svm(X, y, 1.0).any() and 0.8 < fit_svm(np.ones((1, 1)), y[:1], 0.6)[0] < 1.2


@fit_svm.mistake("fitting", symptom=stays_at_the_start)
def stops_when_value_rises(X, y, lam):
    """You stop as soon as the objective rises. A subgradient step may go uphill, so go on, and
    remember the best w.
    """
    w = np.zeros(X.shape[1])
    for t in range(1, 100):
        now, subgradient = both(w, X, y, lam)
        if both(w - subgradient / (lam * t), X, y, lam)[0] >= now:
            break
        w = w - subgradient / (lam * t)
    return w


def near_the_minimum():
    """Right where no kink is in the way, and close elsewhere."""
    X, y = np.array([[1.0], [-1.0]]), np.array([1.0, -1.0])
    easy = all(excess(fit_svm(X, y, lam), signed(X, y), lam) < 5 * ACCURACY for lam in (3.0, 6.0))
    cases = [*samples(problems, 8), *samples(weakly_penalised, 3)]
    gaps = [excess(fit_svm(**case), signed(case["X"], case["y"]), case["lam"]) for case in cases]
    return easy and np.median(gaps) < 0.03


@fit_svm.mistake("fitting", symptom=near_the_minimum)
def not_converged(X, y, lam):
    """Your weights are near the minimum, but not near enough. Subgradient steps must shrink, like
    1 / (lam * t). Take thousands of them, even after every label is right, and return the best
    w seen. If you use SciPy's minimize, it can stall: run it again from where it ended.
    """
    return descend(signed(X, y), lam, 1 / (lam * np.arange(1, 40)))


not_converged.also(lambda X, y, lam: descend(signed(X, y), lam, [0.01] * 200))


def rows_where(condition):
    return lambda w, X, y, tolerance: np.flatnonzero(condition(y * (X @ w), tolerance))


@support_vectors.mistake("support-vectors")
def only_rows_on_the_margin(w, X, y, tolerance):
    """You keep only margins close to 1. Rows inside the margin or misclassified count too."""
    return np.flatnonzero(np.abs(y * (X @ w) - 1) <= tolerance)


@support_vectors.mistake("support-vectors")
def labels_ignored(w, X, y, tolerance):
    """You test the score or its size. Test the margin, which is the score times the label."""
    return np.flatnonzero(np.abs(X @ w) <= 1 + tolerance)


labels_ignored.also(lambda w, X, y, tolerance: np.flatnonzero(X @ w <= 1 + tolerance))


@support_vectors.mistake("support-vectors")
def wrong_limit(w, X, y, tolerance):
    """The limit on the margin is wrong. It is 1 + tolerance."""
    return np.flatnonzero(y * (X @ w) <= 1)


wrong_limit.also(rows_where(lambda margins, tolerance: margins <= 1 - tolerance))
wrong_limit.also(rows_where(lambda margins, tolerance: margins <= tolerance))


@support_vectors.mistake("support-vectors")
def limit_excluded(w, X, y, tolerance):
    """You leave out a margin of exactly 1 + tolerance. Use <= and not <."""
    return np.flatnonzero(y * (X @ w) < 1 + tolerance)


def limit_slightly_raised():
    X = np.array([[1.0], [1 + 2**-30], [1.005]])
    return sorted(support_vectors(np.ones(1), X, np.ones(3), 0.0)) == [0, 1]


@support_vectors.mistake("support-vectors", symptom=limit_slightly_raised)
def tolerance_of_your_own(w, X, y, tolerance):
    """You allow a little more than the tolerance, or replace one of 0. Use it as it is given."""
    return np.flatnonzero(y * (X @ w) <= 1 + tolerance + 1e-8)


@support_vectors.mistake("task")
def mask_returned(w, X, y, tolerance):
    """You return True and False for every row. np.flatnonzero turns those into indices."""
    return y * (X @ w) <= 1 + tolerance
