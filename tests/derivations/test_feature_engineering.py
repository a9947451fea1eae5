import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures

from solutions.regression.feature_engineering import (
    bag_of_words,
    bin_features,
    interactions,
    one_hot,
)


def test_least_squares_fits_the_mean_of_each_bin():
    x, y = np.random.default_rng(0).standard_normal((2, 40))
    Z = bin_features(x, np.array([-0.5, 0.3]))
    assert np.array_equal(Z.T @ Z, np.diag(Z.sum(axis=0)))
    assert np.allclose(np.linalg.lstsq(Z, y)[0], [y[column > 0].mean() for column in Z.T])


def test_xor_needs_the_product():
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0.0, 1, 1, 0])
    with_bias = np.column_stack([np.ones(4), X])
    assert np.allclose(with_bias @ np.linalg.lstsq(with_bias, y)[0], 0.5)
    assert np.array_equal(interactions(X) @ [1, 1, -2], y)


def test_bag_is_a_sum_of_one_hot_rows():
    text, vocabulary = "the cat saw the emu", ["saw", "the", "dog", "cat"]
    summed = one_hot(text.split(), vocabulary).sum(axis=0)
    assert np.array_equal(bag_of_words([text], vocabulary)[0], summed)


def test_table_of_sklearn_equivalents():
    encoder = OneHotEncoder(handle_unknown="ignore").fit([["a"], ["b"]])
    assert np.array_equal(
        encoder.transform([["b"], ["c"]]).toarray(), one_hot(["b", "c"], ["a", "b"])
    )
    X = np.arange(12.0).reshape(4, 3)
    products = PolynomialFeatures(interaction_only=True, include_bias=False)
    assert np.array_equal(products.fit_transform(X), interactions(X))
    documents, counter = ["A cat, a dog"], CountVectorizer(token_pattern=r"\S+")
    counts = counter.fit_transform(documents).toarray()
    assert np.array_equal(counts, bag_of_words(documents, list(counter.get_feature_names_out())))
    assert list(CountVectorizer().fit(documents).get_feature_names_out()) == ["cat", "dog"]
