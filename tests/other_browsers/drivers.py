"""Firefox and WebKit behind one small interface. Playwright can drive only its own builds of them."""

import shutil
import socket
import time
from contextlib import contextmanager

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

WIDTH, HEIGHT = 1366, 860
# With no name lookups, Firefox cannot contact its maker's services.
_FIREFOX_SETTINGS = {"network.dns.disabled": True, "network.proxy.type": 0}


class Browser:
    def wait(self, condition, seconds=60):
        end = time.monotonic() + seconds
        while not self.run(f"Boolean({condition})"):
            assert time.monotonic() < end, f"still false: {condition}"
            time.sleep(0.1)


class Firefox(Browser):
    def __init__(self, driver):
        self.driver, self.go = driver, driver.navigate

    def run(self, expression):
        return self.driver.execute_script(f"return ({expression})", sandbox=None)

    def stroke(self, start, *others):
        """Press the mouse at the first point, move through the others, and let go."""
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*start).pointer_down()
        for point in others:
            mouse.pointer_move(*point).pause(30)
        mouse.pointer_up().perform()

    def press(self, key):
        self.driver.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)


class WebKit(Browser):
    def __init__(self, driver):
        self.driver, self.go, self.screenshot = driver, driver.get, driver.get_screenshot_as_png

    def run(self, expression):
        return self.driver.execute_script(f"return ({expression})")

    def stroke(self, start, *others):
        actions = ActionBuilder(self.driver, duration=0)
        mouse = actions.pointer_action.move_to_location(*start).pointer_down()
        for point in others:
            mouse.move_to_location(*point).pause(0.03)
        mouse.pointer_up()
        actions.perform()

    def press(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not installed. The Makefile names the packages."
    return found


@contextmanager
def firefox(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program, log = _program("firefox-esr", "firefox"), str(folder / "firefox.log")
    driver = Marionette(bin=program, port=port, headless=True, prefs=_FIREFOX_SETTINGS, gecko_log=log)
    try:
        driver.start_session()
        driver.set_window_rect(width=WIDTH, height=HEIGHT)
        yield Firefox(driver)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), log_output=str(folder / "webkit.log"))
    driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    try:
        driver.set_window_size(WIDTH, HEIGHT)
        yield WebKit(driver)
    finally:
        driver.quit()
