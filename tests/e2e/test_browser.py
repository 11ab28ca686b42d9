"""`thunderstone demo` as its own process, in a real Chromium, at a phone's width."""

import re
import signal
import subprocess
import sys
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.camera import BROWSER, OFFLINE
from tests.e2e.phone_screen import needs_browser

PATIENCE_MS = 60_000


@pytest.fixture
def demo_url(tmp_path):
    command = [sys.executable, "-m", "thunderstone", "demo", "--players", "2"]
    # A shell's background job ignores Ctrl+C, and so would the demo.
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command,
        preexec_fn=hear_ctrl_c,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=tmp_path,
    ) as demo:
        try:
            yield re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
        finally:
            demo.send_signal(signal.SIGINT)
            _, errors = demo.communicate(timeout=60)
    assert (demo.returncode, errors) == (0, "")


def keeps_its_size_while_loading(picture):
    """Opening a menu reloads every picture. If one changed size meanwhile, the page would jump."""
    height = picture.bounding_box()["height"]
    picture.evaluate("image => { image.removeAttribute('src'); image.parentElement.disabled = true }")
    return picture.bounding_box()["height"] == pytest.approx(height, abs=1)


@needs_browser
def test_a_turn_in_the_demo(demo_url):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)
        page = browser.new_page(viewport={"width": 380, "height": 800})
        page.set_default_timeout(PATIENCE_MS)
        page.goto(demo_url)
        messages = page.locator("#channel-message-list")

        expect(messages).to_contain_text("Thunderstone")
        expect(messages).not_to_contain_text("TestBot")
        expect(page.locator("#toolbar > :visible")).to_have_text([re.compile("Viewing as")])

        def tap(label, then):
            messages.get_by_role("button", name=label).last.click()
            expect(messages).to_contain_text(then)
            page.wait_for_function("() => window.simcordPreview.ready")  # or a picture may yet shift the page

        tap("Start", then="Still to pick")
        assert keeps_its_size_while_loading(messages.get_by_role("img", name="The village sells"))
        tap("Begin now", then="your turn")
        first = re.search(r"@(Player \d), your turn", messages.inner_text())[1]
        page.locator("#viewer-picker").select_option(label=first)
        tap("Play", then="Your turn")
        rest = messages.get_by_role("button", name="Rest").last
        rest.hover()
        expect(rest).to_have_css("background-color", "rgb(66, 67, 74)")  # grey, not the blue of advice
        tap("Rest", then="gold to spend")
        messages.get_by_role("combobox", name="Buy one").click()
        affordable = page.get_by_role("option", name="costs")
        expect(affordable.first).to_be_visible()
        takes_several = page.get_by_role("button", name="Apply").is_visible()  # that hangs on the deal
        affordable.first.click()
        if takes_several:
            page.get_by_role("button", name="Apply").click()
        expect(messages).to_contain_text("Bought ")
        tap("End turn", then="Your next hand")

        other = "Player 1" if first == "Player 2" else "Player 2"
        expect(messages).to_contain_text(f"@{other}, your turn")
        hall = messages.get_by_role("img", name="The Bearer").last
        hall.scroll_into_view_if_needed()
        expect(hall).to_have_js_property("naturalWidth", 912)
        assert keeps_its_size_while_loading(hall)
        page.locator("#viewer-picker").select_option(label=other)
        expect(messages).not_to_contain_text("Your next hand")
