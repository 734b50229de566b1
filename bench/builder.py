"""What a player waits for in the deck builder, with as many saved decks as they may have."""

import random
from collections.abc import Sequence

import psutil

from bench.browser import chromium, cpu_clock
from bench.parts import Bench, Figures, ask, clients, part
from bench.processes import Serving
from server.cards.catalogue import Catalogue
from server.model.identity import draw_key
from server.protocol.lobby import Identified, Identify, PlayerProfile, SaveDeck
from server.services.lobby.players import MOST_DECKS

SEARCHES = (
    "t:creature mv<=2",
    "bolt",
    'o:"draw a card" c:u',
    "e",
    "(t:elf or t:goblin) -c:g",
    "id:esper pow>=4 f:modern",
)
PASTES = 5
WAIT = """async ([selector, text, done]) => {
  const [target, began] = [document.querySelector(selector), performance.now()];
  if (text === null) target.click();
  else Object.assign(target, { value: text }).dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
  await new Promise(requestAnimationFrame);
  const changes = { subtree: true, childList: true, attributes: true };
  while (!document.querySelector(done))
    await new Promise((go) => new MutationObserver((_, it) => go(it.disconnect())).observe(document, changes));
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - began;
}"""
FOUND = ".found[aria-busy=false] li"
CHECKED = ".results[aria-busy=false] .curve"


@part
async def builder(bench: Bench) -> Figures:
    """From an input in Chromium to the frame that shows its result, on a newly started server with the imported cards.

    Each list has 100 different cards, which the server has not compiled when it is first pasted.
    """
    tapedeck, chance, figures = bench.imported(), random.Random(1), {}
    names = [record.facts.name for record in Catalogue(tapedeck.home)]
    lists = ["\n".join(f"1 {name}" for name in chance.sample(names, 100)) for _ in range(MOST_DECKS + PASTES + 1)]
    async with chromium() as browser:
        for count in (0, bench.sized(MOST_DECKS) - 1):
            with tapedeck.serving() as server:
                page = await browser.new_page(viewport={"width": 1440, "height": 900})
                await page.add_init_script(f"localStorage.setItem('key', '{await _player(server, lists[:count])}')")
                await page.goto(f"http://127.0.0.1:{server.port}/")
                await page.locator(".lists .deck").nth(count).wait_for(state="attached")
                found = await _measure(page, server, lists[-PASTES - 1 :])
                figures |= {f"{count} saved decks, {label}": ms for label, ms in found.items()}
                await page.close()
    return figures


async def _player(server: Serving, lists: list[str]) -> str:
    key = draw_key()
    for number, text in enumerate(lists):
        async with clients(server, 1) as (client,):
            await ask(client, Identify(key), Identified)
            await ask(client, SaveDeck(f"{number}", f"Deck {number}", text), PlayerProfile)
    return key


async def _measure(page, server: Serving, lists: list[str]) -> Figures:
    page_clock, figures = await cpu_clock(page), {}

    async def measure(
        label: str, selector: str, texts: Sequence[str | None], done: str, *, checks: bool = False
    ) -> None:
        """The means. Deck checks are done by another process, and the server's others keep nobody waiting."""

        def server_clock() -> float:
            return 1000 * (server.cpu_seconds() if checks else sum(psutil.Process(server.process.pid).cpu_times()[:2]))

        waited = in_page = 0.0
        before = server_clock()
        for text in texts:
            await page.wait_for_timeout(300)  # As a person would, and so within the limit on requests.
            began = await page_clock()
            waited += await page.evaluate(WAIT, [selector, text, done])
            in_page += await page_clock() - began
        spent = {"ms": waited, "page CPU ms": in_page, "server CPU ms": server_clock() - before}
        figures.update({f"{label}: {unit}": ms / len(texts) for unit, ms in spent.items()})

    await measure("opening the builder", ".deck.new", [None], "dialog.editor[open]")
    await measure("the first paste", "#list", lists[:1], CHECKED, checks=True)
    await measure("pasting new cards", "#list", lists[1:], CHECKED, checks=True)
    await measure("pasting known cards", "#list", [f"{text}\n" for text in lists[1:]], CHECKED, checks=True)
    await measure("the first search", ".search input", ["island"], FOUND)
    await measure("a search", ".search input", SEARCHES, FOUND)
    await measure("adding a card", ".adding button", [None], ".adding .held")
    await measure("saving", ".editor .top .primary", [None], ".lobby:not(:has(dialog))")
    return figures
