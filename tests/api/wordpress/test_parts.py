import pytest

from api.wordpress.posts import with_paragraphs
from api.wordpress.remote import check_url
from api.wordpress.state import State, StateError, Tracked
from detector import InputError

BLOCKS = "<!-- wp:paragraph -->\n<p>One</p>\n<!-- /wp:paragraph -->\n\n<!-- wp:more -->"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("One\r\n\r\nTwo", "<p>One</p>\n<p>Two</p>"),
        ("- one\n- two", "<p>- one<br>\n- two</p>"),
        ("<h2>Head</h2>\n\n<em>Body</em>", "<h2>Head</h2>\n<p><em>Body</em></p>"),
        ("<picture>x</picture>", "<p><picture>x</picture></p>"),
        (BLOCKS, BLOCKS),
        (" \n\n ", ""),
    ],
)
def test_classic_paragraphs_become_html(content, expected):
    assert with_paragraphs(content) == expected


@pytest.mark.parametrize(
    ("url", "allow_http", "expected"),
    [
        ("https://News.example/blog/", False, "https://news.example/blog"),
        ("http://localhost:8080", False, "http://localhost:8080"),
        ("http://news.example", True, "http://news.example"),
    ],
)
def test_good_addresses(url, allow_http, expected):
    assert check_url(url, allow_http=allow_http) == expected


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://news.example", "--allow-http"),
        ("news.example", "https://"),
        ("https://me:secret@news.example", "without a password"),
        ("https://news.example:port", "not a URL"),
    ],
)
def test_bad_addresses(url, cause):
    with pytest.raises(InputError, match=cause):
        check_url(url, allow_http=False)


def test_the_first_state_format_still_opens(tmp_path):
    path = tmp_path / "state.json"
    path.write_text('{"version": 1, "connection": "a", "cursor": 7, "posts": {"4": {"written": "draft"}}}')
    state = State.load(path, "a")
    assert (state.cursor, state.posts) == (7, {4: Tracked(written="draft")})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 2}', "newer release"),
        ('{"version": 1, "connection": "b", "posts": {"4": {}}}', "another connection"),
        ('{"version": 1, "conn', "damaged"),
        ("[]", "damaged"),
    ],
)
def test_an_unusable_state_file_is_named(tmp_path, content, cause):
    path = tmp_path / "state.json"
    path.write_text(content)
    with pytest.raises(StateError, match=cause):
        State.load(path, "a")
