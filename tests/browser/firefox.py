"""The system's Firefox, started so that it reaches nothing but this machine.

Mozilla's Marionette drives it, since Playwright needs a build of its own.
"""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from marionette_driver import By, Wait
from marionette_driver.errors import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementException,
)
from marionette_driver.marionette import Marionette

_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "ui.prefersReducedMotion": 1,
    # Spare processes would cost seconds of CPU time, and never be used.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}
_NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementException,
)
_NOTE_FAULTS = """
const note = (fault) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\\n`);
addEventListener("error", ({ message, filename }) => note(`${message} in ${filename}`));
addEventListener("unhandledrejection", ({ reason }) => note(reason));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
"""


def firefox_path():
    """Not `firefox`, which on Ubuntu is a snap that cannot read a profile in the temporary folder."""
    return shutil.which("firefox-esr")


def _until(condition, seconds=60):
    return Wait(None, timeout=seconds, interval=0.05, ignored_exceptions=_NOT_YET).until(lambda _: condition())


class Firefox:
    """Its one page. Every call blocks, so a test whose server is in this process makes them in a thread."""

    def __init__(self, marionette, downloads):
        self._marionette, self._downloads = marionette, downloads

    def visit(self, url):
        self._marionette.navigate(url)
        self.run(_NOTE_FAULTS)

    def reload(self):
        self._marionette.refresh()
        self.run(_NOTE_FAULTS)

    def faults(self):
        """Uncaught exceptions and breaches of the CSP."""
        return self.run("return sessionStorage.faults ?? ''").splitlines()

    def run(self, script):
        return self._marionette.execute_script(script, sandbox=None)

    def text(self, selector):
        return "\n".join(self.run(f"return [...document.querySelectorAll({selector!r})].map(each => each.innerText)"))

    def shows(self, selector, words):
        _until(lambda: words in self.text(selector))

    def click(self, words):
        """The button, link or line that begins with them."""
        path = f"//*[self::button or self::a or self::li][not(@disabled)][starts-with(normalize-space(), {words!r})]"
        _until(lambda: self._marionette.find_element(By.XPATH, f"({path})[last()]").click() or True)

    def keep_clicking(self, chosen, until):
        """`chosen` is a script that returns an element or null. It runs whenever the page has been drawn again."""

        def done():
            if until():
                return True
            if element := self.run(f"return new Promise(requestAnimationFrame).then(() => {{ {chosen} }})"):
                element.click()
            return False

        _until(done, seconds=300)

    def saved(self, words, pattern):
        """The file that a click downloads. Firefox keeps an empty one in its place until all has arrived."""
        self.click(words)
        return _until(lambda: next((file for file in self._downloads.glob(pattern) if file.stat().st_size), None))


@contextmanager
def running_firefox(folder):
    """All but loopback goes to a proxy that refuses it: a port that is held, with nothing listening."""
    with socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))
        own = {"network.proxy.socks_port": proxy.getsockname()[1], "browser.download.dir": str(folder)}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in (_PREFERENCES | own).items())
        (folder / "user.js").write_text("\n".join(lines))
        command = [firefox_path(), "--headless", "--marionette", "--no-remote", "--profile", folder]
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
        with subprocess.Popen(command, env=environment) as process:
            try:
                announced = folder / "MarionetteActivePort"
                port = _until(lambda: announced.exists() and announced.read_text(), seconds=120)
                marionette = Marionette("127.0.0.1", int(port))
                marionette.start_session()
                marionette.set_window_rect(width=1366, height=850)
                yield Firefox(marionette, folder)
                marionette.delete_session()
            finally:
                process.kill()
