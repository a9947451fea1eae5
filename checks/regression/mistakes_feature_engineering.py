import re
from itertools import combinations_with_replacement, permutations, product

import numpy as np

from .test_feature_engineering import (
    all_pairs,
    bag_of_words,
    bin_features,
    bins,
    counted,
    frequencies,
    idf,
    indicators,
    interactions,
    one_hot,
    tf_idf,
    with_products,
    words_of,
)


@one_hot.mistake("categories")
def columns_not_as_given(values, categories):
    """Your columns are sorted, or come from the values. Use the categories, in the order given."""
    return indicators(values, sorted(categories))


columns_not_as_given.also(lambda values, categories: indicators(values, sorted(set(values))))


@one_hot.mistake("categories")
def unseen_value_looked_up(values, categories):
    """You look up a value that is not among the categories. Test first, and leave its row at 0."""
    return np.eye(len(categories))[[categories.index(value) for value in values]]


unseen_value_looked_up.also(
    lambda values, names: [dict(zip(names, np.eye(len(names)), strict=True))[v] for v in values]
)


def with_default(column, values, categories):
    return indicators([v if v in categories else categories[column] for v in values], categories)


@one_hot.mistake("categories")
def unseen_value_takes_a_column(values, categories):
    """An unseen value lands in the first or last column. The index -1 is a real column too."""
    return with_default(-1, values, categories)


unseen_value_takes_a_column.also(lambda *arguments: with_default(0, *arguments))


@one_hot.mistake("categories")
def categories_matched_loosely(values, categories):
    """You match part of a string, or ignore capitals. A value must equal its category: use ==."""
    return [[name in value for name in categories] for value in values]


categories_matched_loosely.also(lambda values, names: [[v in n for n in names] for v in values])
categories_matched_loosely.also(lambda values, names: indicators(np.char.lower(values), names))


@bin_features.mistake("bins")
def edge_goes_left(x, edges):
    """A value on an edge goes to the left. Count the edges <= it, or pass side="right"."""
    return bins(x, edges, np.greater)


@bin_features.mistake("bins")
def outer_bin_missing(x, edges):
    """An outer bin is missing. k edges make k + 1 bins, with one beyond each end."""
    return bins(x, edges)[:, 1:-1]


outer_bin_missing.also(lambda x, edges: bins(x, edges)[:, 1:])
outer_bin_missing.also(lambda x, edges: bins(x, edges)[:, :-1])


@bin_features.mistake("bins")
def bin_numbers_returned(x, edges):
    """You return the number of each bin. Turn it into a row with a single 1."""
    return bins(x, edges).argmax(axis=1)


@bin_features.mistake("bins")
def bins_shifted(x, edges):
    """Each 1 is a column too far left. The number of edges <= x is already the right column."""
    return np.roll(bins(x, edges), -1, axis=1)


@bin_features.mistake("bins")
def columns_depend_on_values(x, edges):
    """You leave out bins that no value falls in. There are always len(edges) + 1 columns."""
    full = bins(x, edges)
    return full[:, : full.argmax(axis=1).max() + 1]


columns_depend_on_values.also(lambda x, edges: bins(x, edges)[:, bins(x, edges).any(axis=0)])


@interactions.mistake("interactions")
def too_many_pairs(X):
    """You include squares, or each pair twice. Let the second index start at j + 1."""
    return with_products(X, combinations_with_replacement(range(X.shape[1]), 2))


too_many_pairs.also(lambda X: with_products(X, permutations(range(X.shape[1]), 2)))
too_many_pairs.also(lambda X: with_products(X, product(range(X.shape[1]), repeat=2)))


@interactions.mistake("interactions")
def original_columns_dropped(X):
    """You return only the products. The columns of X come first."""
    return with_products(X, all_pairs(X))[:, X.shape[1] :]


@interactions.mistake("interactions")
def only_adjacent_pairs(X):
    """You multiply only columns that stand side by side. Take every pair."""
    return with_products(X, [(j, l) for j, l in all_pairs(X) if l == j + 1])


@interactions.mistake("interactions")
def pairs_in_another_order(X):
    """The products are in another order. All pairs with column 0 come before (1, 2)."""
    return with_products(X, sorted(all_pairs(X), key=lambda pair: pair[::-1]))


def fails_only_without_pairs():
    return bool(interactions.raises(np.ones((2, 1)))) and not interactions.raises(np.ones((2, 2)))


