"""General mistakes get their names, and an unknown mistake gets none."""

import numpy as np
import pytest

from tests.support import SOLUTIONS, described

PCA = (SOLUTIONS / "latent" / "pca.py").read_text("utf-8")
RIDGE = (SOLUTIONS / "regression" / "ridge.py").read_text("utf-8")


def wrapped(source, name, body):
    """The reference with one function replaced by one that distorts its result."""
    wrapper = f"def {name}(X, *rest):\n    result = right(X, *rest)\n    {body}\n"
    return f"{source}\nright, seen = {name}, []\n{wrapper}"


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("pass", "missing_return"),
        ("return -result", "sign_flipped"),
        ("return 2 * result", "factor_2"),
        ("return result / 2", "factor_half"),
        ("return result * len(X)", "factor_n"),
        ("return result / len(X)", "factor_1_over_n"),
        ("return result**2", "squared"),
        ("return result.astype(int)", "integer_truncation"),
        ("return result[:, None]", "extra_axis"),
        ("return result.squeeze()", "axis_dropped"),
        ("return {'x': result, 'success': True}", "solver_report"),
        ("return result * np.exp(1000)", "overflow"),
        ("return result / 0", "division_by_zero"),
        ("X -= 1; return result", "argument_changed"),
        ("seen.append(1); return result * len(seen)", "state_between_calls"),
        ("return result if result > -1e9 else 0", "array_in_condition"),
        ("return result + 1", None),
        ("return result * 1.00002", "inexact"),
        ("return 3 * result", None),
        ("return 0 * result", None),
        ("return result + np.random.rand()", None),
    ],
)
def test_general_mistakes(verdict, body, mistake):
    stop = verdict("ridge", wrapped(RIDGE, "fit_ridge", body))["fit_ridge"]
    assert (stop.status, stop.mistake) == ("failed", mistake)


def test_transposed_and_swapped_results(verdict):
    source = (
        wrapped(PCA, "project", "return result.T")
        + "\nfit = fit_pca\ndef fit_pca(X, k): return fit(X, k)[::-1]"
    )
    stops = verdict("pca", source)
    assert (stops["project"].mistake, stops["fit_pca"].mistake) == ("transposed", "results_swapped")


def test_randomness_from_elsewhere(verdict):
    source = (SOLUTIONS / "evaluation" / "cross_validation.py").read_text("utf-8")
    stops = verdict("cross_validation", source.replace("rng.permutation", "np.random.permutation"))
    assert stops["kfold_indices"].mistake == "ignores_rng"


def test_failure_is_small_repeatable_and_can_be_pasted(verdict):
    source = RIDGE.replace("+ lam * w", "+ 2 * lam * w")
    stop = verdict("ridge", source)["ridge_objective"]
    assert (stop.name, stop.mistake) == ("gradient_is_derivative", "penalty_gradient_doubled")
    assert stop == verdict("ridge", source)["ridge_objective"]
    call, yours, _ = stop.explanation[0].text.splitlines()
    assert len(call) < 90
    namespace = {}
    exec(source, namespace)
    assert np.allclose(eval(call, namespace)[1], eval(yours.removeprefix("  your gradient")))


def test_call_with_a_function_among_its_arguments_can_be_pasted(verdict):
    source = (
        "import numpy as np\ndef cross_validate(fit, X, y, folds):\n    return float(fit(X, "
        "y)(X)[0])\n"
    )
    definitions, call = verdict("cross_validation", source)["cross_validate"].explanation[:2]
    namespace = {}
    exec(source + definitions.text, namespace)
    assert np.isfinite(eval(call.text.partition("\n  rows given")[0], namespace))


def test_subgradient_lasso_is_told_about_its_zeros(verdict):
    source = """
        import numpy as np
        def fit_lasso(X, y, lam):
            w = np.zeros(X.shape[1])
            for t in range(1, 500):
                w -= (X.T @ (X @ w - y) + lam * np.sign(w)) / (X**2).sum() / t**0.3
            return w
    """
    stop = verdict("lasso", source)["fit_lasso"]
    assert stop.mistake == "no_exact_zeros"
    assert "no exact zeros" in described("lasso", stop)
