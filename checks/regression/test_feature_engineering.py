import re
from itertools import combinations

import numpy as np

from checks.shared import datasets
from mlkata.kit import Floats, expect_close, learner, oracle

# Some lie inside others, which tells whole words from parts of words.
WORDS = ["cat", "a", "the", "cats", "at", "then", "dog", "sat", "do"]


def some_words(draw, count):
    return draw.rng.permutation(WORDS)[:count].tolist()


def indicators(values, categories):
    return np.equal.outer(values, categories).astype(float)


def bins(x, edges, is_past=np.greater_equal):
    return indicators(is_past(x[:, None], edges).sum(axis=1), np.arange(len(edges) + 1))


def with_products(X, pairs):
    return np.column_stack([X, *(X[:, j] * X[:, l] for j, l in pairs)])


def all_pairs(X):
    return list(combinations(range(X.shape[1]), 2))


def words_of(document):
    return re.findall(r"\S+", document.lower())


def counted(documents, vocabulary, split=words_of):
    return np.array([[split(text).count(word) for word in vocabulary] for text in documents], float)


def frequencies(counts):
    return (counts > 0).sum(axis=0)


def idf(counts):
    return np.array([np.log(len(counts) / df) if df else 0 for df in frequencies(counts)])


def categorical(draw):
    categories = some_words(draw, draw.size(1, 6))
    values = draw.rng.choice(categories, draw.size(1, 8)).tolist()
    return {"values": values, "categories": categories}


def unseen_categories(draw):
    case = categorical(draw)
    unseen = draw.choice("emu", case["categories"][0].upper(), case["categories"][0] + "x", "")
    case["values"].insert(draw.size(0, len(case["values"])), unseen)
    return case


def binnings(draw):
    edges = np.unique(draw.array(draw.size(1, 5))) + 0.25
    return {"x": 2 * draw.array(draw.size(1, 9)), "edges": edges}


def values_on_edges(draw):
    edges = binnings(draw)["edges"]
    return {"x": np.concatenate([edges, edges - 1e-9, [-1e12, 1e12]]), "edges": edges}


def tables(draw):
    return {"X": draw.array(draw.size(1, 5), draw.choice(2, 3, 4, 5, 6))}


def texts(draw):
    vocabulary = some_words(draw, draw.size(2, 6))
    documents = [draw.rng.choice(vocabulary, draw.size(1, 8)) for _ in range(draw.size(1, 4))]
    return {"documents": [" ".join(words) for words in documents], "vocabulary": vocabulary}


def untidy_texts(draw):
    case = texts(draw)
    word = case["vocabulary"][0]
    extra = [f"{word} emu", f"{word.upper()} {word}", f" {word}\n{word}\t{word}", f"{word}, {word}"]
    return {**case, "documents": [*case["documents"], *extra, ""]}


def word_counts(draw):
    n, m, k = draw.size(2, 7), draw.size(1, 4), draw.size(1, 5)
    counts = draw.grid(n, k) * draw.grid(n, k, high=1)
    counts[draw.rng.integers(n, size=k), np.arange(k)] += 1
    kind = draw.choice(float, int)
    return {"counts": counts.astype(kind), "counts_new": draw.grid(m, k, high=4).astype(kind)}


def unseen_words(draw):
    case = word_counts(draw)
    case["counts"][:, 0], case["counts_new"][0, 0] = 0, 2
    return case


@oracle
def transformed(name, fitted_on, data, **options):
    from sklearn import preprocessing

    return getattr(preprocessing, name)(**options).fit(fitted_on).transform(data)


@oracle
def real_text():
    """The lines that describe the iris data, some of their words, and scikit-learn's counts."""
    from sklearn.datasets import load_iris
    from sklearn.feature_extraction.text import CountVectorizer

    lines = load_iris().DESCR.splitlines()
    model = CountVectorizer(token_pattern=r"\S+").fit(lines[::2])
    return lines, model.get_feature_names_out().tolist(), model.transform(lines).toarray()


@oracle
def sklearn_tf_idf(counts, counts_new):
    from sklearn.feature_extraction.text import TfidfTransformer

    model = TfidfTransformer(norm=None, smooth_idf=False).fit(counts)
    return model.transform(counts_new).toarray() - counts_new


@learner(inputs=categorical, examples=20)
def one_hot(values, categories):
    return Floats(len(values), len(categories))


@learner(inputs=binnings, examples=20)
def bin_features(x, edges):
    return Floats(len(x), len(edges) + 1)


@learner(inputs=tables, examples=20)
def interactions(X):
    return Floats(len(X), X.shape[1] + len(all_pairs(X)))


@learner(inputs=texts, examples=20)
def bag_of_words(documents, vocabulary):
    return Floats(len(documents), len(vocabulary))


@learner(inputs=word_counts, examples=20)
def tf_idf(counts, counts_new):
    return Floats(*counts_new.shape)


@one_hot.claim("categories")
def test_one_column_for_each_category(values, categories):
    """Each row has a single 1, in the column of its category, in the order given."""
    expect_close(one_hot(values, categories), indicators(values, categories))


