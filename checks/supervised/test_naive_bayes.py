import numpy as np

from checks.shared import datasets
from mlkata.kit import Floats, expect_close, generator, learner, oracle


def score_tables(draw):
    return {"scores": draw.array(draw.size(1, 4), draw.size(2, 5))}


def extreme_scores(draw):
    """No one shift suits all the rows, and one row is too spread out to leave the logarithms."""
    k = draw.size(2, 4)
    scores = draw.array(3, k) + draw.choice(1000, 900000) * np.array([[-1], [1], [0]])
    scores[2, draw.size(0, k - 1)] -= draw.choice(2000, 900000)
    return {"scores": scores}


def classes(draw):
    k = draw.size(2, 4)
    return draw.labels(k + draw.size(0, 8), k)


def tables_of_counts(draw, high, fewest_columns):
    y, d = classes(draw), draw.size(fewest_columns, 5)
    X, X_new = draw.grid(len(y), d, high=high), draw.grid(draw.size(1, 4), d, high=high)
    return {"X": X, "y": y, "X_new": X_new, "alpha": draw.positive(0.1, 5)}


def binary_tables(draw):
    return tables_of_counts(draw, high=1, fewest_columns=1)


def word_counts(draw):
    return tables_of_counts(draw, high=3, fewest_columns=2)


def with_unseen_values(draw, data):
    """Class 0 never has the first feature, no class has the last, and new rows have both."""
    X, X_new = (np.pad(data[name], [(0, 0), (1, 1)], constant_values=1) for name in ("X", "X_new"))
    X[data["y"] == 0, 0] = X[:, -1] = 0
    X_new = np.vstack([X_new, np.zeros(X.shape[1])])
    return {**data, "X": X, "X_new": X_new, "alpha": draw.choice(1.0, 1e-7, 1e-7, 100.0)}


def unseen_features(draw):
    return with_unseen_values(draw, binary_tables(draw))


def unseen_words(draw):
    data = with_unseen_values(draw, word_counts(draw))
    data["X"][data["y"] == 0] *= draw.choice(1, 0)
    return data


def measurements(draw):
    k, d = draw.size(2, 4), draw.size(1, 4)
    y = draw.rng.permutation(np.append(np.arange(k), draw.labels(k + draw.size(0, 6), k)))
    X = draw.array(len(y), d)
    for c in range(k):
        X[np.argmax(y == c)] += 2 * (np.ptp(X[y == c], axis=0) < 0.5)
    data = {"X": X, "y": y, "X_new": draw.array(draw.size(1, 4), d)}
    # Underflow has a check of its own.
    draw.assume(joint(gaussian, *data.values()).min() > -500)
    return data


def rescaled_measurements(draw):
    data = measurements(draw)
    units = np.resize(draw.choice([1e-9, 1], [1e-30, 1e6], [1e9, 1e-12]), data["X"].shape[1])
    return {**data, "X": data["X"] * units, "X_new": data["X_new"] * units}


def wide_table(high):
    """2,000 features. One new row is a training row, so its other classes are all but ruled out."""
    X = generator("wide").integers(0, high + 1, (8, 2000)).astype(float)
    return X[:7], np.array([1, 0, 2, 1, 0, 1, 2]), X[6:]


def normalised(scores):
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)


def joint(log_likelihood, X, y, X_new, *rest):
    """log p(c) + log p(x | c), where `log_likelihood` sees one class's rows at a time."""
    columns = [log_likelihood(X[y == c], X_new, *rest) for c in range(y.max() + 1)]
    return np.log(np.bincount(y) / len(y)) + np.column_stack(columns)


def posterior(log_likelihood, *arguments):
    return normalised(joint(log_likelihood, *arguments))


def bernoulli(rows, X_new, alpha):
    """Counts the training rows that agree with each new value."""
    agreeing = (X_new[:, None] == rows).sum(axis=1)
    return np.log((agreeing + alpha) / (len(rows) + 2 * alpha)).sum(axis=1)


def multinomial(rows, X_new, alpha):
    return X_new @ np.log((rows.sum(axis=0) + alpha) / (rows.sum() + rows.shape[1] * alpha))


