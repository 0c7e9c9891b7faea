"""One pass: read new decisions, submit new and edited posts, and write the decisions back."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from api.wordpress.posts import Post
from api.wordpress.queue import Item, Queue
from api.wordpress.remote import RefusedError
from api.wordpress.site import Site
from api.wordpress.state import State, Tracked

Status = Literal["draft", "pending", "publish"]

# WordPress stamps changes to the second, so a second edit can hide behind the stamp of the first.
SETTLE_SECONDS = 2.0

_DECIDED = ("approved", "rejected")
_UNUSABLE_ARTICLE = (413, 422)
_WRITES = {
    "draft": ("rejected; returned to draft", "rejected; would return to draft"),
    "pending": ("approved after all; back to pending", "approved after all; would go back to pending"),
    "publish": ("approved; published", "approved; would publish"),
}


class Connector:
    """Every step can be repeated without harm, so a pass may be cut short anywhere.

    `tell` gets a post's id and what became of it. A dry run changes nothing: no post, item or state.
    """

    def __init__(
        self,
        site: Site,
        queue: Queue,
        state_path: Path,
        tell: Callable[[int, str], None],
        *,
        publish: bool = False,
        dry_run: bool = False,
    ) -> None:
        self._site = site
        self._queue = queue
        self._state_path = state_path
        self._tell = tell
        self._publish = publish
        self._dry_run = dry_run
        self._state = State.load(state_path, f"{site.post_type} of {site.url} to {queue.url}")
        self._prefix = f"wordpress:{site.url.partition('://')[2]}:"
        self._failures = 0

    def run_pass(self) -> int:
        """Returns the number of posts that failed, and that the next pass will try again."""
        self._failures = 0
        self._site.check_account(publishing=self._publish)
        try:
            self._read_decisions()
            self._submit_changed_posts()
            for post_id, tracked in self._state.posts.items():
                if tracked.decision_due:
                    with self._failing_alone(post_id):
                        self._write_back(post_id, tracked)
                        tracked.decision_due = False
        finally:
            self._save()
        return self._failures

    def _read_decisions(self) -> None:
        by_external_id = {
            self._external_id(post_id): tracked for post_id, tracked in self._state.posts.items()
        }
        while True:
            external_ids, cursor = self._queue.decisions(self._state.cursor)
            for external_id in by_external_id.keys() & external_ids:
                by_external_id[external_id].decision_due = True
            self._state.cursor = cursor
            if not external_ids:
                return

    def _submit_changed_posts(self) -> None:
        stamps, posts = self._site.pending(), self._state.posts
        for post_id in posts.keys() - stamps.keys():
            if not posts[post_id].written:
                del posts[post_id]
        unread = [
            post_id
            for post_id, stamp in stamps.items()
            if post_id not in posts or posts[post_id].modified != stamp or not posts[post_id].settled
        ]
        # Taken before the posts are read: what counts is that the reading starts late enough.
        reading_at = time.time()
        for post in self._site.pending_posts(unread):
            with self._failing_alone(post.id):
                self._track(post, posts.setdefault(post.id, Tracked()), reading_at)

    def _track(self, post: Post, tracked: Tracked, reading_at: float) -> None:
        if post.digest != tracked.digest:
            tracked.decision_due = self._submit(post)
            tracked.digest, tracked.written = post.digest, None
        elif post.modified != tracked.modified:
            # It may have been sent in again as it was, and then a rejection still stands.
            tracked.decision_due = True
        if post.modified != tracked.modified:
            tracked.modified, tracked.seen_at = post.modified, time.time()
        tracked.settled = reading_at - tracked.seen_at >= SETTLE_SECONDS

    def _submit(self, post: Post) -> bool:
        """Returns whether this very text has a decision already."""
        if self._dry_run:
            item = self._queue.find(self._external_id(post.id))
            if item and _is_text_of(item, post):
                return item["status"] in _DECIDED
            self._tell(post.id, "would submit")
            return False
        try:
            item = self._queue.submit(self._item_fields(post))
        except RefusedError as error:
            if error.status not in _UNUSABLE_ARTICLE:
                raise
            self._tell(post.id, f"not checked until it is edited. {error}")
            return False
        self._tell(
            post.id, f"submitted as revision {item['revision']} of item {item['id']}; {item['status']}"
        )
        return item["status"] in _DECIDED

    def _write_back(self, post_id: int, tracked: Tracked) -> None:
        item = self._queue.find(self._external_id(post_id))
        if item is None or item["status"] not in _DECIDED:
            return
        post = self._site.post(post_id)
        if post is None:
            return
        in_our_hands = post.status == "pending" or (post.status == "draft" and tracked.written == "draft")
        if not in_our_hands or not _is_text_of(item, post):
            self._tell(post_id, f"{item['status']}, but changed since it was reviewed; left alone")
            return
        status = self._status_after(item["status"], tracked)
        if status != post.status:
            self._set_status(post, status, tracked)
        elif status == "pending":
            self._tell(post_id, "approved; stays pending for the editors")

    def _status_after(self, decision: str, tracked: Tracked) -> Status:
        if decision == "rejected":
            return "draft"
        # An editor who takes a post down again has the last word.
        return "publish" if self._publish and tracked.written != "publish" else "pending"

    def _set_status(self, post: Post, status: Status, tracked: Tracked) -> None:
        done, foreseen = _WRITES[status]
        if self._dry_run:
            self._tell(post.id, foreseen)
            return
        saved = self._site.set_status(post.id, status)
        if saved.digest != post.digest:
            # WordPress has no conditional write, so an edit in the last instant shows only afterwards.
            self._site.set_status(post.id, post.status)
            self._tell(post.id, "edited while the decision was being written; put back as it was")
            return
        tracked.modified, tracked.written = "", None if status == "pending" else status
        self._save()
        self._tell(post.id, done)

    def _item_fields(self, post: Post) -> dict[str, Any]:
        return {
            "external_id": self._external_id(post.id),
            "text": post.html,
            "format": "html",
            "title": post.title or None,
            "published": post.date or None,
            "url": post.link,
            "author": self._site.author_name(post.author_id),
            "metadata": {
                "wordpress_id": post.id,
                "edit_url": f"{self._site.url}/wp-admin/post.php?post={post.id}&action=edit",
            },
        }

    def _external_id(self, post_id: int) -> str:
        return f"{self._prefix}{post_id}"

    def _save(self) -> None:
        if not self._dry_run:
            self._state.save(self._state_path)

    @contextmanager
    def _failing_alone(self, post_id: int) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            if error.status == 401:
                raise
            self._failures += 1
            self._tell(post_id, f"failed, and will be tried again. {error}")


def _is_text_of(item: Item, post: Post) -> bool:
    return bool(item["text"] == post.html and (item["title"] or "") == post.title)
