"""Turns with thousands of tokens, counters or triggers, on a server, beside another table."""

import asyncio
import signal
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

import psutil

from bench.parts import Bench, Figures, clients, invent_cards, part
from bench.processes import Serving
from domain.events.terms import Purpose
from server.bots.bot import BOT_STOPS
from server.model.table_facts import BotLevel
from server.protocol.frames import Error
from server.protocol.lobby import DeckText
from server.protocol.prompts import ChooseNumber
from server.protocol.table import SeatPlan, Snapshot

_SOLDIERS = "Create two 1/1 white Soldier creature tokens"
DOUBLERS = {
    "Twice the Tokens": "If an effect would create one or more tokens under your control, it creates twice that many "
    "of those tokens instead.",
    "Twice the Counters": "If an effect would put one or more counters on a permanent you control, it puts twice that "
    "many of those counters on that permanent instead.",
    "Twice the Triggers": "If a creature entering causes a triggered ability of a permanent you control to trigger, "
    "that ability triggers an additional time.",
    "Twice the Damage": "If a source would deal damage to a permanent or player, it deals double that damage to that "
    "permanent or player instead.",
    "Twice the Life": "If you would gain life, you gain twice that much life instead.",
    "Thrice the Mana": "If you tap a permanent for mana, it produces three times as much of that mana instead.",
}
ANTHEMS = {
    "Kinship": "Each creature gets +1/+1 for each other creature on the battlefield that shares at least one creature "
    "type with it.",
    "Numbers": "Creatures you control get +1/+1 for each creature you control.",
    "Banner": "Creatures you control get +1/+1 and have vigilance.",
    "Iron": "All permanents are artifacts in addition to their other types.",
    "Haste": "Creatures you control have haste.",
    "Rite": 'Creatures you control have "{T}: Add one mana of any color."',
    "Altar": "Sacrifice a creature: Add {C}{C}.",
    "Head Start": "Each creature you control enters with an additional +1/+1 counter on it.",
}
TRIGGERS = {
    "Crusade": "Whenever a creature you control enters, put a +1/+1 counter on each creature you control.",
    "Welcome": "Whenever a creature enters, you gain 1 life.",
    "Rally": "Whenever a creature you control enters, creatures you control get +1/+1 until end of turn.",
    "Mourning": "Whenever a creature dies, target player gains 1 life.",
    "Pride": "Whenever you gain life, put a +1/+1 counter on target creature you control.",
    "Charge": "Whenever a creature you control attacks, it gets +1/+0 until end of turn for each other attacking "
    "creature.",
    "Rebirth": "Whenever a creature you control dies, create a Treasure token.",
}
ARMIES = {
    "Soldiers": f"{_SOLDIERS}.",
    "Captains": f'{_SOLDIERS} with "Other Soldiers you control get +1/+1."',
    "Wardens": f'{_SOLDIERS} with "Whenever another creature enters, you gain 1 life."',
    "Mourners": f'{_SOLDIERS} with "Whenever another creature dies, you gain 1 life."',
    "Crowd": f'{_SOLDIERS} with "This creature gets +1/+1 for each other Soldier you control."',
    "Treasures": "Create two Treasure tokens.",
}
SPELLS = {
    "Copies": "For each token you control, create a token that's a copy of that permanent.",
    "Wrath": "Destroy all creatures.",
    "Tide": "Return all creatures to their owners' hands.",
    "Quake": "This spell deals 1 damage to each creature and each player.",
    "Stampede": "Creatures you control get +3/+3 and gain trample and haste until end of turn.",
    "Drill": "Put a +1/+1 counter on each creature you control.",
    "Spread": "Proliferate.",
    "Tribute": "Each player sacrifices half the creatures they control, rounded down.",
    "Muster": f"{_SOLDIERS}.\nStorm",
}
STUDY = "When this enchantment enters, draw 150 cards.\nYou can't lose the game.\nYou have no maximum hand size."
NAMED = {
    "1,024 tokens under Coat of Arms": ["Kinship", *["Twice the Tokens"] * 9, "Soldiers"],
    "256 tokens under Cathars' Crusade": ["Crusade", *["Twice the Tokens"] * 7, "Soldiers"],
    "2,048 tokens under Cathars' Crusade": ["Crusade", *["Twice the Tokens"] * 10, "Soldiers"],
    "a Forest under 16 Nyxbloom Ancients": [*["Thrice the Mana"] * 16, "Forest", "Genesis"],
    "4,096 tokens attack": ["Haste", *["Twice the Tokens"] * 11, "Soldiers"],
}


