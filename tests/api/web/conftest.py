import pytest

from api.moderation import Policy
from tests.api.http.support import running_app
from tests.api.web.browsing import CHROMIUM, chromium, listening


@pytest.fixture
def site(tmp_path, detector):
    with running_app(tmp_path, detector) as (client, store):
        store.set_policy(Policy(audit_rate=0))
        yield client, store


@pytest.fixture
def client(site):
    return site[0]


@pytest.fixture
def store(site):
    return site[1]


# Not for the whole session: Playwright keeps an event loop running, which other packages' tests trip over.
@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("needs chromium on the PATH")
    with chromium() as running:
        yield running


@pytest.fixture
def open_page(browser, client):
    """Fails the test on a script error, a breach of the content security policy or a request to elsewhere."""
    faults, contexts = [], []
    with listening(client.application) as url:

        def opened(**options):
            contexts.append(browser.new_context(base_url=url, **options))
            page = contexts[-1].new_page()
            page.set_default_timeout(60_000)
            page.on("pageerror", faults.append)
            page.on(
                "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
            )
            page.on(
                "request",
                lambda request: request.url.startswith((url, "data:")) or faults.append(request.url),
            )
            return page

        yield opened
        for context in contexts:
            context.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()
