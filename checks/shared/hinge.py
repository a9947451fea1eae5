"""Penalised sums of hinge losses. Each row z of Z is one term, with margin z @ w."""

import numpy as np

from mlkata.kit import expect, oracle

#: The share of f(0) by which a fit may miss the minimum. Subgradient descent cannot do much better.
ACCURACY = 1e-3
#: Finite differences are taken at least this far from any kink.
CLEARANCE = 1e-3
#: Margins that are not at the kink, though a test such as np.isclose would say so.
NEAR_KINK = (1 - 2.0**-22, 1 + 2.0**-22)


def value(w, Z, lam):
    return np.clip(1 - Z @ w, 0, None).sum() + lam * np.sum(w**2) / 2


def slope(w, Z, lam, below=1):
    return lam * w - Z[Z @ w < below].sum(axis=0)


@oracle
def dual_weights(Z, lam):
    """The maximiser of the dual, certified by its duality gap."""
    from scipy.optimize import Bounds, minimize

    def negated_dual(u):
        w = u @ Z / lam
        return lam / 2 * (w @ w) - u.sum(), Z @ w - 1

    u, options = np.zeros(len(Z)), {"ftol": 0, "gtol": 1e-7}
    for _ in range(10):  # L-BFGS-B sometimes stalls, and a restart clears its memory.
        u = minimize(negated_dual, u, jac=True, bounds=Bounds(0, 1), options=options).x
        if value(u @ Z / lam, Z, lam) + negated_dual(u)[0] < 1e-5 * len(Z):
            return u
    raise ArithmeticError("the duality gap does not close")


def optimum(Z, lam):
    return dual_weights(Z, lam) @ Z / lam


@oracle
def sklearn_optimum(Z, lam):
    from sklearn.svm import LinearSVC

    # A row negated along with its label keeps its margin, and LinearSVC needs both labels.
    signs = np.resize([1.0, -1.0], len(Z))
    model = LinearSVC(
        C=1 / lam, loss="hinge", fit_intercept=False, tol=1e-6, max_iter=10**6, random_state=0
    )
    return model.fit(Z * signs[:, None], signs).coef_[0]


def excess(w, Z, lam):
    """How far the objective at w is above its minimum, as a share of f(0)."""
    return (value(w.ravel(), Z, lam) - value(optimum(Z, lam), Z, lam)) / len(Z)


def solves(w, Z, lam):
    """For symptoms: whether w is the answer to this problem, from a somewhat rough solver."""
    return excess(w, Z, lam) < 3 * ACCURACY


def expect_hinge_minimum(w, Z, lam, solver=optimum):
    best = solver(Z, lam)
    yours, smallest = value(w.ravel(), Z, lam), value(best, Z, lam)
    expect(
        yours - smallest <= ACCURACY * len(Z),
        f"The objective must be within {ACCURACY * len(Z):.3g} of the smallest.",
        your_weights=w,
        a_minimiser=best.reshape(w.shape).round(5) + 0.0,
        objective_at_yours=yours,
        smallest_objective=smallest,
    )


def descend(Z, lam, sizes):
    """Subgradient descent from 0 with the given step sizes."""
    w = np.zeros(Z.shape[1])
    for size in sizes:
        w = w - size * slope(w, Z, lam)
    return w
