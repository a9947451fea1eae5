from functools import partial
from itertools import combinations

import numpy as np

from checks.shared.smooth_objectives import quadratic
from mlkata.kit import Failure, close

from .test_convexity import RULER, chord_gap, find_witness, lowest_curvature, spike


def gap(f, a, b, t, share=None):
    """The chord is read at `share`, which should be t."""
    return f(a + t * (b - a)) - np.interp(t if share is None else share, [0, 1], [f(a), f(b)])


@chord_gap.mistake("the-chord-test")
def chord_minus_function(f, a, b, t):
    """You subtract f from the chord. The gap is f minus the chord, so it is negative for a bowl."""
    return -gap(f, a, b, t)


@chord_gap.mistake("the-chord-test")
def shares_mismatched(f, a, b, t):
    """The point and the chord use opposite shares. In both, 1 - t goes with a and t with b."""
    return gap(f, a, b, t, 1 - t)


shares_mismatched.also(lambda f, a, b, t: gap(f, a, b, 1 - t, t))


def measured_from_b():
    def f(w):
        return w[0] ** 3

    a, b = np.array([1.0]), np.array([3.0])
    return all(close(chord_gap(f, a, b, t), gap(f, b, a, t)) for t in (0.25, 0.6))


@chord_gap.mistake("the-chord-test", symptom=measured_from_b)
def starts_at_b(f, a, b, t):
    """You measure t from b. At t = 0 the point is a, so a gets the share 1 - t."""
    return gap(f, b, a, t)


@chord_gap.mistake("the-chord-test")
def always_the_midpoint(f, a, b, t):
    """You use the midpoint, whatever t is. Both the point and the chord move with t."""
    return gap(f, a, b, 0.5)


always_the_midpoint.also(lambda f, a, b, t: gap(f, a, b, t, 0.5))


@chord_gap.mistake("the-chord-test")
def point_off_the_chord(f, a, b, t):
    """Your point is a + t * b, which does not end at b. The way from a to b is b - a."""
    return f(a + t * b) - np.interp(t, [0, 1], [f(a), f(b)])


@chord_gap.mistake("the-chord-test")
def second_term_added(f, a, b, t):
    """You add t * f(b) in place of subtracting it. Put brackets round the whole chord."""
    return gap(f, a, b, t) + 2 * t * f(b)


@chord_gap.mistake("the-chord-test")
def sign_dropped(f, a, b, t):
    """Negative gaps are lost. Return the difference as it is, without abs or max."""
    return abs(gap(f, a, b, t))


sign_dropped.also(lambda f, a, b, t: max(gap(f, a, b, t), 0))


def hessian(objective, w):
    """Exact for a quadratic, and close enough otherwise."""
    steps = 1e-4 * np.eye(len(w))
    return np.array([objective(w + s)[1] - objective(w - s)[1] for s in steps]) / 2e-4


def eigenpair(H, key=lambda values: values):
    values, vectors = np.linalg.eigh(H)
    chosen = np.argmin(key(values))
    return values[chosen], vectors[:, chosen]


@lowest_curvature.mistake("the-hessian-test")
def largest_eigenvalue(objective, w):
    """You take the largest eigenvalue. np.linalg.eigh puts the smallest first."""
    return eigenpair(hessian(objective, w), np.negative)


@lowest_curvature.mistake("the-hessian-test")
def nearest_to_zero(objective, w):
    """You take the eigenvalue nearest to zero, or a singular value. The sign matters: -5 is
    smaller than 1.
    """
    return eigenpair(hessian(objective, w), np.abs)


@nearest_to_zero.also
def smallest_singular_value(objective, w):
    _, values, vectors = np.linalg.svd(hessian(objective, w))
    return values[-1], vectors[-1]


@lowest_curvature.mistake("the-hessian-test")
def only_the_diagonal(objective, w):
    """You look along the axes only. The lowest curvature may lie between them, so take the
    eigenvalues of the whole Hessian.
    """
    return eigenpair(np.diag(np.diag(hessian(objective, w))))


@lowest_curvature.mistake("the-hessian-test")
def eigenvalues_not_sorted(objective, w):
    """You take the first eigenvalue of np.linalg.eig, which does not sort them. Use eigh."""
    values, vectors = np.linalg.eig(hessian(objective, w))
    return values[0].real, vectors[:, 0].real


@lowest_curvature.mistake("the-hessian-test")
def hessian_doubled(objective, w):
    """The Hessian is twice too large. Divide a central difference by 2 * h, and H + H.T by 2."""
    return eigenpair(2 * hessian(objective, w))


def gives_a_row_of_eigenvectors():
    H = np.array([[4.0, 1, 2], [1, -3, 5], [2, 5, 1]])
    values, vectors = np.linalg.eigh(H)
    curvature, v = lowest_curvature(partial(quadratic, H=H, centre=np.zeros(3)), np.ones(3))
    # The order and signs of the eigenvectors depend on the routine.
    is_row = any(close(np.sort(abs(v)), np.sort(abs(row)), 1e-3) for row in vectors)
    return close(curvature, values[0], 1e-3) and is_row


@lowest_curvature.mistake("the-hessian-test", symptom=gives_a_row_of_eigenvectors)
def row_taken_as_eigenvector(objective, w):
    """You take a row of the matrix of eigenvectors. They are its columns: vectors[:, 0]."""
    values, vectors = np.linalg.eigh(hessian(objective, w))
    return values[0], vectors[0]


