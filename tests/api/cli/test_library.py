import gzip
import json
import sqlite3
import subprocess
import time
from contextlib import closing

import docx
import pytest
from click.testing import CliRunner

from api.cli.main import main
from detector.library import Library
from tests.detector.library.stories import ARREST, DEAL, FERRY, STATUE
from tests.support import COPYDESK


@pytest.fixture
def database(tmp_path):
    return tmp_path / "trusted.db"


@pytest.fixture
def run(database):
    def invoke(*arguments, **options):
        return CliRunner().invoke(main, [*map(str, arguments), "--library", str(database)], **options)

    return invoke


def listed(run):
    return [json.loads(line) for line in run("library", "list", "--json").stdout.splitlines()]


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_a_folder_of_every_format_is_added_once(run, tmp_path):
    folder = tmp_path / "archive"
    folder.mkdir()
    (folder / "a.txt").write_bytes(f"Café ferry aground\r\n\r\n{FERRY[0]}".encode("utf-16"))
    (folder / "b.html").write_text(
        '<html><head><meta property="og:site_name" content="Harbour Post">'
        '<meta property="article:published_time" content="2020-04-09T10:00:00">'
        '<link rel="canonical" href="https://post.example/deal"></head>'
        f"<body><article><h1>Halvex deal</h1><p>{DEAL[0]}</p></article></body></html>"
    )
    document = docx.Document()
    document.add_heading("Banker held")
    document.add_paragraph(ARREST[0])
    document.save(folder / "c.docx")
    record = {"title": "Statue smashed", "text": STATUE[0], "outlet": "Arts Weekly", "date": "2007-06-01"}
    (folder / "d.jsonl.gz").write_bytes(gzip.compress(jsonl(record).encode()))

    assert run("library", "add", folder, "--source", "Wire").stdout.startswith("4 added, 0 already there")
    assert run("library", "add", folder).stdout.startswith("0 added, 4 already there")
    assert [(each["title"], each["source"], each["published"]) for each in listed(run)] == [
        ("Café ferry aground", "Wire", None),
        ("Halvex deal", "Harbour Post", "2020-04-09"),
        ("Banker held", "Wire", None),
        ("Statue smashed", "Arts Weekly", "2007-06-01"),
    ]


def test_bad_records_are_named_and_the_rest_kept(run, tmp_path):
    export = tmp_path / "export.jsonl"
    export.write_text(jsonl({"text": FERRY[0]}) + "{broken\n" + jsonl({"text": "?!"}, {"text": DEAL[0]}))
    result = run("library", "add", export, tmp_path / "gone.txt")
    assert result.exit_code == 1
    assert all(place in result.stderr for place in ("export.jsonl: line 2", "line 3", "gone.txt"))
    assert "2 added" in result.stdout
    assert "3 skipped" in result.stdout


def test_a_title_cannot_drive_the_terminal(run):
    run("library", "add", "-", input=jsonl({"text": FERRY[0], "source": "\x1b[2J[red]Post"}))
    assert "\x1b" not in run("library", "list", color=True).stdout
    assert "[red]Post" in run("library", "list").stdout


@pytest.mark.parametrize("name", ["1", "ferry-1", "https://post.example/ferry", "Ferry aground"])
def test_remove(run, name):
    ferry = {"id": "ferry-1", "title": "Ferry aground", "url": "https://post.example/ferry", "text": FERRY[0]}
    run("library", "add", "-", input=jsonl(ferry, {"id": "deal-1", "title": "Deal", "text": DEAL[0]}))
    refused = run("library", "remove", name, "99")
    assert (refused.exit_code, len(listed(run))) == (1, 2)
    assert "'99'" in refused.stderr
    assert run("library", "remove", name).exit_code == 0
    assert [each["title"] for each in listed(run)] == ["Deal"]


def test_only_add_makes_a_library(run, database):
    for command in (["list"], ["remove", "1"]):
        result = run("library", *command)
        assert result.exit_code == 1
        assert "does not exist" in result.stderr
    assert not database.exists()


def test_scoring_cites_the_library(run, tmp_path):
    (tmp_path / "ferry.txt").write_text(FERRY[0])
    run("library", "add", tmp_path / "ferry.txt", "--source", "Harbour Post", "--published", "2020-01-06")
    claim = "The ferry Marigold ran aground off Skellen on Monday, killing 90 people."
    report = json.loads(run("score", "-", "--json", input=claim).stdout)
    (conflict,) = [each for each in report["findings"] if each["severity"] == "contradiction"]
    assert (report["library"], report["action"], conflict["excerpt"]) == ("checked", "review", claim)
    assert (conflict["sources"][0]["source"], conflict["sources"][0]["published"]) == (
        "Harbour Post",
        "2020-01-06",
    )
    assert run("library", "remove", tmp_path / "ferry.txt").stdout.startswith("1 removed")


def test_a_killed_import_leaves_a_sound_file_and_can_be_run_again(run, database, tmp_path):
    export = tmp_path / "export.jsonl"
    export.write_text(jsonl(*({"text": f"Bulletin {n}. " + FERRY[0] * 25} for n in range(900))))
    Library.create(database)
    journal = database.with_name(database.name + "-journal")
    with subprocess.Popen([COPYDESK, "library", "add", export, "--library", database]) as process:
        while process.poll() is None and not (database.stat().st_size > 1_000_000 and journal.exists()):
            time.sleep(0.001)
        process.kill()
    kept = Library.open(database).count()
    assert kept == len(listed(run)) < 900
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        db.execute("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
    assert run("library", "add", export).stdout.startswith(f"{900 - kept} added, {kept} already there")
