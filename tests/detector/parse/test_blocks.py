from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detector.parse.blocks import find_blocks

BODY = "The council met on Tuesday."


def blocks(text):
    return [(block.kind, text[block.content_start : block.end]) for block in find_blocks(text)]


@pytest.mark.parametrize(
    "marker", ["- ", "* ", "+ ", "• ", "•", "– ", "▪ ", "✅ ", "1. ", "12) ", "(3) ", "a) ", "iv. ", "- [x] "]
)
def test_list_markers(marker):
    assert blocks(f"{BODY}\n{marker}Buy rope") == [("paragraph", BODY), ("list_item", "Buy rope")]


@pytest.mark.parametrize(
    "line",
    ["-5 degrees is cold.", "2021. That was the year.", "A. Quill spoke.", "3.5 million came.", "#vote won."],
)
def test_lines_that_only_resemble_markers(line):
    assert blocks(line) == [("paragraph", line)]


@pytest.mark.parametrize(
    "heading", ["## The vote", "## The vote ##", "The vote\n---", "The vote\n===", "The vote"]
)
def test_headings(heading):
    assert blocks(f"{BODY}\n\n{heading}\n{BODY}")[1:] == [("heading", "The vote"), ("paragraph", BODY)]


@pytest.mark.parametrize(
    "line", ["It passed.", "“Why not?”", "She added:", "Rope\nTar\nSails", "word " * 20 + "end"]
)
def test_short_lines_that_are_no_headings(line):
    assert {kind for kind, _ in blocks(f"{BODY}\n\n{line}\n\n{BODY}")} == {"paragraph"}


def test_bullets_on_one_line():
    assert blocks("Bring these. • rope • tar") == [
        ("paragraph", "Bring these."),
        ("list_item", "rope"),
        ("list_item", "tar"),
    ]
    assert blocks("Ada Quill • 5 min read.") == [("paragraph", "Ada Quill • 5 min read.")]


def test_tables_code_and_quotes():
    text = "a | b\n--|--\n1 | 2\n\n```\n- x\n\n# y\n```\n\n***\n\n> Said once."
    assert [kind for kind, _ in blocks(text)] == ["table", "code", "paragraph"]
    assert blocks(text)[-1] == ("paragraph", "Said once.")


def test_an_unclosed_fence_does_not_hide_the_article():
    assert blocks(f"```\n{BODY}")[-1] == ("paragraph", BODY)


@given(st.lists(st.sampled_from([*"a .\n#-|>•=", "```", "1. ", " • ", "---"]), max_size=40).map("".join))
def test_blocks_are_ordered_and_never_empty(text):
    found = find_blocks(text)
    assert all(0 <= block.start <= block.content_start < block.end <= len(text) for block in found)
    assert all(a.end <= b.start for a, b in pairwise(found))
