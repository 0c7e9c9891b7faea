"""Origin, licence and credit of each training source, from the corpus's own list."""

import re
from dataclasses import dataclass
from pathlib import Path

_LICENCE = re.compile(r"none stated|MIT|Apache-2\.0|CC BY(?:-SA)? \d\.\d|CC0|the project's own")


@dataclass
class Credit:
    repositories: list[str]
    licence: str
    people: str


def read_credits(path: Path) -> dict[str, Credit]:
    credits = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if cells[0] == "train":
            licence = _LICENCE.search(cells[6])
            credits[cells[1]] = Credit(
                re.findall(r"([\w.-]+/[\w.-]+)@", cells[5]),
                licence[0] if licence else "its own terms",
                re.sub(r" \((?:see )?`outlet`\)", "", cells[7]),
            )
    return credits
