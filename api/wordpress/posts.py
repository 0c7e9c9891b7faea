"""A WordPress post as an article."""

import hashlib
import html
import json
import re
from dataclasses import dataclass
from typing import Any

FIELDS = "id,status,date,modified,link,author,title.raw,content.raw,excerpt.raw"

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_BLOCK_START = re.compile(
    r"</?(?:p|h[1-6]|ul|ol|li|blockquote|div|table|t[rdh]|figure|pre|hr)\b", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Post:
    id: int
    status: str
    date: str
    modified: str
    link: str
    author_id: int | None
    title: str
    html: str

    @classmethod
    def from_rest(cls, fields: dict[str, Any]) -> "Post":
        """Takes the raw fields: plugins make the rendered ones differ from one request to the next."""
        title, content, excerpt = (
            fields.get(name, {}).get("raw", "") for name in ("title", "content", "excerpt")
        )
        return cls(
            id=fields["id"],
            status=fields["status"],
            date=(fields.get("date") or "")[:10],
            modified=fields["modified"],
            link=fields["link"],
            author_id=fields.get("author"),
            title=html.unescape(title).strip(),
            # The excerpt is published too, so it is reviewed too.
            html="\n".join(filter(None, map(with_paragraphs, (content, excerpt)))),
        )

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps([self.title, self.html]).encode()).hexdigest()


def with_paragraphs(content: str) -> str:
    """The classic editor saves paragraphs as blank lines, which HTML would run together."""
    if "<!-- wp:" in content:
        return content
    chunks = filter(None, map(str.strip, _BLANK_LINE.split(content)))
    return "\n".join(
        chunk if _BLOCK_START.match(chunk) else "<p>" + "<br>\n".join(chunk.splitlines()) + "</p>"
        for chunk in chunks
    )
