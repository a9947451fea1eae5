from functools import partial
from itertools import combinations

import numpy as np

from checks.shared import datasets
from checks.shared.linear import binary_data
from checks.shared.smooth_objectives import logistic, quadratic, sigmoid_squares
from mlkata.kit import (
    Floats,
    Indices,
    Maybe,
    Number,
    Parts,
    expect,
    expect_at_most,
    expect_close,
    learner,
)

ACCURACY = 1e-3


def quadratic_form(w, H):
    return w @ H @ w / 2


def squared_loss(w, X, y):
    return np.sum((X @ w - y) ** 2) / 2


def absolute_loss(w, X, y):
    return np.abs(X @ w - y).sum()


def worst_error(w, X, y):
    return np.abs(X @ w - y).max()


def huber_loss(w, X, y):
    size = np.abs(X @ w - y)
    return np.where(size <= 1, size**2 / 2, size - 0.5).sum()


def hinge_loss(w, X, y):
    return np.maximum(0, 1 - y * (X @ w)).sum()


def logistic_loss(w, X, y):
    return np.logaddexp(0, -y * (X @ w)).sum()


def log_sum_exp(w, X, y):
    return np.logaddexp.reduce(X @ w - y)


def penalised_loss(w, X, y):
    return squared_loss(w, X, y) + np.abs(w).sum() + w @ w / 2


def sigmoid_squared_error(w, X, y):
    return np.sum((1 / (1 + np.exp(-y * (X @ w))) - 1) ** 2)


def spike(w, at, height=1.0, level=0.0):
    return level + height * max(0.0, 1 - 10 * abs(w[0] - at))


def line(w):
    return 0.1 * w[0] + 0.7


CONVEX_LOSSES = [
    squared_loss,
    absolute_loss,
    worst_error,
    huber_loss,
    hinge_loss,
    logistic_loss,
    log_sum_exp,
    penalised_loss,
]
# All ten midpoints differ, and none is one of the points. So a spike betrays exactly one pair.
RULER = np.array([[3.0], [0.0], [12.0], [1.0], [7.0]])


def symmetric(draw, d):
    A = draw.array(d, d)
    draw.assume(np.abs(A + A.T).max() > 0.5)
    return A + A.T


def chords(draw):
    d = draw.size(1, 4)
    H, t = symmetric(draw, d), draw.choice(0.25, 0.75, 0.1, 0.5, 0.6, 0.9)
    return {
        "f": partial(quadratic_form, H=H),
        "a": draw.array(d),
        "b": draw.array(d),
        "t": t,
        "H": H,
    }


def extreme_chords(draw):
    chord = chords(draw)
    H = chord["H"] * draw.choice(1e-14, 1)
    t = draw.choice(0.25, 0.0, 1.0, 0.25)
    return {**chord, "f": partial(quadratic_form, H=H), "H": H, "t": t}


def logistic_hessian(w, X, y):
    p = 1 / (1 + np.exp(-y * (X @ w)))
    return X.T * (p * (1 - p)) @ X


def sigmoid_squares_hessian(w, X, y):
    p = 1 / (1 + np.exp(-y * (X @ w)))
    return X.T * (2 * p * (1 - p) ** 2 * (3 * p - 1)) @ X


def on_quadratic(draw, H):
    objective = partial(quadratic, H=H, centre=np.zeros(len(H)))
    return {"objective": objective, "w": draw.array(len(H)), "H": H}


def quadratics(draw):
    """Distinct eigenvalues, so that each has one eigenvector up to sign."""
    H = symmetric(draw, draw.size(1, 4))
    draw.assume((np.diff(np.linalg.eigvalsh(H)) > 0.2).all())
    return on_quadratic(draw, H)


def degenerate_quadratics(draw):
    v = draw.array(draw.size(2, 4))
    draw.assume(v @ v > 0.5)
    return on_quadratic(draw, np.outer(v, v))


def sigmoid_models(draw):
    data = binary_data(draw, rows=(1, 5), columns=(1, 3))
    w = draw.array(data["X"].shape[1]) / 2
    H = sigmoid_squares_hessian(w, **data)
    draw.assume(np.abs(H).max() > 0.1)
    return {"objective": partial(sigmoid_squares, **data), "w": w, "H": H}


def gaps(f, points):
    """For each pair of rows, the height of f above the chord at their midpoint."""
    return {
        (i, j): f(points[[i, j]].mean(axis=0)) - np.mean([f(points[i]), f(points[j])])
        for i, j in combinations(range(len(points)), 2)
    }


