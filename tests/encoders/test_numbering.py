import random
from collections import Counter

import numpy as np

from avgraph.encoders.views import VIEWS, features_of
from avgraph.models.builtin import builtin_model

BITS = ["I", "a", "The", "THE", "dog", "Zorba", "n't", "1,000", "é", "中", *'.,!?;("—']


def test_numbers_are_those_of_the_joined_names_in_any_short_text():
    model = builtin_model()
    vocabulary = model.encoder.counts.vocabulary
    numbers = {
        view: {name: number for number, name in enumerate(names, vocabulary.spans[view].start)}
        for view, names in vocabulary.features.items()
    }
    generator = random.Random(0)
    texts = [" ".join(generator.choices(BITS, k=size % 12)) for size in range(200)]
    for tokens in model.language.annotate(texts):
        expected = Counter(
            known.get(name, known[""])
            for view, known in numbers.items()
            for name in features_of(VIEWS[view], tokens, vocabulary.frequent)
        )
        found = vocabulary.find(tokens)
        assert Counter(found.features.tolist()) == expected
        assert np.array_equal(found.starts[[0, -1]], [0, expected.total()])
