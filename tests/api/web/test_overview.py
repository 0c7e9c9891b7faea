import pytest

from api.web.overview import axis_top
from tests.api.moderation.support import add, decide
from tests.api.web.support import fail_deliveries, parse, send, sign_in, texts, words_on

HOOK = "http://127.0.0.1:9/secret-path"


def figures(page):
    return dict(zip(texts(page, "//dl//dt"), texts(page, "//dd[@class='figure']"), strict=True))


def test_with_no_articles_there_are_no_rates(client):
    shown = figures(parse(client.get("/overview?days=7")))
    assert (shown["Articles"], shown["Flagged as AI"], shown["Model overruled"]) == ("0", "–", "–")
    assert "days must be" in words_on(parse(client.get("/overview?days=0"), 422))


def test_figures_and_charts_follow_the_queue(client, store):
    decide(store, add(store, "ai"), "approve", label="human")
    decide(store, add(store, "ai"), "reject")
    decide(store, add(store, "ai"), "reject")
    add(store, "uncertain")
    page = parse(client.get("/overview"))
    assert list(figures(page).values()) == ["4", "75%", "33%", "1", "2", "1", "0", "0"]
    assert page.xpath("//rect/@height") == ["100.00%", "75.00%"]
    assert texts(page, "//tbody/tr[1]/td") == ["4", "3", "75%", "4", "3", "1"]


@pytest.mark.parametrize(
    ("highest", "top"), [(0, 2), (1, 2), (3, 4), (10, 10), (10.5, 20), (67, 80), (100, 100), (8001, 10_000)]
)
def test_an_axis_ends_at_a_round_number(highest, top):
    assert axis_top(highest) == top


def test_failed_deliveries_are_replayed_singly_or_all(client, store):
    store.webhooks.add(HOOK)
    for _ in range(3):
        add(store)
    fail_deliveries(store)
    page = parse(client.get("/overview"))
    assert "3 webhook deliveries have failed" in words_on(page) and "HTTP 502" in words_on(page)
    page = parse(
        send(client, page, "//main//form", delivery=page.xpath("//button[@name='delivery']/@value")[0])
    )
    assert store.webhooks.counts() == {"pending": 1, "failed": 2}
    assert "2 deliveries will be sent again" in words_on(parse(send(client, page, "//main//form")))
    assert store.webhooks.counts() == {"pending": 3, "failed": 0}


@pytest.mark.parametrize("role", ["moderate", "admin"])
def test_only_admins_see_a_webhooks_path_and_the_replay_buttons(client, store, role):
    store.webhooks.add(HOOK)
    add(store)
    fail_deliveries(store)
    sign_in(client, store.keys.create("ana", role)[1])
    page = parse(client.get("/overview"))
    assert "127.0.0.1:9" in words_on(page)
    assert ("secret-path" in words_on(page)) == bool(page.xpath("//main//button")) == (role == "admin")
