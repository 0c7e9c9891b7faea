"""The data that the library's benchmarks share."""

import argparse
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    default = Path(__file__).resolve().parents[2] / "shared"
    parser.add_argument("--shared", type=Path, default=default, help="the corpus and reference data")
    return parser


def read_records(path: Path) -> Iterator[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def training_records(shared: Path) -> Iterator[Record]:
    for path in sorted((shared / "corpus" / "train").glob("*.jsonl.gz")):
        yield from read_records(path)
