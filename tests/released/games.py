"""The tables that a release is made to store. Each story is played over the socket, and returns its people."""

import asyncio
from random import Random

from readings import Defaults, play

from domain.cards.formats import DeckFormat
from domain.events.by_hand import Counters, Life, Tokens
from domain.events.table import Motion
from domain.events.values import Stops
from server.bots.policy import Policy
from server.model.table_facts import Clock, Settings
from server.protocol.fairness import Chat, Propose, Say, Vote
from server.protocol.judging import (
    Address,
    Award,
    CallJudge,
    CorrectGame,
    JoinAsJudge,
    JudgeLog,
    RewindGame,
    Rule,
    TakeCall,
    Warn,
)
from server.protocol.lobby import DeckText
from server.protocol.play import TakeStep
from server.protocol.replay import PlayOn, Source
from server.protocol.table import (
    ConcedeMatch,
    OwnDeck,
    SeatPlan,
    Sideboard,
    Snapshot,
    TableCreated,
    TableStatus,
    Update,
)

NAMES = ("Ann", "Bob", "Zoë")
QUICK = Stops(pass_when_idle=True)
CAREFUL = Stops(pass_when_idle=True, confirm_payment=True)
CARDS = {
    "Borrowed Fire": (
        "{R}",
        "Sorcery",
        "Create a 3/1 red Elemental creature token with haste. Exile it at the beginning of the next end step.\n"
        "Creatures you control get +1/+0 until end of turn.\nScry 2.",
    ),
    "Kiln Yard": (None, "Land", "{T}: Add {R}{R}. Spend this mana only to cast creature spells."),
    "Kiln Hound": ("{2}{R}", "Creature — Dog", "When Kiln Hound enters, draw a card, then discard a card."),
    "Cinder Ward": (
        "{R}",
        "Instant",
        "Prevent the next 3 damage that would be dealt to any target this turn.\n"
        "Draw a card at the beginning of the next turn's upkeep.",
    ),
    "Egg Juggling": ("{R}", "Sorcery", "Juggle three eggs."),
}
EMBERS = DeckText("12 Borrowed Fire\n8 Kiln Hound\n6 Cinder Ward\n8 Kiln Yard\n14 Mountain")
EGGS = DeckText("20 Egg Juggling\n20 Mountain")


def card_data():
    """As MTGJSON's AtomicCards."""
    data = {}
    for name, (cost, type, text) in CARDS.items():
        colors, size = ["R"] * bool(cost), {"power": "2", "toughness": "2"} if "Creature" in type else {}
        data[name] = [{"name": name, "manaCost": cost, "type": type, "text": text, "colors": colors, **size}]
    return {"meta": {}, "data": data}


def smart(player):
    return Policy.SMART.bot(player.seated.seat, Random())


def random(player):
    return Policy.RANDOM.bot(player.seated.seat, Random())


class Peaceful:
    """Plays every card that it can, taps its lands one by one, and never attacks."""

    def __init__(self, player):
        pass

    def decide(self, prompt, view):
        floating = view.players[view.status.waiting].pool
        kinds = {"priority": ("play_land", "cast"), "payment": () if floating else ("mana",)}.get(prompt.purpose, ())
        picks = [index for kind in kinds for index, action in enumerate(prompt.actions) if action.kind == kind]
        return picks[:1] or prompt.default


def main_phase(turn):
    def reached(player):
        status = player.view.status
        own = status.active == player.seated.seat and player.prompt.purpose == "priority"
        return own and status.turn >= turn and status.step == "precombat_main" and not player.view.stack

    return reached


def asked(purpose):
    return lambda player: player.prompt.purpose == purpose


def has_elemental(player):
    view = player.view
    return any(each.kind == "token" and each.zone == "battlefield" for each in view.objects.values())


def resolving(name, *purposes):
    def reached(player):
        view = player.view
        top = view.faces[view.objects[view.stack[-1]].face].name if view.stack else ""
        return name in top and player.prompt.purpose in purposes

    return reached