def normal(X_new, mean, deviation):
    return -(((X_new - mean) / deviation) ** 2 / 2 + np.log(deviation * np.sqrt(2 * np.pi)))


def gaussian(rows, X_new):
    return normal(X_new, rows.mean(axis=0), rows.std(axis=0)).sum(axis=1)


@oracle
def sklearn_posterior(name, X, y, X_new, **settings):
    from sklearn import naive_bayes

    return getattr(naive_bayes, name)(**settings).fit(X, y).predict_log_proba(X_new)


@learner(inputs=score_tables)
def log_normalize(scores):
    return Floats(*scores.shape)


@learner(inputs=binary_tables)
def bernoulli_log_posterior(X, y, X_new, alpha):
    return Floats(len(X_new), int(y.max()) + 1)


@learner(inputs=word_counts)
def multinomial_log_posterior(X, y, X_new, alpha):
    return Floats(len(X_new), int(y.max()) + 1)


@learner(inputs=measurements)
def gaussian_log_posterior(X, y, X_new):
    return Floats(len(X_new), int(y.max()) + 1)


def expect_logs(result, want, versus="expected"):
    expect_close(result, want, versus=versus, scale=np.maximum(np.abs(want), 1))


def expect_sum_of_one(logs):
    expect_close(np.exp(logs).sum(axis=1), 1, "row sums of exp(your result)")


def expect_posterior(function, log_likelihood, *arguments):
    expect_logs(function(*arguments), posterior(log_likelihood, *arguments))


def digits():
    """Pictures of ten digits, as 64 counts of inked dots."""
    X, y = datasets.load("digits", rows=110, standardise=False)
    return X[:100], y[:100], X[100:]


@log_normalize.claim("working-with-logarithms")
def test_exponentials_sum_to_one(scores):
    """The exponentials of each row add up to 1."""
    expect_sum_of_one(log_normalize(scores))


@log_normalize.claim("working-with-logarithms")
def test_subtracts_log_of_total(scores):
    """Each row is shifted by the logarithm of the sum of its exponentials."""
    expect_logs(log_normalize(scores), normalised(scores))


@log_normalize.claim("working-with-logarithms", inputs=extreme_scores, examples=10, edge=True)
def test_extreme_scores(scores):
    """It is right for scores whose exponentials would overflow or round to 0."""
    expect_logs(log_normalize(scores), normalised(scores))


@bernoulli_log_posterior.claim("bayes-rule")
def test_bernoulli_posteriors_sum_to_one(X, y, X_new, alpha):
    """The probabilities of the classes add up to 1."""
    expect_sum_of_one(bernoulli_log_posterior(X, y, X_new, alpha))


@bernoulli_log_posterior.claim("bernoulli-features")
def test_present_and_absent_features_count(X, y, X_new, alpha):
    """It follows Bayes' rule, with one smoothed factor for each feature, present or absent."""
    expect_posterior(bernoulli_log_posterior, bernoulli, X, y, X_new, alpha)


@bernoulli_log_posterior.claim("in-scikit-learn")
def test_matches_bernoulli_nb():
    """On black-and-white pictures of digits it agrees with scikit-learn's BernoulliNB."""
    X, y, X_new = digits()
    arguments = 1.0 * (X > 7), y, 1.0 * (X_new > 7)
    expected = sklearn_posterior("BernoulliNB", *arguments, alpha=0.5)
    expect_logs(bernoulli_log_posterior(*arguments, 0.5), expected, "scikit-learn's")


@bernoulli_log_posterior.claim("laplace-smoothing", inputs=unseen_features, examples=20, edge=True)
def test_unseen_values(X, y, X_new, alpha):
    """A value that a class never had gets its smoothed probability, however small alpha is."""
    expect_posterior(bernoulli_log_posterior, bernoulli, X, y, X_new, alpha)


@bernoulli_log_posterior.claim("working-with-logarithms", edge=True)
def test_many_features_do_not_underflow():
    """It is right with 2,000 features, where products of probabilities round to 0."""
    expect_posterior(bernoulli_log_posterior, bernoulli, *wide_table(high=1), 0.1)


