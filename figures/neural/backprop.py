from typing import Any

import numpy as np
from sklearn.datasets import make_moons

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, figure


@figure(
    caption="Left: gradient descent on a network with six tanh units learns a curved boundary. "
    "Right: reversing the order of the hidden units gives the same function, but the networks on "
    "the straight line between the two are worse. A convex objective could not do that.",
    alt="Left: two interlocking arcs of points, parted by a winding line. Right: a curve that is "
    "low at both ends and high in between.",
)
def draw(canvas: Canvas, code: Any) -> None:
    X, y = make_moons(80, noise=0.12, random_state=0)
    X, rng = (X - X.mean(axis=0)) / X.std(axis=0), np.random.default_rng(0)
    layers = [(rng.normal(size=shape), np.zeros(shape[0])) for shape in [(6, 2), (2, 6)]]
    for _ in range(600):
        pairs = zip(layers, code.network_objective(layers, X, y, 0.05, "tanh")[1], strict=True)
        layers = [(W - 0.01 * for_W, b - 0.01 * for_b) for (W, b), (for_W, for_b) in pairs]
    left, right = canvas.subplots(1, 2)
    grid = np.meshgrid(np.linspace(-2.2, 2.2, 50), np.linspace(-2.2, 2.2, 50))
    scores = code.forward(layers, np.reshape(grid, (2, -1)).T, "tanh")[-1]
    left.contour(*grid, (scores[:, 1] - scores[:, 0]).reshape(50, 50), [0], colors=GREY)
    left.plot(*X[y == 0].T, "o", color=BLUE, markersize=4)
    left.plot(*X[y == 1].T, "s", color=ORANGE, markersize=4)
    left.set(xlabel="feature 1", ylabel="feature 2")

    def value(t: float) -> float:
        (W, b), (V, c) = layers
        between = [(W + t * (W[::-1] - W), b + t * (b[::-1] - b)), (V + t * (V[:, ::-1] - V), c)]
        return code.network_objective(between, X, y, 0.05, "tanh")[0]

    shares = np.linspace(0, 1, 41)
    right.plot(shares, [value(t) for t in shares])
    right.set(xlabel="share of the way to the copy", ylabel="objective", ylim=(0, None))
