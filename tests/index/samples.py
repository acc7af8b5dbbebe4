"""A tiny shop, and an encoder simple enough to trust."""

import zlib


def row(id, title, ratings, price, color, *features):
    return {
        "parent_asin": id,
        "title": title,
        "features": list(features),
        "price": price,
        "categories": ["Outdoors", title.split()[-1]],
        "details": {"Color": color},
        "rating_number": ratings,
    }


ROWS = [
    row("A1", "Fell Wool Socks", 40, 12.5, "grey", "Cushioned heel"),
    row("A2", "Tarn Cotton Socks", 7, 6.0, "white", "Ribbed cuff"),
    row("B1", "Crag Leather Boots", 120, 140.0, "brown", "Rubber sole", "Waterproof"),
    row("B2", "Scree Canvas Boots", 3, 55.0, "green", "Rubber sole"),
    row("C1", "Squall Nylon Jacket", 65, 89.0, "navy", "Taped seams"),
    row("C2", "Névé Down Jacket", 18, 210.0, "red", "Half a pair: \ud83e"),
]
EXTRA_WORDS = "[related]\nzorblat -> taped seams\n"


class WordCounter:
    """An encoder that counts words in hashed slots, and keeps every text that it is given."""

    def __init__(self, dimensions=32, model=0):
        self.dimensions, self.model = dimensions, model
        self.texts = []

    def __call__(self, texts):
        self.texts += texts
        return [self.vector(text) for text in texts]

    def vector(self, text):
        counts = [0] * self.dimensions
        for word in text.lower().replace(".", " ").split():
            counts[(zlib.crc32(word.encode(errors="replace")) + self.model) % self.dimensions] += 1
        return counts


def vectors_in(index, encoder, name, progress=None):
    return index.snapshot.embeddings.vectors(encoder, name, progress)


def cosines(index, text, name=None):
    """Each product's cosine with a text, by id."""
    encoder = WordCounter()
    vectors = vectors_in(index, encoder, name)
    found = vectors.cosines(vectors.query(encoder.vector(text)), range(len(index.ids)))
    return dict(zip(index.ids, found, strict=True))
