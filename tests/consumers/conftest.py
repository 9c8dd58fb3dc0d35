"""Headless browsers. Playwright drives Chromium, and Mozilla's Marionette a stock Firefox."""

import base64
import shutil
import socket

import pytest
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "These tests need Chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class ChromiumTab:
    def __init__(self, browser):
        self._page = page = browser.new_page(viewport={"width": 800, "height": 600})
        self.open, self.reload, self.close = page.goto, page.reload, page.close
        self.click, self.press = page.click, page.keyboard.press

    def run(self, script):
        return self._page.evaluate(script)

    def type(self, selector, text):
        self._page.locator(selector).press_sequentially(text)

    def pdf(self):
        return self._page.pdf(format="Letter")


class FirefoxTab:
    def __init__(self, folder):
        path = shutil.which("firefox-esr") or shutil.which("firefox")
        assert path, "These tests need Firefox on the PATH."
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self._client = client = Marionette(
            bin=path, port=port, headless=True, workspace=str(folder), gecko_log=str(folder / "log")
        )
        client.start_session()
        client.set_window_rect(width=800, height=700)
        self.open, self.reload, self.close = client.navigate, client.refresh, client.cleanup

    def run(self, script):
        return self._client.execute_script(f"return {script}", sandbox=None)

    def click(self, selector):
        self._client.find_element("css selector", selector).click()

    def type(self, selector, text):
        self._client.find_element("css selector", selector).send_keys(text)

    def press(self, key):
        key = getattr(Keys, key.upper())
        self._client.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()

    def pdf(self):
        # The client has no method for this command.
        return base64.b64decode(self._client._send_message("WebDriver:Print", {}, key="value"))


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    """A tab of each browser, with the few actions that both can do."""
    if request.param == "firefox":
        found = FirefoxTab(tmp_path_factory.mktemp("firefox"))
    else:
        found = ChromiumTab(request.getfixturevalue("browser"))
    yield found
    found.close()
