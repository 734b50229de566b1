"""A server behind nginx with TLS, both set up from the text of docs/operating.md."""

import asyncio
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import pytest
import trustme

from bench.processes import ROOT, Tapedeck, free_port
from tests.browser.clicks import button, concede, expect, link, play
from tests.browser.evidence import passes_its_audit
from tests.browser.site import Address

pytestmark = pytest.mark.asyncio(loop_scope="session")

MANUAL = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
PROXY = "127.0.0.2"
"""Where nginx connects from, since the server must not take the browser's address for the proxy's."""
AROUND_THE_SERVER_BLOCK = """
daemon off; master_process off; pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    proxy_bind {proxy};
    {server}
}}"""


def from_the_manual(pattern, replacements):
    (text,) = re.findall(pattern, MANUAL, re.DOTALL)
    for theirs, ours in replacements.items():
        assert theirs in text
        text = text.replace(theirs, ours)
    return text


class ProxiedSite(Address):
    def __init__(self, folder):
        self._folder, self._port, self._authority = folder, free_port(), trustme.CA()
        super().__init__(f"https://127.0.0.1:{self._port}/")

    @contextmanager
    def running(self, nginx):
        options = from_the_manual(
            r"ExecStart=\S+ serve ([^\n]*)", {"127.0.0.1": PROXY, "https://magic.example.org": self.url}
        )
        with Tapedeck(self._folder / "home").serving(*options.split()) as self.server:
            self._configure()
            with subprocess.Popen([nginx, "-p", self._folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
                try:
                    # It writes this file once it has its port.
                    self.server.wait_for(lambda: (self._folder / "nginx.pid").exists() or proxy.poll() is not None)
                    assert proxy.poll() is None
                    yield self
                finally:
                    proxy.kill()

    def _configure(self):
        certificate = self._authority.issue_cert("127.0.0.1")
        certificate.cert_chain_pems[0].write_to_path(self._folder / "fullchain.pem")
        certificate.private_key_pem.write_to_path(self._folder / "privkey.pem")
        ours = {
            "listen 443": f"listen 127.0.0.1:{self._port}",
            "/etc/letsencrypt/live/magic.example.org/": "",
            "http://127.0.0.1:8000": self.server.site,
        }
        server = from_the_manual("```nginx\n(.*?)```", ours)
        (self._folder / "nginx.conf").write_text(AROUND_THE_SERVER_BLOCK.format(proxy=PROXY, server=server))

    def get(self, path, headers=None):
        context = ssl.create_default_context()
        self._authority.configure_trust(context)
        return httpx.get(self.url + path, headers=headers, verify=context, trust_env=False, timeout=60)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        pytest.skip("nginx is not installed")
    try:
        socket.create_server((PROXY, 0)).close()
    except OSError:
        pytest.skip(f"{PROXY} is not an address of this machine")
    with ProxiedSite(tmp_path_factory.mktemp("proxy")).running(nginx) as site:
        yield site


async def sit_down(page, name, action):
    await page.get_by_label("Your name").fill(name)
    await button(page, action).click()


async def test_a_game_goes_through_the_proxy_with_its_links_and_downloads_and_outlives_a_restart(site, visit):
    ann = await visit(ignore_https_errors=True)
    await sit_down(ann, "Ann", "Create table")
    invitation = await ann.get_by_label("Invitation link").input_value()
    assert invitation.startswith(f"{site.url}#table=")
    bob = await visit(invitation, ignore_https_errors=True)
    await sit_down(bob, "Bob", "Take a seat")
    await asyncio.wait_for(play((ann, bob), until=ann.get_by_text("Turn 1:")), 120)

    async with ann.expect_websocket() as reconnected:
        site.server.kill()
        for page in (ann, bob):
            await page.get_by_text("Reconnecting").wait_for()
    assert (await reconnected.value).url == f"{site.url.replace('https', 'wss')}ws"
    await asyncio.to_thread(site.server.start)
    for page in (ann, bob):
        await expect(page.get_by_text("Reconnecting")).to_have_count(0)

    await concede(bob)
    await expect(ann.locator(".result")).to_contain_text("You win")
    await passes_its_audit(ann)
    await link(ann, "Watch the replay").click()
    await expect(ann.locator(".history")).to_contain_text("Bob concedes")
    await button(ann, "Link").click()
    assert (await ann.get_by_role("dialog").get_by_role("textbox").input_value()).startswith(f"{site.url}#replay=")
    assert "Traceback" not in site.server.log()


async def test_a_visitor_is_known_by_their_own_address_and_not_by_the_proxys(site):
    with httpx.Client(transport=httpx.HTTPTransport(local_address=PROXY), trust_env=False, timeout=60) as monitor:
        assert monitor.get(f"{site.server.site}/metrics").status_code == 200
    assert site.get("healthz").status_code == 200
    assert site.get("metrics").status_code == 403
    assert site.get("metrics", {"X-Forwarded-For": PROXY}).status_code == 403
