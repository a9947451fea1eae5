"""Data, inputs and oracles that several exercises use."""
