"""Paths and helpers that tests of several packages use."""

import gzip
import json
import re
import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
EXAMPLES = ROOT / "examples"
COPYDESK = str(Path(sys.executable).with_name("copydesk"))
OTHER_NAMES = {
    "Amber": "Ilse",
    "Rose": "Varga",
    "Kanye": "Dorian",
    "West": "Okafor",
    "Taylor": "Maren",
    "Swift": "Lind",
}


def run_copydesk(*arguments, **options) -> subprocess.CompletedProcess:
    options = {"capture_output": True, "text": True, "timeout": 300} | options
    return subprocess.run([COPYDESK, *map(str, arguments)], **options)


def read_jsonl(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def renamed(text: str, names: dict[str, str]) -> str:
    return re.sub("|".join(names), lambda name: names[name[0]], text) if names else text
