"""Precision and recall on SummEdits: each summary against a library that holds only its source article."""

import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.library_data import Record, argument_parser, contradictions, library_of, read_records


def measure(records: list[Record]) -> Counter[tuple[bool, bool]]:
    """Counts by (has an error, was contradicted)."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for source in dict.fromkeys(record["source_text"] for record in records):
        with tempfile.TemporaryDirectory() as folder:
            library = library_of([{"text": source}], Path(folder))
            for record in records:
                if record["source_text"] == source:
                    counts[record["has_error"], bool(contradictions(record["text"], library))] += 1
    return counts


def main() -> None:
    shared = argument_parser(__doc__).parse_args().shared
    counts = measure(list(read_records(shared / "facts" / "errors_summedits.jsonl.gz")))
    caught, false_alarms, missed = counts[True, True], counts[False, True], counts[True, False]
    print(f"precision {caught / max(caught + false_alarms, 1):.1%} ({caught}/{caught + false_alarms})")
    print(f"recall {caught / (caught + missed):.1%} ({caught}/{caught + missed})")


if __name__ == "__main__":
    main()
