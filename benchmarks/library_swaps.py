"""Swap one year, figure or speaker in an article, and see whether its siblings expose it.

Swaps are found by plain patterns that share nothing with the parser or the checker.
"""

import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.library_data import Record, argument_parser, contradictions, library_of, read_records

KINDS = ("year", "figure", "speaker")
# How much a sibling says of what was swapped. Each level includes the later ones.
LEVELS = ("every swap", "a sibling has the value", "a sibling has the fact")

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? $"
NUMBER = re.compile(r"(?<![\w.,:/#@-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w:/]|[.,-]\d| [ap]\.?m\b)")
YEAR = re.compile(r"(?:19|20)\d\d")
NAME = r"(?!(?:He|She|They|The|It)\b)(?:(?:Mr|Ms|Mrs|Sen|Rep|Gov|Dr)\. )?[A-Z]\w+(?: [A-Z]\w+){0,2}"
VERB = r"(?:said|says|told|wrote|added|tweeted)"
SPEECH = re.compile(rf"[\"“]([^\"“”\n]{{20,}}[,?!])[\"”] (?:({NAME}) {VERB}|{VERB} ({NAME})(?=,|\.\s*\n))")
SHARED_QUOTE_WORDS = 6


@dataclass(frozen=True)
class Swap:
    kind: str
    start: int
    end: int
    replacement: str
    level: int

    def apply(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]


def number_swaps(text: str, siblings: list[str], rng: random.Random) -> Iterator[Swap]:
    """The fact counts as shared when two words of five letters or more stand near the value in both."""
    stated = [(m[0], _words_near(m)) for sibling in siblings for m in NUMBER.finditer(sibling)]
    for match in NUMBER.finditer(text):
        if re.search(MONTH, text[max(match.start() - 12, 0) : match.start()]) and len(match[0]) <= 2:
            continue
        near = _words_near(match)
        level = max((1 + (len(near & words) >= 2) for value, words in stated if value == match[0]), default=0)
        if YEAR.fullmatch(match[0]):
            year = int(match[0]) + rng.choice((-1, 1)) * rng.randint(1, 8)
            yield Swap("year", *match.span(), str(year), level)
        else:
            yield Swap("figure", *match.span(), _other_number(match[0], rng), level)


def speaker_swaps(text: str, siblings: list[str], rng: random.Random) -> Iterator[Swap]:
    """The value is six words of the quote in a row; the fact is those with the speaker's surname near."""
    speakers = sorted({m[2] or m[3] for source in (text, *siblings) for m in SPEECH.finditer(source)})
    flattened = [" ".join(_words(sibling)) for sibling in siblings]
    for match in SPEECH.finditer(text):
        group = 2 if match[2] else 3
        surname = match[group].split()[-1]
        others = [name for name in speakers if surname not in name and name.split()[-1] not in match[group]]
        if not others:
            continue
        words = _words(match[1])
        level = 0
        for first in range(len(words) - SHARED_QUOTE_WORDS + 1):
            for sibling in flattened:
                at = sibling.find(" ".join(words[first : first + SHARED_QUOTE_WORDS]))
                if at >= 0:
                    level = max(level, 1 + (surname.lower() in sibling[max(at - 300, 0) : at + 300]))
        yield Swap("speaker", *match.span(group), rng.choice(others), level)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _words_near(match: re.Match[str]) -> set[str]:
    around = match.string[max(match.start() - 80, 0) : match.end() + 80]
    return {word for word in _words(around) if len(word) >= 5 and word.isalpha()}


def _other_number(number: str, rng: random.Random) -> str:
    value = float(number.replace(",", ""))
    decimals = len(number.partition(".")[2])
    other = round(value * rng.choice((0.3, 0.5, 1.5, 2, 3)), decimals)
    if other in (0, value):
        other = value + 3
    return f"{other:{',' if ',' in number or other > 1900 else ''}.{decimals}f}"


def measure(clusters: list[Record], *, least_level: int = 0, show: bool = False) -> Counter[str]:
    """Counts under "<kind> <level>" and "<kind> <level> caught", and of untouched articles."""
    counts: Counter[str] = Counter()
    for cluster in clusters:
        for article in cluster["articles"]:
            siblings = [other for other in cluster["articles"] if other is not article]
            with tempfile.TemporaryDirectory() as folder:
                _measure_article(article, siblings, Path(folder), least_level, show, counts)
    return counts


def _measure_article(
    article: Record, siblings: list[Record], folder: Path, least_level: int, show: bool, counts: Counter[str]
) -> None:
    library = library_of(siblings, folder)
    text, texts = article["text"], [sibling["text"] for sibling in siblings]
    untouched = contradictions(text, library, article["date"])
    counts["untouched"] += 1
    counts["untouched contradicted"] += bool(untouched)
    for finding in untouched if show else ():
        print(f"UNTOUCHED {finding.message}\n  {finding.excerpt}\n  {finding.sources[0].excerpt}")
    already = {finding.message for finding in untouched}
    rng = random.Random(text)
    for swap in (*number_swaps(text, texts, rng), *speaker_swaps(text, texts, rng)):
        if swap.level < least_level:
            continue
        changed = swap.apply(text)
        caught = any(
            (finding.start or 0) <= swap.start < (finding.end or 0) and finding.message not in already
            for finding in contradictions(changed, library, article["date"])
        )
        for level in range(swap.level + 1):
            for kind in (swap.kind, "all"):
                counts[f"{kind} {level}"] += 1
                counts[f"{kind} {level} caught"] += caught
        if show and swap.level and not caught:
            around = changed[max(swap.start - 90, 0) : swap.end + 60]
            print(f"MISSED {swap.kind} {text[swap.start : swap.end]} -> {swap.replacement}: {around!r}")


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part}/{whole})" if whole else "-"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--half", choices=("development", "held-out", "both"), default="both")
    parser.add_argument("--show", action="store_true", help="print each miss and false contradiction")
    arguments = parser.parse_args()
    clusters = list(read_records(arguments.shared / "facts" / "clusters_basil.jsonl.gz"))
    halves = {"development": clusters[0::2], "held-out": clusters[1::2]}
    results = {
        name: measure(half, show=arguments.show)
        for name, half in halves.items()
        if arguments.half in (name, "both")
    }
    if arguments.half == "both":
        results["both"] = results["development"] + results["held-out"]
    for name, counts in results.items():
        print(
            f"\n{name}: contradicted",
            _share(counts["untouched contradicted"], counts["untouched"]),
            "untouched",
        )
        for level, label in enumerate(LEVELS):
            shares = (
                f"{kind} {_share(counts[f'{kind} {level} caught'], counts[f'{kind} {level}'])}"
                for kind in ("all", *KINDS)
            )
            print(f"  {label:24}", "  ".join(shares))


if __name__ == "__main__":
    main()
