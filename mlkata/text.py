"""Small changes to text that is about to be shown."""

_NAMES = {"Bayes", "Bernoulli", "Euclidean", "Gaussian", "Gini", "Huber", "Laplace", "Python"}


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that it cannot act on a terminal."""
    return "".join(
        letter
        if letter.isprintable() or letter == "\n"
        else letter.encode("unicode_escape").decode()
        for letter in text.expandtabs(4)
    )


def mid_sentence(sentence: str) -> str:
    """A sentence as it reads after a colon. Names and symbols keep their capitals."""
    opening = sentence.split()[0]
    is_plain_word = opening == "A" or (opening.isalpha() and opening[1:].islower())
    keeps_capital = opening in _NAMES or not is_plain_word
    return sentence if keeps_capital else sentence[0].lower() + sentence[1:]
