"""Percentages, "doubled", "rose" and "fell" against their own figures."""

import re
from collections.abc import Iterator

from detector.facts import change_patterns as patterns
from detector.facts.findings import as_written, contradiction
from detector.facts.outline import Outline, Outlines
from detector.facts.rounding import Range, derived, loosened, measured
from detector.parse.article import Article
from detector.parse.figures import CURRENCIES, PERCENT, PERCENTAGE_POINTS, Figure
from detector.parse.number_words import MEASURES
from detector.report import Finding

# Past this ratio, one figure has usually left its scale to the other: "from 900 to 1.2 million".
_SCALE_LEFT_OUT = 500


def check(outlines: Outlines) -> Iterator[Finding]:
    among = [sentence for sentence, figures in outlines.figures.items() if len(figures) > 1]
    for outline in outlines.having(patterns.TRIGGERS, among):
        for pair, claim in _claims(outline):
            old, new = outline.get(pair, "old", Figure), outline.get(pair, "new", Figure)
            if _comparable(old, new) and (message := _fault(outlines.article, outline, claim, old, new)):
                yield contradiction("arithmetic", outline.span(pair, claim), message)
                break


def _claims(outline: Outline) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """Each pair of figures, with each thing that is said of the change between them."""
    for pattern in patterns.PAIRS_WITH_CLAIMS:
        yield from ((match, match) for match in outline.find(pattern))
    for pattern in patterns.PAIRS:
        for pair in outline.find(pattern):
            for before in patterns.CLAIMS_BEFORE:
                if claim := next(outline.find(before, end=pair.start()), None):
                    yield pair, claim
                    break
            for after in patterns.CLAIMS_AFTER:
                if claim := after.match(outline.text, pair.end()):
                    yield pair, claim
                    break


def _said(claim: re.Match[str]) -> dict[str, str]:
    return {name: text.strip() for name, text in claim.groupdict().items() if text}


def _words_near(outline: Outline, claim: re.Match[str], *, before: int, after: int) -> set[str]:
    first, end = outline.index_at(claim.start()), outline.index_at(claim.end())
    return set(outline.words[max(first - before, 0) : end + after])


def _comparable(old: Figure, new: Figure) -> bool:
    if min(old.value, new.value) <= 0 or not 1 / _SCALE_LEFT_OUT < new.value / old.value < _SCALE_LEFT_OUT:
        return False
    first, second = sorted((old, new), key=lambda figure: figure.start)
    if old.unit == new.unit or (second.unit or "").endswith("ed"):
        return True
    if PERCENT in (old.unit, new.unit) or not CURRENCIES.isdisjoint((old.unit, new.unit)):
        return False
    return second.unit is None or (first is old and first.unit is None and second.unit not in MEASURES)


def _fault(article: Article, outline: Outline, claim: re.Match[str], old: Figure, new: Figure) -> str | None:
    said = _said(claim)
    change = f"From {as_written(article, old)} to {as_written(article, new)}"
    actual = "rise" if new.value > old.value else "fall"
    near = _words_near(outline, claim, before=9, after=12)
    is_plain = old.unit != PERCENT and old.unit not in CURRENCIES
    if near & patterns.RANGES or (is_plain and near & patterns.NOT_A_QUANTITY):
        return None
    if "level" in said:
        return (
            None if measured(old).meets(measured(new)) else f'{change} is a {actual}, not "{said["level"]}".'
        )
    ratio = measured(new).over(measured(old))
    if "factor" in said or "times" in said:
        if _factor_fits(outline, claim, said, ratio):
            return None
        stated = said.get("factor") or f"{outline.get(claim, 'times', Figure).value:g} times"
        return f'{change} is {new.value / old.value:.2f} times as much, which does not fit "{stated}".'
    rises = said["word"] in patterns.RISES if "word" in said else new.value > old.value
    if new.value != old.value and rises != (new.value > old.value):
        if old.approximate and new.approximate and measured(old).meets(measured(new)):
            return None
        return f"{change} is a {actual}, but the article calls it a {'rise' if rises else 'fall'}."
    return _wrong_amount(article, outline, claim, old, new)


