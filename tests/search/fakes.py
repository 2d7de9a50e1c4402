"""An encoder that costs nothing and counts its work."""

import zlib

import numpy as np


class CountingEncoder:
    """A text's vector is random but fixed."""

    name = "counting"

    def __init__(self, identity="counting", dimensions=30):
        self.identity, self.dimensions = identity, dimensions
        self.encoded = []

    def encode(self, texts):
        self.encoded += texts
        return self.expected(texts)

    def expected(self, texts):
        seeds = (zlib.crc32(f"{self.identity} {text}".encode(errors="replace")) for text in texts)
        vectors = np.array([np.random.default_rng(seed).standard_normal(self.dimensions) for seed in seeds])
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
