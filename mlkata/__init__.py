"""Classical machine learning, learned by writing it."""
