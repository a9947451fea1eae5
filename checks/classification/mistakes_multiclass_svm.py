import numpy as np

from checks.shared.hinge import ACCURACY, NEAR_KINK, descend, excess, optimum, solves
from mlkata.kit import samples

from .test_multiclass_svm import (
    fit_multiclass_svm,
    max_hinge_objective,
    max_value,
    pair_rows,
    problems,
    sum_hinge_objective,
    sum_value,
)


def violations(W, X, y, margin=1):
    """(n, k), with 0 for the true class."""
    scores, true = X @ W.T, np.eye(len(W))[y]
    return (1 - true) * np.maximum(0, margin + scores - (true * scores).sum(axis=1, keepdims=True))


def all_rivals(W, X, y, margin=1):
    return violations(W, X, y, margin) > 0


def worst_rival(W, X, y, margin=1):
    return np.eye(len(W))[violations(W, X, y, margin).argmax(axis=1)] * all_rivals(W, X, y, margin)


def slope(W, X, y, lam, rivals):
    return (rivals - np.eye(len(W))[y] * rivals.sum(axis=1, keepdims=True)).T @ X + lam * W


def summed(W, X, y, lam):
    return sum_value(W, X, y, lam), slope(W, X, y, lam, all_rivals(W, X, y))


def largest(W, X, y, lam):
    return max_value(W, X, y, lam), slope(W, X, y, lam, worst_rival(W, X, y))


def add_shared_mistakes(objective, right, rivals):
    """The mistakes that can be made in either objective."""

    @objective.mistake("two-losses")
    def loss_averaged(W, X, y, lam):
        """The loss is a mean over the examples. In the objective it is a sum."""
        return tuple(part / len(y) for part in right(W, X, y, len(y) * lam))

    @objective.mistake("two-losses")
    def penalty_not_halved(W, X, y, lam):
        """The penalty lacks its factor 1/2. It is lam/2 times the sum of the squares."""
        return right(W, X, y, 2 * lam)

    penalty_not_halved.also(
        lambda W, X, y, lam: (right(W, X, y, 2 * lam)[0], right(W, X, y, lam)[1])
    )

    @objective.mistake("two-losses")
    def wrong_matrix_norm(W, X, y, lam):
        """The penalty is not the sum of the squares of all the entries. Use np.sum(W ** 2)."""
        return right(W, X, y, 0)[0] + lam / 2 * np.linalg.norm(W, 2) ** 2, right(W, X, y, lam)[1]

    @objective.mistake("two-losses")
    def tied_rivals_dropped(W, X, y, lam):
        """You find the true class by its score or its violation of 1, which also drops a rival
        that ties with it. Find it by its index.
        """
        sizes = violations(W, X, y)
        sizes[sizes == 1] = 0
        counted = rivals(W, X, y) * (sizes > 0)
        return np.sum(counted * sizes) + lam / 2 * np.sum(W**2), slope(W, X, y, lam, counted)

    def wrong_only_beside_the_kink():
        points = [np.array([[lead], [0.0]]) for lead in (0.99, 1.01, *NEAR_KINK)]
        slopes = [objective(W, np.ones((1, 1)), np.array([0]), 0.0)[1][0, 0] for W in points]
        return slopes[:2] == [-1, 0] != slopes[2:]

    @objective.mistake("subgradients", symptom=wrong_only_beside_the_kink)
    def kink_widened(W, X, y, lam):
        """You treat a violation that is merely close to 0 as the kink. Compare with 0 exactly."""
        return right(W, X, y, lam)[0], slope(W, X, y, lam, rivals(W, X, y, 1 - 1e-6))

    @objective.mistake("two-losses")
    def margin_left_out(W, X, y, lam):
        """The 1 is missing from the violation. The true class must lead by 1, not merely lead."""
        counted = rivals(W, X, y, 0)
        value = np.sum(counted * violations(W, X, y, 0)) + lam / 2 * np.sum(W**2)
        return value, slope(W, X, y, lam, counted)

    @objective.mistake("two-losses")
    def scores_swapped(W, X, y, lam):
        """The two scores are swapped. The true class's is subtracted and the rival's is added."""
        value, gradient = right(-W, X, y, lam)
        return value, -gradient

    @objective.mistake("subgradients")
    def true_row_not_updated(W, X, y, lam):
        """The true class's row is missing from the subgradient. It loses what the rivals gain."""
        return right(W, X, y, lam)[0], rivals(W, X, y).T @ X + lam * W

    @objective.mistake("subgradients")
    def repeated_classes_counted_once(W, X, y, lam):
        """An update such as gradient[y] -= X keeps only one row for each repeated class. Use
        np.add.at, or fill an (n, k) table of counts and multiply its transpose by X.
        """
        examples, classes = np.nonzero(rivals(W, X, y))
        gradient = lam * W
        gradient[classes] += X[examples]
        gradient[y[examples]] -= X[examples]
        return right(W, X, y, lam)[0], gradient

    @repeated_classes_counted_once.also
    def in_the_true_rows_only(W, X, y, lam):
        counted = rivals(W, X, y)
        gradient = counted.T @ X + lam * W
        gradient[y] -= counted.sum(axis=1, keepdims=True) * X
        return right(W, X, y, lam)[0], gradient

    @objective.mistake("subgradients")
    def penalty_gradient_wrong(W, X, y, lam):
        """The penalty's gradient is missing or has the wrong factor. Add lam * W, once."""
        return right(W, X, y, lam)[0], right(W, X, y, 0)[1]

    penalty_gradient_wrong.also(
        lambda W, X, y, lam: (right(W, X, y, lam)[0], right(W, X, y, 2 * lam)[1])
    )


