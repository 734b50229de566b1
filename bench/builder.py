"""What a player waits for in the deck builder, with as many saved decks as they may have."""

import random
import statistics
from importlib.util import find_spec

from bench.parts import Bench, Figures, Skipped, ask, clients, part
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
  const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const [target, began] = [document.querySelector(selector), performance.now()];
  if (text === null) target.click();
  else Object.assign(target, { value: text }).dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
  do await frame();
  while (!document.querySelector(done));
  return performance.now() - began;
}"""
FOUND = ".found[aria-busy=false] li"
CHECKED = ".results[aria-busy=false] .curve"


@part
async def builder(bench: Bench) -> Figures:
    """From an input in Chromium to the frame that shows its result, on a newly started server with the imported cards.

    Each list has 100 different cards, which the server has not compiled when it is first pasted.
    """
    from tests.browser.chromium import chromium_path, launch

    if not (find_spec("playwright") and chromium_path()):
        raise Skipped("it needs Chromium and the `test` extra")
    from playwright.async_api import async_playwright

    tapedeck, chance, figures = bench.tapedeck(cards=True), random.Random(1), {}
    tapedeck.run("cards", "search", "island")  # An import leaves the index, and so does this.
    names = [record.facts.name for record in Catalogue(tapedeck.home)]
    lists = ["\n".join(f"1 {name}" for name in chance.sample(names, 100)) for _ in range(MOST_DECKS + PASTES)]
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        for count in (0, bench.sized(MOST_DECKS) - 1):
            with tapedeck.serving() as server:
                page = await browser.new_page(viewport={"width": 1440, "height": 900})
                await page.add_init_script(f"localStorage.setItem('key', '{await _player(server, lists[:count])}')")
                await page.goto(f"http://127.0.0.1:{server.port}/")
                await page.wait_for_function(f"document.querySelectorAll('.lists .deck').length > {count}")
                found = await _measure(page, lists[-PASTES:])
                figures |= {f"{count} saved decks, {label}: ms": ms for label, ms in found.items()}
                await page.close()
    return figures


async def _player(server: Serving, lists: list[str]) -> str:
    key = draw_key()
    for number, text in enumerate(lists):
        async with clients(server, 1) as (client,):
            await ask(client, Identify(key), Identified)
            await ask(client, SaveDeck(f"{number}", f"Deck {number}", text), PlayerProfile)
    return key


async def _measure(page, lists: list[str]) -> Figures:
    async def wait(selector: str, text: str | None, done: str) -> float:
        await page.wait_for_timeout(300)  # As a person would, and so within the limit on requests.
        return await page.evaluate(WAIT, [selector, text, done])

    opening = await wait(".deck.new", None, "dialog.editor[open]")
    first_search = await wait(".search input", "island", FOUND)
    searches = [await wait(".search input", words, FOUND) for words in SEARCHES]
    new = [await wait("#list", text, CHECKED) for text in lists]
    known = [await wait("#list", f"{text}\n", CHECKED) for text in lists]
    return {
        "opening the builder": opening,
        "the first search": first_search,
        "a search, median": statistics.median(searches),
        "a search, slowest": max(searches),
        "pasting new cards, median": statistics.median(new),
        "pasting known cards, median": statistics.median(known),
        "adding a card": await wait(".adding button", None, ".adding .held"),
        "saving": await wait(".editor .primary", None, ".lobby:not(:has(dialog))"),
    }
