import os
import subprocess
import sys

import pytest

from tests.site.checkout import ROOT, Checkout


@pytest.fixture
def tiny(tmp_path):
    return Checkout(tmp_path / "checkout")


@pytest.fixture(scope="session")
def site():
    """The real book. After `make html` this builds nothing."""
    subprocess.run([sys.executable, "-m", "dlbook", "build"], cwd=ROOT, check=True)
    return ROOT / "_build/html"


@pytest.fixture(scope="session")
def chromium():
    from dlbook.site.export.pdf import find_chromium

    try:
        return find_chromium()
    except ValueError as error:
        if os.environ.get("DLBOOK_REQUIRE_BROWSER"):
            raise
        pytest.skip(f"BROWSER TESTS NOT RUN: {error}")


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    from dlbook.site.export.pdf import QUIET

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def tab(browser):
    """A fresh browser tab. An error in its console fails the test, as does a foreign request."""
    context, faults = browser.new_context(has_touch=True), []
    page = context.new_page()
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))

    def refuse(route):
        faults.append(f"third-party request: {route.request.url}")
        route.abort()

    page.route(lambda url: not url.startswith(("file:", "data:", "http://127.0.0.1:")), refuse)
    yield page
    context.close()
    assert not faults
