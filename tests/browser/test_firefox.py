"""The client in a second browser."""

import asyncio
from random import Random

import pytest

from tests.browser.chromium import FIXED_NONCE, UNHURRIED
from tests.browser.evidence import assert_in_agreement

pytest.importorskip("marionette_driver", reason="Marionette is not installed")

from tests.browser.firefox import firefox_path, running_firefox

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Plays whatever is lit up, aims it at the opponent, and attacks with everything.
BEGINNER = """
const all = (selector) => [...document.querySelectorAll(selector)];
const [prompt] = all(".asking:not([aria-busy=true])");
if (!prompt) return null;
const [option] = all(".asking .option");
const [main] = all(".asking .main:enabled");
if (prompt.dataset.purpose === "priority") return option ?? all(".hand [data-mark=offered]").at(-1) ?? main;
if (prompt.dataset.purpose === "attackers" && !main?.matches(".primary")) return all("[aria-keyshortcuts=A]")[0];
return main ?? all(".far .player[data-mark]")[0] ?? option ?? all("[data-mark=offered]").at(-1) ?? null;
"""


@pytest.fixture
def firefox(tmp_path_factory):
    if not firefox_path():
        pytest.skip("firefox-esr is not on PATH")
    with running_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


def whole_game(firefox, url):
    firefox.visit(url)
    firefox.run(f"{FIXED_NONCE}; Math.random = () => 0; {UNHURRIED}")
    firefox.click("Play a bot")
    firefox.keep_clicking(BEGINNER, until=lambda: "Turn 7:" in firefox.text(".history"))
    firefox.reload()
    firefox.run(UNHURRIED)
    firefox.shows(".history", "Turn 7:")
    firefox.keep_clicking(BEGINNER, until=lambda: firefox.text(".result"))
    for words in (" casts ", " attacks ", "loses the game"):
        firefox.shows(".history", words)
    assert firefox.text("[role=alert]") == ""
    assert_in_agreement(firefox.saved("Download tape", "*.tape"), firefox.saved("Receipts", "*.receipts.jsonl"))

    firefox.click("Watch the replay")
    firefox.shows(".controls", "Play")
    firefox.click("Turn 3:")
    firefox.shows(".history [aria-current]", "Turn 3:")
    assert firefox.faults() == []


async def test_a_whole_game_is_played_across_a_reload_and_then_audited_and_replayed(site, firefox, monkeypatch):
    monkeypatch.setattr("server.services.tables.bot_seats.Random", lambda: Random(0))
    monkeypatch.setattr("secrets.SystemRandom", lambda: Random(0))
    site.host.bot_pause = 0
    await asyncio.to_thread(whole_game, firefox, site.url)
