"""The ongoing-event paper's classical baseline: an SVM on each word's vector alone."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from underway.models.papers import configs
from underway.models.papers.assets import Assets
from underway.models.papers.network import Item, Lesson, Network
from underway.models.papers.text import Text, words_of
from underway.models.papers.vectors import Lexicon

_CACHE_MEGABYTES = 1000


class Svm(Network):
    """scikit-learn solves it. Only the solution is kept, so that a folder needs no pickle."""

    by_word = True

    def __init__(self, config: configs.Svm, assets: Assets) -> None:
        super().__init__()
        self.lexicon = Lexicon(assets.vectors, 0)
        self._kernel = config.kernel
        self._solution: dict[str, Tensor] = {}

    def prepare(self, texts: Sequence[Text]) -> list[Item]:
        return [{"W": self.lexicon.ids(words_of(text))} for text in texts]

    def solve(self, lessons: Sequence[Lesson]) -> None:
        """One weighted row for each word and label: the same problem, in a tenth of the rows."""
        from sklearn.svm import SVC

        counts = Counter(
            pair
            for item, target in lessons
            for pair in zip(item["W"].tolist(), target.tolist(), strict=True)
        )
        ids, labels = np.array(list(counts)).T
        rows, weights = self._vectors(torch.from_numpy(ids)).numpy(), list(counts.values())
        mean, square = (np.average(rows**power, axis=0, weights=weights).mean() for power in (1, 2))
        gamma = 1 / (rows.shape[1] * (square - mean**2) or 1)  # scikit-learn's "scale"
        support, duals, intercept = ids[:0], np.zeros(0), 2.0 * labels[0] - 1
        if len(set(labels)) > 1:
            kernel = self._kernel.removesuffix("nomial")
            solved = SVC(kernel=kernel, gamma=gamma, cache_size=_CACHE_MEGABYTES)
            solved.fit(rows, labels, weights)
            support, duals = ids[solved.support_], solved.dual_coef_[0]
            intercept = solved.intercept_[0]
        solution = {"support": support, "duals": duals, "intercept": intercept, "gamma": gamma}
        self.restore({name: torch.tensor(value) for name, value in solution.items()})

    def forward(self, items: Sequence[Item]) -> Tensor:
        ids, places = torch.unique(torch.cat([item["W"] for item in items]), return_inverse=True)
        words, gamma = self._vectors(ids), self._solution["gamma"]
        if self._kernel == "rbf":
            alike = (-gamma * torch.cdist(words, self._support).square()).exp()
        else:
            alike = words @ self._support.T
            if self._kernel != "linear":
                alike = (
                    (gamma * alike).tanh() if self._kernel == "sigmoid" else (gamma * alike) ** 3
                )
        return (alike @ self._solution["duals"] + self._solution["intercept"])[places]

    def own_weights(self) -> dict[str, Tensor]:
        return self._solution

    def restore(self, weights: Mapping[str, Tensor]) -> None:
        self._solution = {
            name: weights[name] for name in ("support", "duals", "intercept", "gamma")
        }
        self._support = self._vectors(weights["support"])

    def _vectors(self, ids: Tensor) -> Tensor:
        return self.lexicon.table[ids].to("cpu", torch.float64)