add_shared_mistakes(sum_hinge_objective, summed, all_rivals)
add_shared_mistakes(max_hinge_objective, largest, worst_rival)


@sum_hinge_objective.mistake("two-losses")
def true_class_in_sum(W, X, y, lam):
    """The sum includes the true class, which adds 1 for every example. Leave it out."""
    value, gradient = summed(W, X, y, lam)
    return value + len(y), gradient


true_class_in_sum.also(
    lambda W, X, y, lam: (
        sum_value(W, X, y, lam) + len(y),
        summed(W, X, y, lam)[1] - np.eye(len(W))[y].T @ X,
    )
)


@sum_hinge_objective.mistake("subgradients")
def true_row_updated_once(W, X, y, lam):
    """The true class's row loses x only once. It loses x for every rival that violates."""
    rivals = all_rivals(W, X, y)
    slopes = rivals - np.eye(len(W))[y] * rivals.any(axis=1, keepdims=True)
    return sum_value(W, X, y, lam), slopes.T @ X + lam * W


@sum_hinge_objective.mistake("subgradients")
def every_rival_pushes(W, X, y, lam):
    """Every rival is in your subgradient, even one that trails by more than 1. After the maximum
    with 0, every violation passes >= 0, so test > 0.
    """
    return sum_value(W, X, y, lam), slope(W, X, y, lam, 1 - np.eye(len(W))[y])


@sum_hinge_objective.mistake("two-losses")
def largest_instead_of_sum(W, X, y, lam):
    """You count only the largest violation of each example. This objective adds them all."""
    return largest(W, X, y, lam)


def never_costs_less_than_one():
    points = [np.array([[lead], [0.0], [-5.0]]) for lead in (3.0, 0.5, -2.0)]
    values = [max_hinge_objective(W, np.ones((1, 1)), np.array([0]), 0.0)[0] for W in points]
    return values == [1, 1, 3]


@max_hinge_objective.mistake("two-losses", symptom=never_costs_less_than_one)
def true_class_in_max(W, X, y, lam):
    """The maximum includes the true class, so no example costs less than 1. Leave it out."""
    losses = np.maximum(violations(W, X, y).max(axis=1), 1)
    return losses.sum() + lam / 2 * np.sum(W**2), slope(W, X, y, lam, worst_rival(W, X, y, 0))


@max_hinge_objective.mistake("subgradients")
def every_rival_in_gradient(W, X, y, lam):
    """Every violating class is in your subgradient. Only the worst one is in the value."""
    return max_value(W, X, y, lam), summed(W, X, y, lam)[1]


@max_hinge_objective.mistake("subgradients")
def tied_rivals_all_counted(W, X, y, lam):
    """Every rival that ties for the largest violation counts in full. Pick one, with argmax."""
    sizes = violations(W, X, y)
    tied = (sizes == sizes.max(axis=1, keepdims=True)) & (sizes > 0)
    return max_value(W, X, y, lam), slope(W, X, y, lam, tied)


@max_hinge_objective.mistake("subgradients")
def rival_counted_without_violation(W, X, y, lam):
    """An example adds to your subgradient even when every rival trails by more than 1."""
    return max_value(W, X, y, lam), slope(W, X, y, lam, worst_rival(W, X, y, margin=1e6))


@rival_counted_without_violation.also
def first_of_the_zeros(W, X, y, lam):
    chosen = np.eye(len(W))[violations(W, X, y).argmax(axis=1)]
    return max_value(W, X, y, lam), slope(W, X, y, lam, chosen)


def solved(X, y, k, lam):
    return optimum(pair_rows(X, y, k), lam).reshape(k, -1)


