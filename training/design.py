"""The design of a fit: the styles of machine text, the weight of each example, and the folds."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detector.errors import InputError
from training.corpus import SAMPLES_SOURCE, Labelled
from training.examples import Example

Mask = NDArray[np.bool_]

FOLDS = 4
FEWEST_ARTICLES = 20
_WRITTEN, _PLAIN_SITES = "written_", ("site_lesbass", "site_janwilmake")
_FORM_WEIGHTS = {"whole": 0.7, "excerpt": 0.3, "altered": 0.4, "piece": 0.5}
# Big sources would drown small ones.
_SIZE_POWER = 0.75


def _is_written(article: Labelled) -> bool:
    return article.source.startswith(_WRITTEN)


def _is_sample(article: Labelled) -> bool:
    return article.source == SAMPLES_SOURCE


def _is_site(article: Labelled) -> bool:
    return article.era == "current" and not _is_written(article)


# One hyperplane cannot hold both the florid style of older models and the plain one of the best current ones.
# Plain text is so like people's that it bends any expert it joins, so some experts see none.
STYLES: dict[str, Callable[[Labelled], bool]] = {
    "any_model": lambda article: not _is_sample(article),
    "research_models": lambda article: article.era == "research",
    "chat_models": lambda article: not _is_written(article),
    "current_models": lambda article: _is_site(article) or _is_sample(article),
    "content_sites": _is_site,
    "plain_style": lambda a: a.source in _PLAIN_SITES or (_is_written(a) and not _is_sample(a)),
    "plain_news": _is_written,
}


@dataclass
class Design:
    """An entry for each example. `styles` marks the machine examples of each style that has enough."""

    machine: Mask
    whole: Mask
    recent: Mask
    weights: NDArray[np.float64]
    source_weights: NDArray[np.float64]
    styles: dict[str, Mask]
    folds: NDArray[np.int64]
    groups: NDArray[np.int64]
    source_folds: dict[str, int]

    def fitted_in(self, fold: int) -> Mask:
        """Outside the fold, and sharing no group with it."""
        return ~np.isin(self.groups, self.groups[self.folds == fold])

    def first(self, count: int) -> "Design":
        """The design of the first so many examples."""
        arrays = {name: value[:count] for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        styles = {name: members[:count] for name, members in self.styles.items()}
        return Design(**arrays, styles=styles, source_folds=self.source_folds)

    def balanced(
        self, rows: Mask, machine_share: float = 1.0, by_source: bool = False
    ) -> NDArray[np.float64]:
        """Weights for these rows: 1 on average for human ones, and a set share of that total for the rest.

        With `by_source`, a source counts the same whatever its size.
        """
        weights, machine = (self.source_weights if by_source else self.weights)[rows], self.machine[rows]
        weights[~machine] /= weights[~machine].mean()
        weights[machine] *= machine_share * (~machine).sum() / weights[machine].sum()
        return weights


def design_fit(examples: Sequence[Example]) -> Design:
    articles = [example.article for example in examples]
    machine = np.array([article.label == "machine" for article in articles], bool)
    whole = np.array([example.form == "whole" for example in examples], bool)
    recent = np.array([article.slice == "recent" for article in articles], bool)
    groups = np.array([zlib.crc32(article.group.encode(errors="replace")) for article in articles], np.int64)
    counts = [len(set(groups[whole & side])) for side in (~machine, machine)]
    if min(counts) < FEWEST_ARTICLES:
        raise InputError(
            f"Training needs at least {FEWEST_ARTICLES} different human and {FEWEST_ARTICLES} machine "
            f"articles in English, of 80 words or more; there are {counts[0]} and {counts[1]}."
        )

    sizes = Counter((e.article.source, e.article.label) for e in examples if e.form == "whole")
    size = np.array([sizes[article.source, article.label] for article in articles], float)
    # Current models matter most.
    era = np.array([2 if article.era == "current" else 1 for article in articles])
    weights = era / size**_SIZE_POWER * [_FORM_WEIGHTS[example.form] for example in examples]

    source_folds = _deal_sources(articles)
    by_source = np.array([source_folds[article.source] for article in articles])
    design = Design(machine, whole, recent, weights, era**2 / size, {}, by_source, groups, source_folds)
    if not all(_can_fit(design, side, len(set(by_source[side])) == FOLDS) for side in (machine, ~machine)):
        design.folds, design.source_folds = _deal_groups(groups, machine), {}
    for name, belongs in STYLES.items():
        members = machine & [belongs(article) for article in articles]
        is_new = not any(np.array_equal(members, other) for other in design.styles.values())
        if is_new and _can_fit(design, members, True):
            design.styles[name] = members
    # With little data, some machine text may belong to no style that has enough.
    if (machine & ~np.any(list(design.styles.values()), axis=0)).any():
        design.styles["any_model"] = machine
    return design


def _can_fit(design: Design, members: Mask, spread: bool) -> bool:
    return spread and all(
        (members & design.whole & design.fitted_in(fold)).sum() >= FEWEST_ARTICLES for fold in range(FOLDS)
    )


def _deal_sources(articles: Sequence[Labelled]) -> dict[str, int]:
    """Like sources go to different folds. A random split of articles would flatter any model."""
    members = defaultdict(list)
    for article in articles:
        members[article.source].append(article)

    def likeness(source: str) -> tuple[object, ...]:
        machine = [article for article in members[source] if article.label == "machine"]
        styles = [any(map(belongs, machine)) for belongs in reversed(STYLES.values())]
        return (*styles, members[source][0].slice == "recent", len(members[source]), source)

    return {source: rank % FOLDS for rank, source in enumerate(sorted(members, key=likeness))}


def _deal_groups(groups: NDArray[np.int64], machine: Mask) -> NDArray[np.int64]:
    """For data with too few sources to leave whole ones out."""
    order = sorted(set(groups[machine])) + sorted(set(groups) - set(groups[machine]))
    fold_of = {group: rank % FOLDS for rank, group in enumerate(order)}
    return np.array([fold_of[group] for group in groups])
