"""Opening a draft, from a set or a cube."""

from contextlib import suppress

from domain.cards.decklists import DeckError
from domain.cards.starter import starter_cards
from domain.limited.draft import BASIC_LANDS
from domain.limited.packs import Booster
from server.cards.catalogue import Catalogue
from server.cards.sets import NoBoosters, NotDownloaded, Sets
from server.cards.supplies import CheckedSupply, checking_booster, checking_cube
from server.protocol import drafts as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.drafts.steps import open_pod
from server.services.host import Host, in_lobby
from server.services.people import identified
from server.system.home import home
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.trust.secret import Secret
from server.work.loop import in_thread
from server.work.slices import Steps

_STARTER_COPIES = 6
_MOST_NAMED = 200


@in_lobby
async def list_sets(host: Host, client: Client, request: wire.ListSets) -> None:
    client.send(encode(wire.SetList(tuple(await in_thread(Sets(home()).titles)))))


@in_lobby
async def open_draft(host: Host, client: Client, request: wire.OpenDraft) -> None:
    organiser, cards = identified(client), request.cards
    try:
        source = await _booster(host, cards) if isinstance(cards, str) else cards
    except NoBoosters as error:
        raise Rejected(ErrorCode.NO_SUCH_DECK, str(error)) from None
    checked = await host.decks.run(_checking, source)
    if checked.faults and not request.leave_out:
        client.send(encode(wire.DraftCreated(None, checked.faults)))
        return
    pod = open_pod(request.rules, checked, organiser, Secret.draw())
    await host.committer.commit(pod)
    client.send(encode(wire.DraftCreated(pod.id, checked.faults)))


async def _booster(host: Host, code: str) -> Booster:
    """A download can wait a minute for an answer, and all clients share the thread."""
    with suppress(NotDownloaded):
        return await in_thread(lambda: Sets(home(), downloads=False).booster(code))
    return await host.set_downloads.run(Sets(home()).booster, code)


def _checking(catalogue: Catalogue, source: Booster | wire.CubeText | None) -> Steps[CheckedSupply]:
    if isinstance(source, Booster):
        checked = yield from checking_booster(source, catalogue)
    else:
        cube = source or _starter_cube()
        try:
            checked = yield from checking_cube(cube.text, one_line(cube.title, "a cube's title"), catalogue)
        except DeckError as error:
            raise Rejected(ErrorCode.UNPLAYABLE_DECK, str(error)) from None
    more = len(checked.faults) - _MOST_NAMED
    faults = (*checked.faults[:_MOST_NAMED], *([f"and {more:,} more"] if more > 0 else []))
    return CheckedSupply(checked.supply, checked.cards, faults)


def _starter_cube() -> wire.CubeText:
    """Most starter cards are red or colorless, so those of other colors come in more copies."""
    cards = (card for card in starter_cards().values() if card.name not in BASIC_LANDS.values())
    lines = (f"{2 if card.faces[0].colors in ('R', '') else _STARTER_COPIES} {card.name}" for card in cards)
    return wire.CubeText("\n".join(lines), "Starter cube")
