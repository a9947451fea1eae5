"""Views of a result: one module for the terminal and one for each file format."""