@multinomial_log_posterior.claim("bayes-rule")
def test_multinomial_posteriors_sum_to_one(X, y, X_new, alpha):
    """The probabilities of the classes add up to 1."""
    expect_sum_of_one(multinomial_log_posterior(X, y, X_new, alpha))


@multinomial_log_posterior.claim("word-counts")
def test_every_occurrence_counts(X, y, X_new, alpha):
    """It follows Bayes' rule, with one smoothed factor for each occurrence of a word."""
    expect_posterior(multinomial_log_posterior, multinomial, X, y, X_new, alpha)


@multinomial_log_posterior.claim("word-counts", examples=8)
def test_no_words_leave_the_prior(X, y, alpha):
    """For a row with no words, the posterior is the prior."""
    result = multinomial_log_posterior(X, y, np.zeros_like(X[:1]), alpha)
    expect_logs(result[0], np.log(np.bincount(y) / len(y)), "the log prior")


@multinomial_log_posterior.claim("in-scikit-learn")
def test_matches_multinomial_nb():
    """On counts of ink in pictures of digits it agrees with scikit-learn's MultinomialNB."""
    X, y, X_new = digits()
    # Fewer dots, so that underflow is left to a later check.
    arguments = X // 8, y, X_new // 8
    expected = sklearn_posterior("MultinomialNB", *arguments, alpha=0.5)
    expect_logs(multinomial_log_posterior(*arguments, 0.5), expected, "scikit-learn's")


@multinomial_log_posterior.claim("laplace-smoothing", inputs=unseen_words, examples=20, edge=True)
def test_unseen_words(X, y, X_new, alpha):
    """A word that a class never used gets its smoothed probability, however small alpha is."""
    expect_posterior(multinomial_log_posterior, multinomial, X, y, X_new, alpha)


@multinomial_log_posterior.claim("working-with-logarithms", edge=True)
def test_long_documents_do_not_underflow():
    """It is right for thousands of words, where products of probabilities round to 0."""
    expect_posterior(multinomial_log_posterior, multinomial, *wide_table(high=3), 0.1)


@gaussian_log_posterior.claim("bayes-rule")
def test_gaussian_posteriors_sum_to_one(X, y, X_new):
    """The probabilities of the classes add up to 1."""
    expect_sum_of_one(gaussian_log_posterior(X, y, X_new))


@gaussian_log_posterior.claim("gaussian-features")
def test_one_normal_for_each_class_and_feature(X, y, X_new):
    """It follows Bayes' rule, with a mean and a variance for each class and feature."""
    expect_posterior(gaussian_log_posterior, gaussian, X, y, X_new)


@gaussian_log_posterior.claim("in-scikit-learn")
def test_matches_gaussian_nb():
    """On real measurements it agrees with scikit-learn's GaussianNB without a variance floor."""
    X, y = datasets.load("wine", rows=130, standardise=False)
    arguments = X[:110], y[:110], X[110:]
    expected = sklearn_posterior("GaussianNB", *arguments, var_smoothing=0)
    expect_logs(gaussian_log_posterior(*arguments), expected, "scikit-learn's")


@gaussian_log_posterior.claim(
    "gaussian-features", inputs=rescaled_measurements, examples=12, edge=True
)
def test_any_units(X, y, X_new):
    """The units of the columns make no difference, however tiny or huge they are."""
    expect_posterior(gaussian_log_posterior, gaussian, X, y, X_new)


@gaussian_log_posterior.claim("working-with-logarithms", edge=True)
def test_densities_do_not_underflow():
    """It is right far from every class and with 2,000 features, where densities round to 0."""
    X, y = np.array([[0.0], [2.0], [3.0], [7.0]]), np.array([0, 0, 1, 1])
    expect_posterior(gaussian_log_posterior, gaussian, X, y, np.array([[100.0], [1.0]]))
    X, y = 10 * generator("wide").standard_normal((14, 2000)), np.arange(12) % 2
    expect_posterior(gaussian_log_posterior, gaussian, X[:12], y, X[12:])
