"""The Copydesk side: the routes of the queue that a `submit` key may use."""

from typing import Any

from api.wordpress.remote import RefusedError, Remote

Item = dict[str, Any]


class Queue:
    def __init__(self, url: str, key: str | None) -> None:
        self.url = url
        self._remote = Remote("Copydesk", url, headers={"Authorization": f"Bearer {key}"} if key else {})

    def close(self) -> None:
        self._remote.close()

    def submit(self, fields: dict[str, Any]) -> Item:
        item: Item = self._remote.call("POST", "/v1/items", json=fields)
        return item

    def find(self, external_id: str) -> Item | None:
        """The item with its text, unless there is none or it has been deleted."""
        listed = self._remote.call("GET", "/v1/items", params={"external_id": external_id})["items"]
        if not listed:
            return None
        try:
            item: Item = self._remote.call("GET", f"/v1/items/{listed[0]['id']}")
        except RefusedError as error:
            if error.status == 404:
                return None
            raise
        if "text" not in item:
            raise RefusedError(
                "A key of another name submitted it. Use that name, or the role moderate.", 403
            )
        return item

    def decisions(self, after: int) -> tuple[list[str | None], int]:
        """One page of decisions: their items' external ids, and the cursor for the next page."""
        page = self._remote.call(
            "GET", "/v1/events", params={"after": after, "kind": "decided", "limit": 200}
        )
        return [event["external_id"] for event in page["events"]], page["next_after"]