def curvature_found(curvature, at):
    objective = partial(quadratic, H=np.array([[curvature]]), centre=np.ones(1))
    return lowest_curvature.unchecked(objective, np.array([at]))[0]


def loses_tiny_curvature():
    return close(curvature_found(-2.0, 2.0), -2, 1e-3) and curvature_found(-2e-10, 2.0) == 0


@lowest_curvature.mistake("the-hessian-test", symptom=loses_tiny_curvature)
def tiny_curvature_rounded(objective, w):
    """You round a tiny curvature to 0. In small units it is real, so return it as it is."""
    return eigenpair(hessian(objective, w).round(6))


def fails_only_at_origin():
    is_right = close(curvature_found(-2.0, 2.0), -2, 1e-3)
    try:
        return is_right and np.isnan(curvature_found(-2.0, 0.0))
    except Failure:
        return is_right


@lowest_curvature.mistake("the-hessian-test", symptom=fails_only_at_origin)
def step_vanishes_at_origin(objective, w):
    """Your step is in proportion to w, so it is 0 where w is. A fixed step of 1e-5 will do."""
    step = 1e-5 * np.linalg.norm(w)
    rows = [objective(w + step * axis)[1] - objective(w)[1] for axis in np.eye(len(w))]
    return eigenpair(np.array(rows) / step)


def search(f, points, accept, pairs=None):
    pairs = combinations(range(len(points)), 2) if pairs is None else pairs
    return next(((i, j) for i, j in pairs if accept(gap(f, points[i], points[j], 0.5))), None)


def reports(height, tolerance, level=0.0):
    """Whether the only pair is returned when its gap has this height."""
    f = partial(spike, at=1.0, height=height, level=level)
    return find_witness(f, np.array([[0.0], [2.0]]), tolerance) is not None


def pairs_found():
    """The pairs of rows that are found when each is the only witness."""
    found = set()
    for i, j in combinations(range(len(RULER)), 2):
        pair = find_witness(partial(spike, at=(RULER[i, 0] + RULER[j, 0]) / 2), RULER, 0.5)
        if pair is not None:
            found.add((i, j) if sorted(pair) == [i, j] else "a wrong pair")
    return found


def reports_dips():
    return reports(-1.0, 0.1) and not (reports(0.05, 0.1) and reports(1.0, 0.1))


@find_witness.mistake("witnesses", symptom=reports_dips)
def dip_counts_as_witness(f, points, tolerance):
    """You report a pair where f lies below its chord, as every bowl does. A witness needs f minus
    the chord to exceed the tolerance, without abs.
    """
    return search(f, points, lambda gap: -gap > tolerance)


dip_counts_as_witness.also(lambda f, points, limit: search(f, points, lambda g: abs(g) > limit))


@find_witness.mistake("witnesses", symptom=lambda: reports(0.1, 1.0) and not reports(-2.0, 1.0))
def tolerance_ignored(f, points, tolerance):
    """You report a gap that is smaller than the tolerance. Rounding alone can lift a straight
    line above its chord, so require the gap to exceed the tolerance.
    """
    return search(f, points, lambda gap: gap > 0)


tolerance_ignored.also(lambda f, points, limit: search(f, points, lambda g: g > -limit))


@find_witness.mistake("witnesses", symptom=lambda: reports(0.51, 1.0) and not reports(0.49, 1.0))
def gap_doubled(f, points, tolerance):
    """You compare twice the gap with the tolerance. The chord's midpoint is (f(a) + f(b)) / 2."""
    return search(f, points, lambda gap: 2 * gap > tolerance)


def reports_a_tie():
    return reports(1.0, 1.0) and not reports(0.99, 1.0) and not reports(-2.0, 1.0)


@find_witness.mistake("witnesses", symptom=reports_a_tie)
def equal_gap_accepted(f, points, tolerance):
    """You report a gap that only equals the tolerance. It must be larger: use >, not >=."""
    return search(f, points, lambda gap: gap >= tolerance)


def misses_only_slight_gaps():
    is_right = reports(1.0, 0.99) and not reports(0.99, 1.0) and len(pairs_found()) == 10
    return is_right and not (reports(1e-14, 0.5e-14) and reports(1e-3, 0.5e-3, level=1e6))


@find_witness.mistake("witnesses", symptom=misses_only_slight_gaps)
def margin_of_your_own(f, points, tolerance):
    """You allow a margin of your own, as np.isclose does, and so miss a gap that is tiny or small
    beside f. Compare the gap with the tolerance alone.
    """
    return search(f, points, lambda gap: gap > tolerance + 1e-12)


@find_witness.mistake("witnesses", symptom=lambda: pairs_found() == {(i, i + 1) for i in range(4)})
def only_neighbouring_rows(f, points, tolerance):
    """You pair each row with the next only. Try every pair of rows."""
    pairs = [(i, i + 1) for i in range(len(points) - 1)]
    return search(f, points, lambda gap: gap > tolerance, pairs)


def stops_within_first_row():
    return pairs_found() in ({(0, 1)}, {(0, j) for j in range(1, 5)})


@find_witness.mistake("witnesses", symptom=stops_within_first_row)
def gives_up_early(f, points, tolerance):
    """You give up before all the pairs are tried. Return None after both loops, not inside one."""
    return search(f, points[:2], lambda gap: gap > tolerance)


@find_witness.mistake("witnesses", symptom=lambda: pairs_found() == set(combinations(range(4), 2)))
def last_row_skipped(f, points, tolerance):
    """The last row is never tried. Check where your ranges end."""
    return search(f, points[:-1], lambda gap: gap > tolerance)