def fits_with(penalty):
    """The symptom of solving the problem for another lam, given lam and n."""
    return lambda X, y, k, lam: solves(
        fit_multiclass_svm(X, y, k, lam), pair_rows(X, y, k), penalty(lam, len(y))
    )


@fit_multiclass_svm.mistake("two-losses", symptom=fits_with(lambda lam, n: n * lam))
def lam_times_n(X, y, k, lam):
    """The penalty is n times too strong, as if the loss were a mean. It is a sum."""
    return solved(X, y, k, len(y) * lam)


@fit_multiclass_svm.mistake("subgradients", symptom=fits_with(lambda lam, n: 2 * lam))
def lam_doubled(X, y, k, lam):
    """The penalty is twice too strong. Its gradient is lam * W."""
    return solved(X, y, k, 2 * lam)


def fits_largest_violations():
    """The sum pulls a true class up once for each rival, but the maximum only once."""
    two, three = (fit_multiclass_svm(np.eye(k), np.arange(k), k, 5.0) for k in (2, 3))
    is_right_for_two = np.allclose(two, 0.4 * np.eye(2) - 0.2, atol=0.02)
    return is_right_for_two and np.allclose(three, 0.3 * np.eye(3) - 0.1, atol=0.02)


@fit_multiclass_svm.mistake("two-losses", symptom=fits_largest_violations)
def max_loss_fitted(X, y, k, lam):
    """You minimise max_hinge_objective. This fit is for sum_hinge_objective."""
    W = np.zeros((k, X.shape[1]))
    for t in range(1, 200):
        W -= slope(W, X, y, lam, worst_rival(W, X, y)) / (lam * t)
    return W


def fits_rows_separately():
    X, y, lam = np.array([[1.0, 0], [0, 1], [-1, -1]]), np.arange(3), 10.0
    W = fit_multiclass_svm(X, y, 3, lam)
    return all(solves(W[c], X * np.where(y == c, 1, -1)[:, None], lam) for c in range(3))


@fit_multiclass_svm.mistake("the-idea", symptom=fits_rows_separately)
def one_vs_all_instead(X, y, k, lam):
    """You fit a binary SVM for each class. Here all the rows of W are trained together."""
    return np.array([optimum(X * np.where(y == c, 1, -1)[:, None], lam) for c in range(k)])


@fit_multiclass_svm.mistake("task", symptom=lambda: rows_without_last_class() == 2)
def classes_counted_from_y(X, y, k, lam):
    """You count the classes in y, which may lack some. W has k rows."""
    return solved(X, y, max(y.max() + 1, 2), lam)


def rows_without_last_class():
    X = np.array([[1.0], [-2.0]])
    fit_multiclass_svm(X, np.array([0, 1]), 2, 2.0)  # The shape is right when no class is absent.
    return len(fit_multiclass_svm.unchecked(X, np.array([0, 1]), 3, 2.0))


def ignores_absent_class():
    X, y = np.array([[1.0], [2.0]]), np.array([0, 1])
    W = fit_multiclass_svm(X, y, 3, 2.0)
    return not W[2].any() and solves(W[:2], pair_rows(X, y, 2), 2.0)


@fit_multiclass_svm.mistake("two-losses", symptom=ignores_absent_class)
def absent_class_not_fitted(X, y, k, lam):
    """You leave the weights of a class with no examples at 0. It is still a rival of every
    example, so fit all k rows.
    """
    present, labels = np.unique(y, return_inverse=True)
    if len(present) == 1:
        return np.zeros((k, X.shape[1]))
    return np.eye(k)[:, present] @ solved(X, labels, len(present), lam)


def near_the_minimum():
    """Right where no kink is in the way, and close elsewhere."""

    def gap(X, y, k, lam):
        return excess(fit_multiclass_svm(X, y, k, lam), pair_rows(X, y, k), lam)

    easy = all(gap(np.eye(3), np.arange(3), k, 5.0) < 5 * ACCURACY for k in (3, 4))
    return (
        easy
        and not ignores_absent_class()
        and np.median([gap(**case) for case in samples(problems, 7)]) < 0.03
    )


@fit_multiclass_svm.mistake("fitting", symptom=near_the_minimum)
def not_converged(X, y, k, lam):
    """Your weights are near the minimum, but not near enough. Subgradient steps must shrink, like
    1 / (lam * t). Take thousands of them, even after every label is right, and return the best
    W seen. If you use SciPy's minimize, it can stall: run it again from where it ended.
    """
    return descend(pair_rows(X, y, k), lam, 1 / (lam * np.arange(1, 40))).reshape(k, -1)