@interactions.mistake("interactions", symptom=fails_only_without_pairs)
def no_products_to_stack(X):
    """One column has no pairs, and an empty list cannot be stacked. Put the columns of X and the
    products in one list, and stack that.
    """
    return np.hstack([X, np.column_stack([X[:, j] * X[:, l] for j, l in all_pairs(X)])])


@bag_of_words.mistake("words")
def parts_of_words_counted(documents, vocabulary):
    """You count inside the string, so "cat" is found in "cats". Split it into words first."""
    return counted(documents, vocabulary, str.lower)


@bag_of_words.mistake("words")
def repeats_not_counted(documents, vocabulary):
    """A repeated word counts only once. Note that row[indices] += 1 also adds just once."""
    return counted(documents, vocabulary) > 0


@bag_of_words.mistake("words")
def capitals_kept(documents, vocabulary):
    """You miss words with capitals. lower() returns a new string: use that."""
    return counted(documents, vocabulary, str.split)


@bag_of_words.mistake("words")
def letters_folded(documents, vocabulary):
    """casefold() also respells some lower-case letters, so their words are missed. Use lower()."""
    return counted(documents, vocabulary, lambda text: text.casefold().split())


@bag_of_words.mistake("words")
def split_in_wrong_places(documents, vocabulary):
    """You split at spaces only, or at punctuation too. Call split() with no argument."""
    return counted(documents, vocabulary, lambda text: text.lower().split(" "))


split_in_wrong_places.also(lambda *case: counted(*case, lambda t: re.findall(r"\w+", t.lower())))


@bag_of_words.mistake("words")
def unseen_word_looked_up(documents, vocabulary):
    """You look up a word that is not in the vocabulary. Skip such words."""
    columns = [[vocabulary.index(word) for word in words_of(text)] for text in documents]
    return [np.bincount(found, minlength=len(vocabulary)) for found in columns]


@unseen_word_looked_up.also
def unseen_word_as_key(documents, vocabulary):
    rows = dict(zip(vocabulary, np.eye(len(vocabulary)), strict=True))
    return [sum((rows[w] for w in words_of(text)), np.zeros(len(rows))) for text in documents]


@tf_idf.mistake("tf-idf")
def divided_by_document_length(counts, counts_new):
    """You divide each row by its number of words. Here the counts are used as they are."""
    return counts_new / counts_new.sum(axis=1, keepdims=True).clip(min=1) * idf(counts)


divided_by_document_length.also(lambda old, new: new / new.sum(axis=1, keepdims=True) * idf(old))


@tf_idf.mistake("tf-idf")
def occurrences_instead_of_documents(counts, counts_new):
    """You add up a word's counts. df is the number of documents in which it occurs at all."""
    return counts_new * np.log(len(counts) / counts.sum(axis=0))


@tf_idf.mistake("tf-idf")
def weights_from_new_documents(counts, counts_new):
    """You take n or df from counts_new. Both come from the training counts."""
    return counts_new * idf(counts_new)


weights_from_new_documents.also(lambda counts, new: new * np.log(len(new) / frequencies(counts)))


@tf_idf.mistake("tf-idf")
def logarithm_in_another_base(counts, counts_new):
    """You take the logarithm in base 10 or 2. Use np.log."""
    return counts_new * idf(counts) / np.log(10)


logarithm_in_another_base.also(lambda counts, new: new * idf(counts) / np.log(2))


@tf_idf.mistake("tf-idf")
def weights_stored_as_integers(counts, counts_new):
    """An array has the type of the counts, so integers cut the fractions off. Make it with
    np.zeros, not np.zeros_like or a copy.
    """
    return counts_new * idf(counts).astype(counts.dtype)


weights_stored_as_integers.also(lambda counts, new: (new * idf(counts)).astype(new.dtype))


@tf_idf.mistake("in-scikit-learn")
def smoothed_weights(counts, counts_new):
    """You add 1 somewhere, as some libraries do. The weight here is plain log(n / df)."""
    return counts_new * (np.log((1 + len(counts)) / (1 + frequencies(counts))) + 1)


smoothed_weights.also(lambda counts, new: new * np.log(len(counts) / (1 + frequencies(counts))))
smoothed_weights.also(lambda counts, new: new * (idf(counts) + 1))


@tf_idf.mistake("tf-idf")
def unseen_word_weighted(counts, counts_new):
    """A word with df = 0 gets a large or infinite weight. Set its weight to 0."""
    return counts_new * np.log(len(counts) / frequencies(counts))


unseen_word_weighted.also(lambda old, new: new * np.log(len(old) / frequencies(old).clip(min=1)))