def _wrong_amount(
    article: Article, outline: Outline, claim: re.Match[str], old: Figure, new: Figure
) -> str | None:
    """The direction is right; is the size?"""
    said = _said(claim)
    rises = new.value > old.value
    change = (
        f"From {as_written(article, old)} to {as_written(article, new)} is a {'rise' if rises else 'fall'}"
    )
    if _words_near(outline, claim, before=6, after=1) & patterns.ANOTHER_BASIS or patterns.PER_PERIOD.search(
        outline.text, claim.start(), claim.end()
    ):
        return None
    percent = Range(*(100 * (end - 1) for end in measured(new).over(measured(old))))
    percent = percent if rises else Range(-percent.high, -percent.low)
    actual_percent = f"{change} of {abs(new.value / old.value - 1) * 100:,.1f}%"
    if "fraction" in said:
        share = 100 * patterns.FRACTIONS[said["fraction"]]
        # Without these, a "half" or a "quarter" may be a part of the year.
        if not re.search("by |in half|of (?!a quarter)", claim[0]):
            return None
        fits = loosened(share, share * 0.2, patterns.HEDGES.get(said.get("hedge", "")), share=0.3).meets(
            percent
        )
        return None if fits else f"{actual_percent}, not a {said['fraction']}."
    if "amount" not in said:
        return None
    amount = outline.get(claim, "amount", Figure)
    if amount.unit == PERCENT and "points" not in said:
        # Writers often say "percent" for percentage points.
        if derived(amount).meets(percent) or (old.unit == PERCENT and _difference_fits(amount, old, new, 1)):
            return None
        return f"{actual_percent}, not {as_written(article, amount)}."
    in_points = amount.unit == PERCENTAGE_POINTS or "points" in said or "basis" in said
    same_unit = old.unit == PERCENT if in_points else amount.unit == old.unit == new.unit
    if not same_unit or _difference_fits(amount, old, new, 0.01 if "basis" in said else 1):
        return None
    difference = f"{abs(new.value - old.value):,.2f}".rstrip("0").rstrip(".")
    stated = as_written(article, amount) + (" basis points" if "basis" in said else "")
    return f"{change} of {difference}{' percentage points' if in_points else ''}, not {stated}."


def _factor_fits(outline: Outline, claim: re.Match[str], said: dict[str, str], ratio: Range) -> bool:
    hedge = patterns.HEDGES.get(said.get("hedge", ""))
    if "times" in said:
        times = outline.get(claim, "times", Figure)
        factor, hedge = times.value, times.hedge
        # "Raised three times, from 1% to 2%" counts occasions.
        if "fold" not in claim[0] and "old" not in said:
            return True
    else:
        factor = patterns.FACTORS[said["factor"]]
        if said["factor"] in ("twice", "double", "triple") and "old" not in said and _is_not_a_verb(claim):
            return True
    factor = max(factor, 1 / factor) if factor else 1
    if said.get("factor", "").startswith("halv") or ("fold" in claim[0] and ratio.high < 1):
        ratio = Range(1, 1).over(ratio)
    if hedge == "over":
        return ratio.high >= factor * 0.97
    low, high = loosened(factor, factor * 0.15, hedge, share=0.22)
    # A "threefold increase" may mean three times as much, or three times more.
    return Range(low, high + ("fold" in claim[0] or "times" in said)).meets(ratio) or (
        hedge is None and factor <= ratio.high and ratio.low < factor * 1.3
    )


def _is_not_a_verb(claim: re.Match[str]) -> bool:
    """As in "double digits" and "met twice"."""
    return not claim.string[: claim.start()].endswith(("to ", "will ", "would ", "could ", "may "))


def _difference_fits(amount: Figure, old: Figure, new: Figure, scale: float) -> bool:
    low, high = sorted((measured(old), measured(new)))
    stated = loosened(abs(amount.value), amount.step, amount.hedge, share=0.2)
    return Range(stated.low * scale, stated.high * scale).meets(
        Range(high.low - low.high, high.high - low.low)
    )