def invented() -> dict[str, tuple[str, str, str]]:
    permanents = DOUBLERS | ANTHEMS | TRIGGERS | {"Study": STUDY}
    cards = {name: ("{0}", "Enchantment", text) for name, text in permanents.items()}
    cards |= {name: ("{0}", "Sorcery", text) for name, text in (ARMIES | SPELLS).items()}
    return cards | {"Genesis": ("{X}{X}{G}", "Sorcery", "Create X X/X green Ooze creature tokens.")}


def scripts(seed: int) -> Iterator[list[str]]:
    """Without end: the cards to cast in one turn, in order."""
    random = Random(seed)
    while True:
        standing = random.choices([*DOUBLERS, *ANTHEMS, *TRIGGERS], k=random.randint(1, 4))
        standing = [name for name in standing for _ in range(random.choice((1, 1, 2, 6)))]
        doublers = ["Twice the Tokens"] * random.randint(5, 11)
        yield [*standing, *doublers, random.choice([*ARMIES]), *random.choices([*SPELLS], k=random.randint(0, 2))]


class Caster:
    """Casts its script with the greatest X, and then attacks with everything."""

    def __init__(self, script: list[str]) -> None:
        self.left = ["Study", *script]

    def decide(self, prompt, view):
        if prompt.purpose is Purpose.PRIORITY and self.left and not view.stack:
            for index, action in enumerate(prompt.actions):
                if view.faces[view.objects[action.object].face].name == self.left[0]:
                    del self.left[0]
                    return (index,)
        if prompt.purpose is Purpose.ATTACKERS:
            return tuple(number for row in range(len(prompt.combatants)) for number in (row, 0))
        if isinstance(prompt, ChooseNumber):
            return (prompt.most,)
        return (0,) if prompt.purpose is Purpose.MULLIGAN else prompt.default


async def _play(server: Serving, script: list[str], most_seconds: float) -> Figures:
    """Until the turn is over, a move is dropped or the server has had that much time."""
    process, caster, dropped = psutil.Process(server.process.pid), Caster(script), 0
    deck = "\n".join(f"{count} {name}" for name, count in (Counter(script) + Counter(Study=90)).items())
    async with clients(server, 2) as (player, spectator):
        table = await player.create_table(
            SeatPlan(), SeatPlan(bot=True, deck=DeckText("60 Forest"), level=BotLevel.FAST)
        )
        await player.take_seat(table, "Player", DeckText(deck), BOT_STOPS)
        await player.expect(Snapshot)
        await _longest_stall(server)
        began, growth, resident, last_turn = server.cpu_seconds(), 0, process.memory_info().rss, 9
        while player.view.status.turn <= last_turn and server.cpu_seconds() - began < most_seconds:
            if prompt := player.prompt:
                player.prompt = None
                await player.answer(prompt.number, caster.decide(prompt, player.view))
                last_turn = last_turn if caster.left else min(last_turn, player.view.status.turn)
            reply = await player.receive()
            growth, resident = max(growth, (now := process.memory_info().rss) - resident), now
            if dropped := isinstance(reply, Error):
                assert "dropped" in reply.message and "failed" not in reply.message, reply.message  # noqa: PT018
            if dropped or player.view.status.winners is not None:
                break
        cpu, stall = server.cpu_seconds() - began, await _longest_stall(server)
        await spectator.join(table.table)
        joining = await _longest_stall(server)
    stalls = {"longest stall, ms": stall, "the same as a spectator joins": joining}
    return {"server CPU s": cpu, **stalls, "most MB in a move": growth / 1e6, "dropped": dropped}


async def _play_all(bench: Bench, turns: Iterable[list[str]], most_seconds: float) -> list[Figures]:
    """Each on a new server, whose memory has not grown yet."""
    tapedeck, results = bench.tapedeck(module="bench.stall_server"), []
    invent_cards(tapedeck, invented())
    for script in turns:
        with tapedeck.serving() as server:
            results.append(await _play(server, script, most_seconds))
    return results


@part
async def big_turns(bench: Bench) -> Figures:
    """Known large turns against a bot. A stall is the server's CPU time while the event loop is held."""
    results = await _play_all(bench, NAMED.values(), bench.sized(60))
    named = zip(NAMED, results, strict=True)
    return {f"{name}: {what}": figure for name, each in named for what, figure in each.items()}


@part
async def generated_turns(bench: Bench) -> Figures:
    """Seeded turns of doublers, anthems, copies and triggers, followed for up to 10 s: the worst of each figure."""
    results = await _play_all(bench, islice(scripts(seed=0), bench.sized(60)), 10)
    worst = {what: max(each[what] for each in results) for what in results[0]}
    return worst | {"dropped": sum(each["dropped"] for each in results), "turns": len(results)}


async def _longest_stall(server: Serving) -> float:
    server.process.send_signal(signal.SIGUSR1)
    return 1000 * float(await asyncio.to_thread(server.process.stdout.readline))
