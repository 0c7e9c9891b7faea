import time

import pytest

from tests.api.http.support import bearer, problem
from tests.api.moderation.support import add
from tests.api.web.support import check, parse, send, sign_in, texts, words_on


def page_routes(client, method, item):
    rules = client.application.url_map.iter_rules()
    return {
        rule.rule.replace("<item_id>", item.id)
        for rule in rules
        if rule.endpoint.startswith("web.") and rule.endpoint != "web.static" and method in rule.methods
    }


def token_of(client):
    return parse(client.get("/", follow_redirects=True)).xpath("//input[@name='csrf_token']/@value")[0]


def test_once_a_key_exists_every_page_needs_a_sign_in(client, store):
    item = add(store)
    assert texts(parse(client.get("/sign-in", follow_redirects=True)), "//h1") == ["Check an article"]
    store.keys.create("ana", "admin")
    form = {"csrf_token": token_of(client), "decision": "approve", "version": 1}
    for method in ("GET", "POST"):
        paths = page_routes(client, method, item) - {"/sign-in"}
        assert len(paths) >= 5
        for path in paths:
            assert client.open(path, method=method, data=form).location.startswith("/sign-in")
    assert store.items.get(item.id).status == "pending"


@pytest.mark.parametrize(
    ("role", "links", "statuses"),
    [
        ("submit", ["Check"], [200, 403, 403, 403, 403, 403]),
        ("moderate", ["Check", "Queue", "Overview"], [200, 200, 200, 200, 303, 403]),
        ("admin", ["Check", "Queue", "Overview"], [200, 200, 200, 200, 303, 303]),
    ],
)
def test_pages_have_the_roles_of_the_api(client, store, role, links, statuses):
    item = add(store)
    page = parse(sign_in(client, f" {store.keys.create('ana', role)[1]}\n"))
    assert texts(page, "//nav[@aria-label='Main']/a") == links
    form = {"csrf_token": token_of(client), "decision": "approve", "version": 1}
    answers = [client.get(path) for path in ("/", "/queue", f"/queue/{item.id}", "/overview")]
    answers += [client.post(path, data=form) for path in (f"/queue/{item.id}", "/overview/replay")]
    assert [answer.status_code for answer in answers] == statuses
    assert store.items.get(item.id).decided_by == (None if role == "submit" else "ana")


def test_a_wrong_key_is_refused_and_not_echoed(client, store):
    store.keys.create("ana", "admin")
    response = sign_in(client, "not-a-real-key")
    assert "unknown or has been revoked" in words_on(parse(response, 403))
    assert "not-a-real-key" not in response.text


@pytest.mark.parametrize("how", ["sign out", "revoke", "wait"])
def test_a_session_ends(client, store, monkeypatch, how):
    page = parse(sign_in(client, store.keys.create("ana", "admin")[1]))
    assert client.get("/queue").status_code == 200
    if how == "sign out":
        send(client, page, "//form[@class='account']")
    elif how == "revoke":
        store.keys.revoke("ana")
    else:
        later = time.time() + 13 * 3600
        monkeypatch.setattr(time, "time", lambda: later)
    assert client.get("/queue").location.startswith("/sign-in")


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/queue?view=all", "/queue?view=all"),
        *[
            (other, "/")
            for other in ("//example.org", "/\\example.org", "/\t/example.org", "https://example.org")
        ],
    ],
)
def test_signing_in_leads_on_to_this_site_only(client, store, wanted, reached):
    key = store.keys.create("ana", "admin")[1]
    form = {"csrf_token": token_of(client), "key": key}
    assert client.post("/sign-in", query_string={"next": wanted}, data=form).location == reached


def test_every_form_needs_its_own_sessions_token(client, store):
    item = add(store)
    strangers_token = token_of(client.application.test_client())
    token_of(client)
    paths = page_routes(client, "POST", item)
    assert len(paths) >= 7
    for path in paths:
        for token in ({}, {"csrf_token": strangers_token}):
            response = client.post(path, data={"decision": "approve", "version": 1} | token)
            assert "nothing was changed" in words_on(parse(response, 400))
    assert store.items.get(item.id).status == "pending"


def test_the_cookie_does_not_open_the_api_and_the_api_needs_no_token(client, store):
    key = store.keys.create("ana", "admin")[1]
    sign_in(client, key)
    problem(client.get("/v1/items"), 401)
    assert client.post("/v1/score", json={"text": "It left."}, headers=bearer(key)).status_code == 200


def test_checks_count_towards_a_keys_rate_limit(client, store):
    sign_in(client, store.keys.create("ana", "submit", rate_limit=1)[1])
    # Three, in case a new minute begins on the way.
    answers = [check(client, "It left.") for _ in range(3)]
    assert answers[0].status_code == 200
    assert any(answer.status_code == 429 and "Retry-After" in answer.headers for answer in answers)


@pytest.mark.parametrize(
    ("path", "status"), [("/", 200), ("/queue/none", 404), ("/nowhere", 404), ("/sign-out", 405)]
)
def test_pages_and_their_errors_have_a_strict_policy(client, path, status):
    response = client.get(path, headers={"Accept": "text/html"})
    parse(response, status)
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert response.headers["Cache-Control"] == "no-store"


def test_programs_still_get_problem_documents(client):
    assert "no such route" in problem(client.get("/nowhere", headers={"Accept": "*/*"}), 404)
    assert "no such route" in problem(client.get("/v1/nowhere", headers={"Accept": "text/html"}), 404)


def test_without_keys_another_sites_name_is_refused(client, store):
    add(store, title="Private")
    response = client.get("/queue", headers={"Host": "example.org"})
    assert "serves only its own machine" in words_on(parse(response, 403))
    assert "Private" not in response.text
