"""Named measures of the boundaries between a text's paragraphs.

All come from the products of the paragraphs' unit vectors. Two paragraphs' product grows with the
roots of their lengths, so a *likeness* is the least-squares slope of some products on those roots.
"""

import numpy as np

Columns = dict[str, np.ndarray]
Run = tuple[np.ndarray, np.ndarray]  # of paragraphs, from and to, for each boundary
# A window on one side of a boundary takes whole paragraphs until it has so many tokens.
WINDOWS = {"near": 150, "middle": 450, "far": 1300}
USUAL_TOKENS, FULL_TOKENS = 100, 400  # a paragraph longer than the second counts no more
MANY_BOUNDARIES, PRIOR_PRODUCTS = 12, 3
SMALL = 0.03  # a likeness counts by its logarithm from about here, so no encoder is off the scale


def weights_of(sizes: np.ndarray) -> np.ndarray:
    return np.sqrt(np.minimum(sizes, FULL_TOKENS) / USUAL_TOKENS)


class Likeness:
    """Of any two runs of paragraphs, in each channel. No paragraph is compared with itself."""

    def __init__(self, products: np.ndarray, weights: np.ndarray) -> None:
        pairs = np.outer(weights, weights)
        np.fill_diagonal(pairs, 0)
        self._sums = np.zeros((len(products) + 1, len(pairs) + 1, len(pairs) + 1))
        self._sums[:, 1:, 1:] = np.vstack([pairs * products, [pairs**2]]).cumsum(1).cumsum(2)
        self.usual = self._sums[:-1, -1:, -1] / self._sums[-1, -1, -1]

    def __call__(self, first: Run, second: Run) -> np.ndarray:
        """With little to go by, it is near the text's usual likeness."""
        (a, b), (c, d), sums = first, second, self._sums
        totals = sums[:, b, d] - sums[:, a, d] - sums[:, b, c] + sums[:, a, c]
        return (totals[:-1] + self.usual / 10) / (totals[-1] + 1 / 10)


def residuals(products: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Take from each product what its two paragraphs have in common with the whole text."""
    apart = 1 - np.eye(len(weights))
    own = (products * apart) @ weights / (apart @ weights**2)
    own -= (own @ weights / (weights @ weights) / 2)[..., None] * weights
    expected = own[..., None] * weights
    return (products - expected - expected.swapaxes(-1, -2)) * apart


def noise_of(products: np.ndarray, sizes: np.ndarray) -> float:
    """Return how much products differ by chance, which depends on the encoder."""
    squares = np.square(residuals(products, weights_of(sizes))).sum()
    count = len(sizes) * (len(sizes) - 1)
    return float(np.sqrt((squares + PRIOR_PRODUCTS * SMALL**2) / (count + PRIOR_PRODUCTS)))


def company(products: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Tell how far two paragraphs are like the same distant ones, as when a writer returns."""
    weights = weights_of(sizes)
    places = np.cumsum(sizes) - sizes / 2
    distances = abs(np.subtract.outer(places, places))
    # A paragraph's likeness to the stretch around another one is the less noisy.
    around = np.exp(-0.5 * np.square(distances / WINDOWS["near"])) * weights
    around /= np.linalg.norm(around, axis=1, keepdims=True)
    centred = residuals(products, weights)
    profiles = centred @ around.T * weights * (distances > WINDOWS["middle"])
    noise = np.square(centred).mean() + 1e-12
    return SMALL * profiles @ profiles.T / noise / (weights @ weights + 20)


def boundary_measures(style: np.ndarray, subject: np.ndarray, sizes: np.ndarray) -> Columns:
    """Take two kinds of products, and the paragraphs' tokens. Return a row for each boundary."""
    channels = {"style": style, "subject": subject, "company": company(style, sizes)}
    ends = np.cumsum(sizes)
    columns = {
        "shorter": np.minimum(sizes[:-1], sizes[1:]),
        "longer": np.maximum(sizes[:-1], sizes[1:]),
        "size_before": np.log(sizes[:-1]),
        "size_after": np.log(sizes[1:]),
        "size_gap": abs(np.diff(np.log(sizes))),
        "text_before": np.log(ends[:-1].clip(max=WINDOWS["far"])),
        "text_after": np.log((ends[-1] - ends[:-1]).clip(max=WINDOWS["far"])),
        "boundaries": np.full(len(sizes) - 1, np.log(min(len(sizes) - 1, MANY_BOUNDARIES))),
        "noise": np.full(len(sizes) - 1, np.log(noise_of(style, sizes))),
    }
    for name, rows in _likenesses(np.stack(list(channels.values())), sizes).items():
        for channel, row in zip(channels, np.arcsinh(rows / SMALL), strict=True):
            columns[f"{channel}_{name}"] = row
    for summary in (np.min, np.mean, np.max):  # these tell whether the text keeps to one subject
        whole = summary(columns["subject_adjacent"])
        columns[f"subject_{summary.__name__}"] = np.full(len(sizes) - 1, whole)
    return columns


def _likenesses(products: np.ndarray, sizes: np.ndarray) -> Columns:
    """Each is [channels, boundaries]."""
    weights = weights_of(sizes)
    likeness = Likeness(products, weights)
    centred = Likeness(residuals(products, weights), weights)
    at = np.arange(1, len(sizes))
    bounds = np.append(0, np.cumsum(sizes))
    last, first = (at - 1, at), (at, at + 1)
    found = {
        "usual": likeness.usual.repeat(len(at), axis=1),
        "adjacent": products[:, at - 1, at],
        "centred": centred(last, first),
    }
    for name, tokens in WINDOWS.items():
        start = (bounds.searchsorted(bounds[at] - tokens, "right") - 1).clip(min=0)
        end = bounds.searchsorted(bounds[at] + tokens).clip(max=len(sizes))
        before, after = (start, at), (at, end)
        across = likeness(before, after)
        within = (likeness(before, before) + likeness(after, after)) / 2
        sides = bounds[at] - bounds[start], bounds[end] - bounds[at]
        contrast = (within - across) / np.sqrt(tokens / sides[0] + tokens / sides[1])
        # How much more each of the two paragraphs is like its own side than like the other
        pulls = (
            (centred(last, before) - centred(last, after)) * weights[:-1] ** 2,
            (centred(first, after) - centred(first, before)) * weights[1:] ** 2,
        )
        found |= {
            f"{name}_across": across,
            f"{name}_contrast": contrast,
            f"{name}_peak": contrast - _best_rival(contrast, bounds[at], tokens / 2),
            f"{name}_pull": np.minimum(*pulls),
        }
    return found


def _best_rival(values: np.ndarray, places: np.ndarray, reach: float) -> np.ndarray:
    """Return the highest value at another boundary that is within reach, or the next one."""
    steps = abs(np.subtract.outer(np.arange(len(places)), np.arange(len(places))))
    is_near = abs(np.subtract.outer(places, places)) < reach
    rivals = (steps == 1) | (is_near & (steps > 0))
    return (rivals * values[:, None]).max(-1)