def searches(draw):
    """No gap is so near the tolerance that rounding could decide."""
    d = draw.size(1, 3)
    f, points = partial(quadratic_form, H=symmetric(draw, d)), draw.array(draw.size(2, 5), d)
    tolerance = draw.choice(0.01, 0.3, 1e-6, 1.1)
    draw.assume(all(abs(gap - tolerance) > 1e-9 for gap in gaps(f, points).values()))
    return {"f": f, "points": points, "tolerance": tolerance}


def tumours():
    X, y = datasets.binary(rows=30, columns=5)
    # The columns left out are nearly copies of the first.
    return X[:, [0, 1, 4]], y, np.array([[0.0, 0, 0], [-2, -1, -1], [3, 1, 2], [6, 2, 4]])


@learner(inputs=chords, examples=20)
def chord_gap(f, a, b, t):
    return Number()


@learner(inputs=quadratics, examples=20, tolerance=ACCURACY, canonical=lambda result: result[0])
def lowest_curvature(objective, w):
    return Parts(curvature=Number(), direction=Floats(len(w)))


@learner(inputs=searches, examples=16)
def find_witness(f, points, tolerance):
    return Maybe(Indices(2, below=len(points)))


def expect_quadratic_gap(f, a, b, t, H):
    expected = -t * (1 - t) * (b - a) @ H @ (b - a) / 2
    expect_close(chord_gap(f, a, b, t), expected, "your gap", scale=10 * np.abs(H).max())


def expect_eigenvalue(objective, w, H):
    found, size = lowest_curvature(objective, w)[0], np.linalg.norm(H, 2)
    smallest = np.linalg.eigvalsh(H)[0]
    expect_close(found, smallest, "your curvature", "smallest eigenvalue", ACCURACY, size)


def expect_eigenvector(objective, w, H):
    v = lowest_curvature(objective, w)[1]
    expect_close(np.linalg.norm(v), 1, "length of your direction", tolerance=ACCURACY)
    smallest = np.linalg.eigvalsh(H)[0]
    expect(
        v @ H @ v / (v @ v) <= smallest + 2 * ACCURACY * np.linalg.norm(H, 2),
        "The objective curves less in another direction.",
        your_direction=v,
        curvature_along_it=v @ H @ v,
        smallest_eigenvalue=smallest,
    )


def expect_verdict(f, points, tolerance):
    found, heights = find_witness(f, points, tolerance), gaps(f, points)
    if found is not None:
        gap = heights.get(tuple(sorted(found.tolist())), 0.0)
        summary = "Halfway between these rows, f is not more than the tolerance above its chord."
        expect(gap > tolerance, summary, your_pair=found, its_gap=gap)
        return
    for pair, gap in heights.items():
        expect(gap <= tolerance, "You return None, but there is a witness.", pair=pair, its_gap=gap)


@chord_gap.claim("the-chord-test")
def test_gap_of_quadratic(f, a, b, t, H):
    """For a quadratic, the gap is -t(1 - t)/2 times the second derivative from a to b."""
    expect_quadratic_gap(f, a, b, t, H)


@chord_gap.claim("sigmoid-with-squared-error")
def test_sigmoid_rises_above_chord():
    """A sigmoid with squared error rises above its chord from -6 to 0."""
    f = partial(sigmoid_squared_error, X=np.ones((1, 1)), y=np.ones(1))
    for t in (0.5, 0.25):
        ends, between = (1 + np.exp([-6, 0])) ** -2, (1 + np.exp(6 * t - 6)) ** -2
        expected = between - np.interp(t, [0, 1], ends)
        expect_close(chord_gap(f, np.array([-6.0]), np.zeros(1), t), expected, "your gap")


@chord_gap.claim("composition-rules")
def test_convex_losses_stay_below_chord():
    """On real data, none of eight convex losses has a positive gap."""
    X, y, points = tumours()
    for loss in CONVEX_LOSSES:
        for a, b in combinations(points[:3], 2):
            gap = chord_gap(partial(loss, X=X, y=y), a, b, 0.3)
            expect_at_most("This loss is convex.", your_gap=gap, largest_possible=0.0)


@chord_gap.claim("the-chord-test", inputs=extreme_chords, examples=20, edge=True)
def test_ends_and_tiny_gaps(f, a, b, t, H):
    """The gap is 0 at both ends of the chord, and a tiny gap is not rounded away."""
    expect_quadratic_gap(f, a, b, t, H)


@lowest_curvature.claim("the-hessian-test")
def test_curvature_is_smallest_eigenvalue(objective, w, H):
    """For a quadratic, the curvature is the smallest eigenvalue of its matrix."""
    expect_eigenvalue(objective, w, H)