class Stories:
    def __init__(self, visitors, keys, judge):
        self.visitors, self.keys, self.judge = visitors, keys, judge

    async def sit(self, invitations, decks, stops=QUICK):
        players = [await self.visitors.new(self.keys.get(name)) for name in NAMES[: len(decks)]]
        for player, invitation, name, deck in zip(players, invitations, NAMES, decks, strict=False):
            await player.take_seat(invitation, name, deck, stops)
        return players

    async def open(self, seats, bots=0, format=DeckFormat.CASUAL, **settings):
        creator = await self.visitors.new()
        plans = [SeatPlan()] * seats + [SeatPlan(bot=True)] * bots
        return await creator.create_table(*plans, format=format, settings=Settings(**settings))

    async def begun(self, *decks, stops=QUICK, **options):
        table = await self.open(len(decks), **options)
        return await dealt(await self.sit([table] * len(decks), decks, stops))

    async def reaching(self, until, *decks, bot=smart, **options):
        """Shuffles differ, so a game may end first. It then stays in the store, and another is begun."""
        while not await play(players := await self.begun(*decks, **options), bot, until):
            pass
        return players

    async def as_judge(self, table):
        judge = await self.visitors.new(self.judge["key"])
        await judge.ask(JoinAsJudge(table, self.judge["token"]), TableStatus)
        return judge

    async def played_out(self):
        players = await self.begun("neheb", "brain", listed=True)
        for player, text in zip(players, ("Good luck!", "Viel Glück <b>& have fun</b> 🎲"), strict=True):
            await player.ask(Say(text), Chat)
        await play(players, smart)
        return players

    async def conceded(self):
        return await concede(await self.reaching(main_phase(8), "jailer", "graveyard", bot=random))

    async def takeback(self):
        players = await self.reaching(main_phase(5), "arbiter", "moraug")
        actor, other = sorted(players, key=lambda player: player.prompt is None)
        await play(players, smart, until=lambda player: player.view.status.turn > 6)
        await agree(actor, other, Propose(Motion.TAKEBACK))
        await play(players, smart)
        return players

    async def clocks(self):
        players = await self.reaching(main_phase(4), "moraug", "jailer", clock=Clock(8, 1))
        await agree(*players, Propose(Motion.PAUSE))
        await agree(*players, Propose(Motion.RESUME))
        while players[0].view.status.winners is None:
            await players[0].receive()
        return players

    async def pod(self):
        players = await self.waiting_pod(turn=16)
        await concede(players)
        await play(players, smart, until=main_phase(20))
        return await concede(players)

    async def assisted(self):
        players = await self.waiting_by_hand()
        juggler = next(player for player in players if player.prompt)
        for step in (Life(3), Tokens(1, "Treasure"), Counters("energy", 2)):
            await juggler.ask(TakeStep(step, (juggler.seated.seat,)), Update)
            await juggler.catch_up()
        await play(players, Defaults, until=main_phase(juggler.view.status.turn + 1))
        return await concede(players)

    async def fork(self, parent):
        ann = parent[0]
        table = await ann.ask(PlayOn(Source(ann.status.game, ann.seated.token), 200, seat=0), TableCreated)
        players = await dealt(await self.sit([table], [None]))
        await play(players, smart, until=main_phase(players[0].view.status.turn + 2))
        return await concede(players)

    async def judged(self):
        players = await self.reaching(main_phase(6), "graveyard", "arbiter", clock=Clock(3600))
        await players[0].ask(CallJudge("A life total is wrong."), JudgeLog)
        judge = await self.as_judge(players[0].seated.table)
        await judge.catch_up()
        acts = (
            TakeCall(),
            Address("What happened?", seat=1),
            RewindGame(len(judge.history) - 8),
            CorrectGame(0, Life(2), (0,)),
            Warn(1, "Slow play."),
            Rule("Play on."),
        )
        for act in acts:
            await judge.ask(act, JudgeLog)
            await judge.catch_up()
        await caught_up(players)
        await play(players, smart, until=main_phase(8))
        await judge.catch_up()
        await judge.ask(Award((0,), match=True, text="Bob has had to leave."), JudgeLog)
        return players

    async def tournament_match(self, invitations):
        players = await dealt(await self.sit(invitations, [None, None]))
        await play(players, smart, until=main_phase(4))
        await concede(players)
        for player in players:
            deck = player.latest[OwnDeck]
            await player.send(Sideboard((*deck.main[2:], *deck.sideboard[:2])))
        await play(await dealt(players), smart, until=main_phase(3))
        await players[1].send(ConcedeMatch())
        await players[1].catch_up()
        return players

    async def no_show(self, invitations):
        players = await self.sit(invitations, [None])
        judge = await self.as_judge(invitations[0].table)
        await judge.ask(Award((0,), match=True, text="The opponent has not come."), JudgeLog)
        return players

    async def seating(self):
        return await self.sit([await self.open(2, listed=True)], ["moraug"])

    async def between_games(self):
        players = await self.reaching(main_phase(5), "neheb", "jailer", best_of=3)
        await concede(players)
        await players[0].ask(Say("One more?"), Chat)
        deck = players[0].latest[OwnDeck]
        await players[0].ask(Sideboard((*deck.main[3:], *deck.sideboard[:3])), OwnDeck)
        return players

    async def waiting_pod(self, turn=10):
        decks = ("neheb-commander", "moraug-commander", "neheb-commander")
        return await self.reaching(main_phase(turn), *decks, format=DeckFormat.COMMANDER)

    async def waiting_by_hand(self):
        return await self.reaching(asked("by_hand"), EGGS, EGGS, bot=Peaceful, assisted=True)

    async def waiting_for_a_judge(self):
        players = await self.reaching(main_phase(5), "brain", "arbiter", clock=Clock(3600, 5), listed=True)
        await players[1].ask(CallJudge("How does this card work?"), JudgeLog)
        return players

    def waiting(self):
        """The stories that stop at a question, by name."""

        def embers(until):
            return self.reaching(until, EMBERS, EMBERS, bot=Peaceful, stops=CAREFUL)

        def paying(player):
            return asked("payment")(player) and player.view.players[player.seated.seat].pool

        def paying_with_kiln_yard(player):
            return paying(player) and player.view.players[player.seated.seat].pool == "RR"

        def warded(player):
            turn = player.view.status.turn
            cast = any(
                line.turn == turn and "Cinder Ward" in line.text for line in player.history if line.topic == "stack"
            )
            return cast and not player.view.stack and asked("priority")(player)

        choices = ("objects", "order", "option")
        return {
            "mulligan": self.reaching(asked("mulligan"), "neheb", "arbiter"),
            "priority": self.reaching(main_phase(7), "brain", "graveyard"),
            "response": self.reaching(
                lambda player: player.view.status.turn > 4 and player.view.stack and asked("priority")(player),
                "brain",
                "neheb",
            ),
            "targets": self.reaching(asked("targets"), "neheb", "jailer"),
            "blockers": self.reaching(asked("blockers"), "jailer", "arbiter"),
            "search": self.reaching(resolving("Evolving Wilds", *choices), "moraug", "moraug"),
            "scry": embers(resolving("Borrowed Fire", *choices)),
            "discard": embers(resolving("Kiln Hound", *choices)),
            "payment": embers(lambda player: paying(player) and has_elemental(player)),
            "restricted-mana": embers(paying_with_kiln_yard),
            "prevention": embers(warded),
            "by-hand": self.waiting_by_hand(),
            "waiting-pod": self.waiting_pod(),
            "call": self.waiting_for_a_judge(),
            "against-a-bot": self.reaching(main_phase(3), "neheb", bots=1),
        }


async def dealt(players):
    await asyncio.gather(*(player.expect(Snapshot) for player in players))
    return await caught_up(players)


async def caught_up(players):
    for player in players:
        await player.catch_up()
    return players


async def concede(players):
    """The last player who is still in the game does, unless it has ended meanwhile."""
    if players[0].view.status.winners is not None:
        return players
    loser = next(player for player in reversed(players) if not player.view.players[player.seated.seat].lost)
    await loser.concede()
    await caught_up([loser, *players])
    return players


async def agree(proposer, voter, motion):
    await proposer.send(motion)
    await caught_up([proposer, voter])
    await voter.send(Vote(voter.status.motion.number, yes=True))
    await caught_up([voter, proposer])
