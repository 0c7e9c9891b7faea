"""Hostile articles and files, each made from a seeded random generator."""

import io
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

import docx

from detector.limits import MAX_ARTICLE_CHARS

_EXAMPLES = Path(__file__).parent.parent / "examples"
_PIECES = (
    *"\"'“”‘’«»„`*_#>|[]()<>&\\.,;:!?-–—…•%$£€/@=",
    *(
        "''",
        "``",
        "**",
        "```",
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        "\t",
        " ",
        "\xa0",
        "\u2028",
        "\x0c",
        "\x85",
        "\x00",
    ),
    *("\u200b", "\u200d", "\xad", "\ufeff", "\u202e", "\u0301", "\ufe0f", "\x1b[2J", "\x92", "â€™", "&amp;"),
    *("а", "ο", "Ｗ", "𝐀", "ﬁ", "İ", "ß", "ǅ", "²", "½", "٣", "Ⅷ", "①", "👩‍👩‍👧", "漢字", "שלום", "Москва"),
    *("\n- ", "\n1. ", "\n## ", "\n> ", "\n---\n", "\n| a | b |\n", " • ", "[a](http://example.org/a)"),
    *(
        "0",
        "00",
        "9" * 30,
        "9" * 400,
        "1e999",
        "1,000,",
        "0.0",
        "0%",
        "100 percent",
        "$0",
        "-5",
        "1/0",
        "12:60",
    ),
    *(
        " February 30, 2021",
        " Monday, ",
        " 0th ",
        " 99999th Grammy Awards",
        " in 0000",
        " 31/02/9999",
        " May ",
    ),
    *(" rose from 0 to 0", " fell 200% to ", " doubled ", " aged 0 ", ", 999, ", " born in ", " years ago"),
    *(
        " said ",
        " she said. ",
        " according to ",
        " told ",
        "Dr. ",
        " A. B. ",
        " Mr ",
        " million ",
        " twenty-",
    ),
    *(" and ", " of the ", "Ada Quill ", "sources say ", "In conclusion, ", "[Your Name]", "it isn't a "),
)
_TAGS = (
    *(
        "<p>",
        "</p>",
        "<div>",
        "</div>",
        "<ul><li>",
        "</li>",
        "</ul>",
        "<ol start=²>",
        "<h2>",
        "</h2>",
        "<br>",
    ),
    *(
        "<table><tr><td>",
        "<td>",
        "</tr>",
        "</table>",
        "<a href='http://example.org/'>",
        "</a>",
        "<pre>",
        "<b>",
    ),
    *(
        "<blockquote>",
        "<!--",
        "-->",
        "<script>",
        "</script>",
        "<![CDATA[",
        "&#0;",
        "&#xD800;",
        "<o:p>",
        "<nav>",
    ),
    *(
        "</body>",
        "<html>",
        "<?xml version='1.0' encoding='x'?>",
        "<meta charset=rot13>",
        "<p hidden>",
        "&#1;",
    ),
)
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "mac-roman",
    "cp1251",
    "shift_jis",
)


@cache
def _articles() -> list[str]:
    return [path.read_text("utf-8") for path in sorted(_EXAMPLES.glob("*-*.*"))]


def _scatter(random: Random, text: str, pieces: tuple[str, ...]) -> str:
    for _ in range(random.choice((1, 5, 30, 200))):
        at = random.randint(0, len(text))
        text = text[:at] + random.choice(pieces) + text[at + random.choice((0, 0, 1, 8, 60)) :]
    return text


def _corrupt(random: Random, data: bytes) -> bytes:
    damaged = bytearray(data)
    for _ in range(random.choice((0, 0, 1, 10))):
        at = random.randint(0, len(damaged))
        damaged[at : at + random.randint(0, 4)] = random.randbytes(random.randint(0, 4))
    return bytes(damaged[: random.randint(0, len(damaged))] if random.random() < 0.1 else damaged)


def damaged_article(random: Random) -> str:
    text = _scatter(random, random.choice(_articles()), _PIECES)
    return random.choice((str, str, str, str.upper, str.lower))(text)


def shuffled_article(random: Random) -> str:
    words = " ".join(_articles()).split(" ") + list(_PIECES)
    return " ".join(random.choices(words, k=random.choice((3, 90, 400))))


def soup(random: Random) -> str:
    return "".join(random.choices(_PIECES, k=random.choice((0, 1, 2, 5, 40, 600))))


def endless(random: Random) -> str:
    """One short pattern repeated, inside an article, which finds whatever takes quadratic time."""
    unit = "".join(random.choices(_PIECES + _TAGS[:16], k=random.randint(1, 3)))
    article = random.choice(_articles())
    size = random.choice((20_000,) * 4 + (100_000,) * 3 + (MAX_ARTICLE_CHARS - len(article),))
    at = random.choice((0, len(article), random.randint(0, len(article))))
    return article[:at] + (unit * (size // len(unit))) + article[at:]


def page(random: Random) -> str:
    body = "".join(f"<p>{line}</p>" for line in damaged_article(random).split("\n"))
    frame = random.choice(("{}", "<!doctype html><html><title>A B C</title><body><article>{}</article>"))
    return _scatter(random, frame.format(body), _TAGS)


def saved_text(random: Random) -> bytes:
    text = random.choice((damaged_article, page, soup))(random)
    return _corrupt(random, text.encode(random.choice(_ENCODINGS), "replace"))


@cache
def _word_file() -> bytes:
    document = docx.Document()
    for line in _articles()[0].split("\n"):
        document.add_paragraph(
            line, Random(line).choice((None, None, "Heading 1", "List Number", "List Bullet"))
        )
    document.add_table(2, 2).cell(0, 0).text = "Cell"
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def word_file(random: Random) -> bytes:
    """Damaged either as an archive or in one of its members."""
    if random.random() < 0.5:
        return _corrupt(random, _word_file())
    with zipfile.ZipFile(io.BytesIO(_word_file())) as old, zipfile.ZipFile(saved := io.BytesIO(), "w") as new:
        victim = random.choice(("word/document.xml", random.choice(old.namelist())))
        for name in old.namelist():
            new.writestr(name, _corrupt(random, old.read(name)) if name == victim else old.read(name))
    return saved.getvalue()


def noise(random: Random) -> bytes:
    return random.randbytes(random.choice((1, 3, 50, 5000)))


Maker = Callable[[Random], str | bytes]
MAKERS: dict[Maker, int] = {
    damaged_article: 30,
    shuffled_article: 15,
    soup: 20,
    page: 12,
    saved_text: 12,
    word_file: 3,
    noise: 3,
    endless: 2,
}
"""With how often each is drawn."""
