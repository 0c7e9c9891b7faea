"""Count which words are common in human articles, and rewrite detector/library/common_words.txt."""

import re
from collections import Counter
from itertools import islice

from benchmarks.library_data import argument_parser, read_records
from detector.library.words import COMMON_WORDS_FILE, stem

ARTICLES_PER_SOURCE = 300
LEAST_SHARE = 0.004
LOWER_CASE_WORD = re.compile(r"(?<![\w'’])[a-z]{2,}\b")


def main() -> None:
    shared = argument_parser(__doc__).parse_args().shared
    counts: Counter[str] = Counter()
    articles = 0
    for path in sorted((shared / "corpus" / "train").glob("*.jsonl.gz")):
        human = (record for record in read_records(path) if record["label"] == "human")
        for record in islice(human, ARTICLES_PER_SOURCE):
            counts.update({stem(word) for word in set(LOWER_CASE_WORD.findall(record["text"]))})
            articles += 1
    lines = ["# Stems, and how many human articles in 1,000 use them. Made by benchmarks/library_words.py."]
    by_rate: dict[int, list[str]] = {}
    for word, count in counts.items():
        if count >= LEAST_SHARE * articles:
            by_rate.setdefault(round(1000 * count / articles), []).append(word)
    lines += [f"{rate} {' '.join(sorted(by_rate[rate]))}" for rate in sorted(by_rate, reverse=True)]
    COMMON_WORDS_FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
