"""The WordPress side: its REST API, with an Application Password."""

from collections.abc import Iterator, Sequence
from typing import Any

from api.wordpress.posts import FIELDS, Post
from api.wordpress.remote import RefusedError, Remote

PAGE_SIZE = 100
_POSTS_A_REQUEST = 20

_SIGN_IN_HELP = (
    "WordPress did not accept the user and Application Password. The login password will not do. "
    "The site needs HTTPS (or WP_ENVIRONMENT_TYPE=local), and its web server must pass on the "
    "Authorization header."
)


class Site:
    def __init__(self, url: str, user: str, password: str, *, post_type: str = "posts") -> None:
        self.url = url
        self.post_type = post_type
        self._remote = Remote("WordPress", url, auth=(user, password))
        self._authors: dict[int, str | None] = {}

    def close(self) -> None:
        self._remote.close()

    def check_account(self, *, publishing: bool) -> None:
        """A lesser account gets no error from WordPress: it just sees none of the others' posts."""
        try:
            account = self._call("GET", "users/me", _fields="capabilities")
        except RefusedError as error:
            if error.status == 401:
                raise RefusedError(_SIGN_IN_HELP, error.status) from error
            raise
        for capability in ["edit_others_posts", *(["publish_posts"] if publishing else [])]:
            if not account.get("capabilities", {}).get(capability):
                raise RefusedError(f"The WordPress user lacks {capability}. Make it an Editor.", 403)

    def pending(self) -> dict[int, str]:
        """Each pending post's time of last change, by id.

        Listing them all costs little, and time zones and back-dating can fool `modified_after`.
        """
        stamps: dict[int, str] = {}
        while True:
            page = self._list(_fields="id,modified", offset=len(stamps), per_page=PAGE_SIZE)
            known = len(stamps)
            stamps |= {post["id"]: post["modified"] for post in page}
            if len(page) < PAGE_SIZE or len(stamps) == known:
                return stamps

    def pending_posts(self, ids: Sequence[int]) -> Iterator[Post]:
        for start in range(0, len(ids), _POSTS_A_REQUEST):
            wanted = ",".join(map(str, ids[start : start + _POSTS_A_REQUEST]))
            yield from map(
                Post.from_rest, self._list(_fields=FIELDS, include=wanted, per_page=_POSTS_A_REQUEST)
            )

    def post(self, post_id: int) -> Post | None:
        try:
            return Post.from_rest(self._call("GET", f"{self.post_type}/{post_id}", _fields=FIELDS))
        except RefusedError as error:
            if error.status == 404:
                return None
            raise

    def set_status(self, post_id: int, status: str) -> Post:
        route = f"{self.post_type}/{post_id}"
        return Post.from_rest(self._call("POST", route, json={"status": status}, _fields=FIELDS))

    def author_name(self, author_id: int | None) -> str | None:
        if not author_id:
            return None
        if author_id not in self._authors:
            try:
                # `who=authors` is how an Editor may see people who have published nothing yet.
                users = self._call(
                    "GET", "users", context="view", who="authors", include=author_id, _fields="name"
                )
            except RefusedError:
                users = []
            self._authors[author_id] = users[0]["name"] if users else None
        return self._authors[author_id] or f"WordPress user {author_id}"

    def _list(self, **params: Any) -> list[dict[str, Any]]:
        posts: list[dict[str, Any]] = self._call(
            "GET", self.post_type, status="pending", orderby="id", order="asc", **params
        )
        return posts

    def _call(self, method: str, route: str, *, json: Any = None, **params: Any) -> Any:
        # Unlike /wp-json, `rest_route` works whatever the permalink setting.
        params = {"rest_route": f"/wp/v2/{route}", "context": "edit", **params}
        return self._remote.call(method, "/", params=params, json=json)
