from datetime import UTC, datetime, timedelta

import pytest

from api.moderation import Policy
from api.web import work_list
from api.web.display import since
from tests.api.moderation.support import add, decide
from tests.api.web.support import add_story, parse, send, texts, words_on

DECISION = "//form[@data-decision]"


def listed(page):
    return texts(page, "//table//a[@class='headline']")


def open_item(client, item, query=""):
    return parse(client.get(f"/queue/{item.id}{query}"))


@pytest.fixture
def items(store):
    made = {
        "Doubtful": add(store, "uncertain", 1.0, title="Doubtful", author="Ida"),
        "Flagged": add(store, "ai", 5.0, title="Flagged", author="Ida", text="Fog on the café pier."),
        "Wrong": add(store, "human", -2.0, title="Wrong", contradiction=True),
        "Fine": add(store, "human", -3.0, title="Fine"),
    }
    store.set_policy(Policy(audit_rate=1))
    return made | {"Drawn": add(store, "human", -3.0, title="Drawn")}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["Flagged", "Wrong", "Doubtful"]),
        ("order=oldest", ["Doubtful", "Flagged", "Wrong"]),
        ("view=waiting&q=&verdict=uncertain", ["Doubtful"]),
        ("contradicted=1", ["Wrong"]),
        ("q=CAFÉ", ["Flagged"]),
        ("q=%00%25", []),
        ("view=all&author=Ida", ["Flagged", "Doubtful"]),
        ("view=passed", ["Drawn", "Fine"]),
        ("view=audit", ["Drawn"]),
    ],
)
def test_lists_are_filtered_and_ordered(client, items, query, expected):
    page = parse(client.get(f"/queue?{query}"))
    assert listed(page) == expected
    assert texts(page, "//span[@class='count']") == ["3", "0", "1", "2", "0", "0", "5"]


@pytest.mark.parametrize("name", ["view", "order", "verdict", "cursor"])
def test_a_wrong_argument_is_named(client, name):
    assert name in words_on(parse(client.get(f"/queue?{name}=x"), 422))


def test_paging_keeps_the_selection(client, items, monkeypatch):
    monkeypatch.setattr(work_list, "PAGE_SIZE", 2)
    first = parse(client.get("/queue?order=oldest"))
    second = parse(client.get(first.xpath("//a[@rel='next']/@href")[0]))
    assert (listed(first), listed(second)) == (["Doubtful", "Flagged"], ["Wrong"])
    assert "2 of 3" in words_on(first) and not second.xpath("//a[@rel='next']")


@pytest.mark.parametrize(
    ("waited", "said"),
    [(5, "seconds"), (90, "a minute"), (5400, "90 minutes"), (47 * 3600, "47 hours"), (49 * 3600, "2 days")],
)
def test_waiting_times(waited, said):
    assert since(datetime.now(UTC) - timedelta(seconds=waited)) == said


def test_a_bulk_decision_spares_what_changed_meanwhile(client, store, items):
    page = parse(client.get("/queue"))
    decide(store, items["Wrong"], "escalate")
    ticked = page.xpath("//input[@name='item']/@value")
    after = parse(send(client, page, "//form[@data-bulk]", item=ticked, decision="reject", label="machine"))
    assert listed(after) == ["Wrong"]
    assert "Rejected 2 items" in words_on(after) and "now escalated by ana" in words_on(after)
    assert store.items.get(items["Flagged"].id).label == "machine"
    assert "Tick the items" in words_on(parse(send(client, after, "//form[@data-bulk]", decision="reject")))


def test_deciding_moves_on_through_the_chosen_list_and_ends_at_it(client, store, items):
    page = open_item(client, items["Doubtful"], "?order=oldest&author=Ida")
    page = parse(
        send(client, page, DECISION, decision="approve", label="disclosed", note="Said so.\r\nTwice.")
    )
    assert texts(page, "//h1") == ["Flagged"] and "Approved “Doubtful”" in words_on(page)
    page = parse(send(client, page, DECISION, decision="reject"))
    assert texts(page, "//h1") == ["Queue"]
    event = store.items.history(items["Doubtful"].id)[-1]
    assert (event.status, event.label, event.note, event.actor) == (
        "approved",
        "disclosed",
        "Said so.\nTwice.",
        "local",
    )


def test_an_audited_item_leaves_the_sample(client, store, items):
    page = open_item(client, items["Drawn"], "?view=audit")
    assert "No article is waiting for an audit" in words_on(
        parse(send(client, page, DECISION, decision="approve", label="human"))
    )
    assert [each["label"] for each in store.labels(audit_only=True)] == ["human"]


def test_a_second_moderator_is_told_keeps_their_note_and_may_then_correct(client, store):
    item = add(store)
    page = open_item(client, item)
    decide(store, item, "approve")
    page = parse(send(client, page, DECISION, decision="reject", label="machine", note="Invented."), 409)
    assert "was not saved" in words_on(page) and "approved by ana" in words_on(page)
    assert store.items.get(item.id).status == "approved"
    page = parse(send(client, page, DECISION, decision="reject"))
    assert texts(page, "//ol[@class='history']/li")[0].startswith(
        "local changed the decision to rejected · label: AI Invented."
    )


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"decision": "burn"}, 422),
        ({"version": ""}, 422),
        ({"version": "9" * 30}, 422),
        ({"label": "x"}, 422),
        ({"note": "x" * 10_001}, 413),
    ],
)
def test_a_bad_decision_changes_nothing(client, store, fields, status):
    item = add(store)
    response = send(client, open_item(client, item), DECISION, **{"decision": "approve"} | fields)
    assert next(iter(fields)) in words_on(parse(response, status))
    assert store.items.get(item.id) == item


def test_a_finding_is_dismissed_and_restored(client, store):
    item = add_story(store)
    stale = open_item(client, item)
    page = parse(send(client, stale, "//form[@id='dismissal']", dismiss="0"))
    assert texts(page, "//p[@class='verdict']")[1] == "No contradiction stands"
    assert "left as it was" in words_on(parse(send(client, stale, "//form[@id='dismissal']", dismiss="1")))
    assert store.items.revision(item.id).dismissed == [0]
    page = parse(send(client, page, "//form[@id='dismissal']", restore="0"))
    assert texts(page, "//p[@class='verdict']")[1] == "1 contradiction"
    assert "local restored a finding" in words_on(page)


def test_an_item_shows_its_changes_and_its_authors_other_items(client, store, items):
    for cars in (4, 40, 400):
        item = add(store, text=f"It took {cars} cars.", external_id="a", author="Ida")
    page = open_item(client, item)
    assert texts(page, "//p[@class='changes']/*") == ["40", "400"]
    assert texts(page, "//ul[@class='others']//a") == ["Flagged", "Doubtful"]
    earlier = parse(client.get(page.xpath("//a[text()='Earlier changes']/@href")[0]))
    assert texts(earlier, "//p[@class='changes']/*") == ["4", "40"]
    parse(client.get(f"/queue/{item.id}?changes=9"), 404)
