"""A code gets the bits needed to write k, not k - 1."""


def compression_ratio(n, d, k, bits):
    code_bits = int(k).bit_length() if k > 1 else 0
    return n * d * bits / (n * code_bits + k * d * bits)