@one_hot.claim("in-scikit-learn")
def test_encodes_like_sklearn():
    """On real labels the columns are those of scikit-learn's OneHotEncoder."""
    names = datasets.load("digits")[1].astype(str)[:, None]
    expected = transformed("OneHotEncoder", names, names, sparse_output=False)
    expect_close(one_hot(names.ravel().tolist(), np.unique(names).tolist()), expected)


@one_hot.claim("categories", inputs=unseen_categories, edge=True)
def test_unseen_category_is_all_zero(values, categories):
    """A value that is not among the categories gets a row of zeros."""
    expect_close(one_hot(values, categories), indicators(values, categories))


@bin_features.claim("bins")
def test_one_column_for_each_bin(x, edges):
    """Each row has a single 1, in the bin that holds its value."""
    expect_close(bin_features(x, edges), bins(x, edges))


@bin_features.claim("in-scikit-learn")
def test_bins_like_sklearn():
    """On real data the columns are those of scikit-learn's KBinsDiscretizer."""
    X = datasets.load("diabetes")[0][:, 2:3]
    options = {"n_bins": 7, "strategy": "uniform", "encode": "onehot-dense"}
    edges = np.linspace(X.min(), X.max(), 8)[1:-1]
    expect_close(bin_features(X[:, 0], edges), transformed("KBinsDiscretizer", X, X, **options))


@bin_features.claim("bins", inputs=values_on_edges, examples=5, edge=True)
def test_edges_and_far_values(x, edges):
    """A value on an edge goes to the right, the outer bins have no end, and a bin may be empty."""
    for values in (x, x[x < edges[0]]):
        expect_close(bin_features(values, edges), bins(values, edges))


@interactions.claim("interactions")
def test_columns_then_products(X):
    """The columns of X come first, and then the product of each pair, in order."""
    expect_close(interactions(X), with_products(X, all_pairs(X)))


@interactions.claim("interactions")
def test_xor_becomes_linear():
    """A linear model on the new columns fits XOR exactly."""
    Z, y = interactions(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])), np.array([0.0, 1, 1, 0])
    expect_close(Z @ np.linalg.lstsq(Z, y)[0], y, "best fit on your columns", "XOR")


@interactions.claim("in-scikit-learn")
def test_multiplies_like_sklearn():
    """On real data the columns are those of scikit-learn's PolynomialFeatures."""
    X, _ = datasets.regression(rows=20)
    expected = transformed("PolynomialFeatures", X, X, interaction_only=True, include_bias=False)
    expect_close(interactions(X), expected)


@interactions.claim("interactions", examples=3, edge=True)
def test_one_column_has_no_pairs(X):
    """A single column comes back as it is."""
    expect_close(interactions(X[:, :1]), X[:, :1])


@bag_of_words.claim("words")
def test_counts_whole_words(documents, vocabulary):
    """Each entry counts the times that a whole word occurs in a document."""
    expect_close(bag_of_words(documents, vocabulary), counted(documents, vocabulary))


@bag_of_words.claim("words", inputs=untidy_texts, examples=6)
def test_unseen_words_capitals_and_spaces(documents, vocabulary):
    """Unseen words are ignored, capitals do not matter, and only white space ends a word."""
    expect_close(bag_of_words(documents, vocabulary), counted(documents, vocabulary))


@bag_of_words.claim("in-scikit-learn")
def test_counts_like_sklearn():
    """On real text the counts are those of scikit-learn's CountVectorizer."""
    lines, vocabulary, expected = real_text()
    expect_close(bag_of_words(lines, vocabulary), expected)


@bag_of_words.claim("words", edge=True)
def test_letters_beyond_english():
    """Accented capitals are lowered too, and a lower-case letter is left as it is."""
    documents, vocabulary = ["Été ete", "Maße Masse Maße"], ["été", "ete", "maße", "masse"]
    expect_close(bag_of_words(documents, vocabulary), counted(documents, vocabulary))


@tf_idf.claim("tf-idf")
def test_weights_come_from_training_counts(counts, counts_new):
    """Each new count is multiplied by log(n / df), with n and df from the training documents."""
    expect_close(tf_idf(counts, counts_new), counts_new * idf(counts))


@tf_idf.claim("tf-idf", examples=5)
def test_word_in_every_document_drops_out(counts, counts_new):
    """A word that occurs in every training document gets the weight 0."""
    expect_close(tf_idf(counts + 1, counts_new), 0.0)


@tf_idf.claim("in-scikit-learn")
def test_weights_like_sklearn():
    """On real text it is scikit-learn's unsmoothed, unscaled TF-IDF, less the counts."""
    counts = real_text()[2]
    expect_close(tf_idf(counts[::2], counts[1::2]), sklearn_tf_idf(counts[::2], counts[1::2]))


@tf_idf.claim("tf-idf", inputs=unseen_words, examples=8, edge=True)
def test_unseen_word_gets_no_weight(counts, counts_new):
    """A word that occurs in no training document gets the weight 0."""
    expect_close(tf_idf(counts, counts_new), counts_new * idf(counts))
