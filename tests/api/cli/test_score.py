import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from api.cli.main import main
from api.cli.terminal_report import print_report
from detector.report import Finding, Source
from tests.support import EXAMPLES

FESTIVAL = EXAMPLES / "harbour-festival.txt"
TEXT = FESTIVAL.read_text("utf-8")


def score(*arguments, **options):
    return CliRunner().invoke(main, ["score", *map(str, arguments)], catch_exceptions=False, **options)


def test_json_is_the_librarys_report_one_a_line(detector):
    result = score("--json", FESTIVAL, "-", input=TEXT.encode("utf-16"))
    assert result.exit_code == 0
    assert [json.loads(line) for line in result.stdout.splitlines()] == [detector.score(TEXT).to_dict()] * 2


def test_options_reach_the_detector(detector):
    options = {"title": "A headline", "published": "2024-06-16", "fpr": 0.01, "format": "text"}
    result = score("--json", FESTIVAL, *(f"--{name}={value}" for name, value in options.items()))
    assert json.loads(result.stdout) == detector.score(TEXT, **options).to_dict()


def test_the_terminal_report():
    output = " ".join(score(FESTIVAL).stdout.split())
    for expected in (
        "Likely written by AI",
        "1 in 500",
        "Sourcing",
        "»a testament to«",
        "Friday",
    ):
        assert expected in output


def test_an_unreadable_file_does_not_stop_the_others(tmp_path):
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.4")
    result = score("--json", "--fail-on=flag", tmp_path / "gone", tmp_path / "scan.pdf", tmp_path, FESTIVAL)
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1)
    for cause in ("gone: No such file", "scan.pdf: This is a PDF", "folder"):
        assert cause in result.stderr


@pytest.mark.parametrize(
    ("text", "gate", "code"),
    [(TEXT, "flag", 3), (TEXT, "review", 3), ("Short.", "review", 3), ("Short.", "flag", 0)],
)
def test_fail_on(text, gate, code):
    assert score("-", "--fail-on", gate, input=text).exit_code == code


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["-", "-"],
        *([FESTIVAL, flag] for flag in ("--fpr=2", "--fpr=nan", "--published=May", "--encoding=x")),
    ],
)
def test_wrong_calls(arguments):
    result = score(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_users_text_cannot_drive_the_terminal(detector, capsys):
    hostile = "[/bold][link=x]:smile:\x1b]0;owned\x07\x9b2J\u202e"
    text = hostile + TEXT
    finding = Finding(
        "anchors", "library_conflict", "contradiction", hostile, 0, 40, (Source(hostile, hostile),)
    )
    print_report(hostile, replace(detector.score(text), findings=[finding]), text, full=True)
    output = capsys.readouterr().out
    assert output.count("[/bold][link=x]:smile:") >= 5
    assert not set(output) & set("\x1b\x07\x9b\u202e")