@lowest_curvature.claim("the-hessian-test")
def test_direction_has_that_curvature(objective, w, H):
    """The direction has length 1, and no other direction curves less."""
    expect_eigenvector(objective, w, H)


@lowest_curvature.claim("sigmoid-with-squared-error", inputs=sigmoid_models, examples=8)
def test_curvature_depends_on_the_point(objective, w, H):
    """For a sigmoid with squared error, both match the Hessian at the given point."""
    expect_eigenvalue(objective, w, H)
    expect_eigenvector(objective, w, H)


@lowest_curvature.claim("sigmoid-with-squared-error")
def test_signs_on_real_data():
    """On real data the logistic loss curves upwards where the squared error curves downwards."""
    X, y, _ = tumours()
    w = np.array([1.0, 0.5, 0.5])
    expect_eigenvalue(partial(logistic, X=X, y=y, lam=0.0), w, logistic_hessian(w, X, y))
    expect_eigenvalue(partial(sigmoid_squares, X=X, y=y), w, sigmoid_squares_hessian(w, X, y))


@lowest_curvature.claim("the-hessian-test", inputs=degenerate_quadratics, examples=3, edge=True)
def test_flat_directions_and_any_units(objective, w, H):
    """It copes with zero and repeated eigenvalues, and with tiny and huge ones."""
    shifted = H - 2 * np.eye(len(w))
    for A in (H, shifted, 1e-10 * shifted, 1e6 * H):
        expect_eigenvalue(partial(objective, H=A), w, A)
        expect_eigenvector(partial(objective, H=A), w, A)


@lowest_curvature.claim("the-hessian-test", edge=True)
def test_origin_and_stationary_points():
    """It is right at w = 0, and at a saddle point, where the gradient is zero."""
    H = np.array([[1.0, 2.0], [2.0, -2.0]])
    for w, centre in [(np.zeros(2), np.ones(2)), (np.ones(2), np.ones(2))]:
        expect_eigenvalue(partial(quadratic, H=H, centre=centre), w, H)
        expect_eigenvector(partial(quadratic, H=H, centre=centre), w, H)


@find_witness.claim("witnesses")
def test_witness_if_and_only_if_one_exists(f, points, tolerance):
    """A returned pair is a witness, and None means that there is none."""
    expect_verdict(f, points, tolerance)


@find_witness.claim("witnesses")
def test_every_pair_is_tried():
    """A single witness is found, whichever pair of rows it is."""
    for a, b in combinations(RULER[:, 0].tolist(), 2):
        expect_verdict(partial(spike, at=(a + b) / 2), RULER, 0.75)


@find_witness.claim("witnesses")
def test_only_midpoints_count():
    """A rise elsewhere on a chord is not a witness."""
    for at in (1.0, 3.0):
        expect_verdict(partial(spike, at=at), np.array([[0.0], [4.0]]), 0.01)


@find_witness.claim("composition-rules")
def test_convex_losses_have_no_witness():
    """On real data, none of eight convex losses has a witness."""
    X, y, points = tumours()
    for loss in CONVEX_LOSSES:
        expect_verdict(partial(loss, X=X, y=y), points, 1e-9)


@find_witness.claim("sigmoid-with-squared-error")
def test_sigmoid_with_squared_error_has_one():
    """On the same data, a sigmoid with squared error has a witness."""
    X, y, points = tumours()
    expect_verdict(partial(sigmoid_squared_error, X=X, y=y), points, 1e-9)


@find_witness.claim("witnesses", edge=True)
def test_tolerance_alone_decides():
    """A gap counts if it passes the tolerance, however small both are beside the values of f."""
    ends = np.array([[0.0], [2.0]])
    for height, level in [(1.0, 0.0), (1e-14, 0.0), (1e-3, 1e6)]:
        for tolerance in (1.5 * height, 0.75 * height):
            expect_verdict(partial(spike, at=1.0, height=height, level=level), ends, tolerance)
    expect_verdict(line, RULER, 1e-9)


@find_witness.claim("witnesses", edge=True)
def test_gap_equal_to_tolerance():
    """A gap that only equals the tolerance is no witness."""
    expect_verdict(partial(spike, at=1.0), np.array([[0.0], [2.0]]), 1.0)


@find_witness.claim("witnesses", edge=True)
def test_one_row_and_equal_rows():
    """One row, or copies of one row, give no witness."""
    for m in (1, 3):
        expect_verdict(partial(spike, at=1.0), np.ones((m, 1)), 1e-9)
