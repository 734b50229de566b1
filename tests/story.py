"""Rules tests read as small stories that a judge could check. See `Table` and `Player`."""

import re
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import pytest

from domain.cards.shorthand import read_cards
from domain.cards.starter import starter_cards
from domain.engine.engine import Engine
from domain.engine.prompts import ActionKind, Choose, ChooseNumber, Divide
from domain.events.inputs import Answer, Concede, Placement, SeatSetup, Start
from domain.events.mana import written
from domain.events.move import Move
from domain.events.terms import Format, Purpose, Step, Zone
from domain.events.turn import StepBegan
from domain.events.values import EVERY_STOP
from domain.oracle.cards import pin
from domain.state.objects import GameObject

KEY = b"a key for tests"
CANCEL = object()


class GameOver(AssertionError):
    pass


@cache
def known_cards():
    """The starter pool, and the cards typed in tests/cards."""
    typed = sorted((Path(__file__).parent / "cards").glob("*.txt"))
    cards = dict(starter_cards())
    for path in typed:
        for name, card in read_cards(path.read_text(encoding="utf-8")).items():
            assert cards.setdefault(name, card) == card, f"{path.name} has another card named {name}"
    return cards | {card.faces[0].name: card for card in cards.values()}


@cache
def pinned(name):
    return pin(known_cards()[name])


class Table:
    """`you, them = table(you="Neheb, the Eternal; 2 Mountain; hand: Shock", them="tapped Plains")`.

    A side lists its permanents, then any of `hand:`, `graveyard:`, `exile:`, `command:` and `library:` (top first,
    above ten Plains). The first player is in their first main phase, unless `step` says otherwise.
    """

    players = ()

    def __call__(self, *, life=20, step=Step.PRECOMBAT_MAIN, format=Format.CASUAL, rules=None, **sides):
        position = tuple(placed for seat, side in enumerate(sides.values()) for placed in _placements(seat, side))
        seats = tuple(SeatSetup(name, life=life, stops=EVERY_STOP) for name in sides)
        self.engine = Engine(KEY, [pinned(name) for name in sorted({placed.card for placed in position})])
        self.state, self.moves = self.engine.state, []
        self.players = [Player(self, seat) for seat in range(len(seats))]
        self.apply(Start(seats, format, 0, position, rules=rules))
        if step:
            self.advance_to(step)
        return self.players

    @property
    def prompt(self):
        return self.engine.prompt

    @property
    def stack(self):
        """Names, top first."""
        return [self.state.name(id) for id in reversed(self.state.stack)]

    def events(self, kind):
        return self.state.history.this_game(kind)

    def apply(self, input):
        self.moves.append(Move(len(self.moves) + 1, 0, input, self.engine.apply(input)))

    def answer(self, picks=(), cancel=False):
        self.apply(Answer(self.prompt.seat, self.state.waiting.number, tuple(picks), cancel))

    def decide(self):
        """Answers the open question: as the player said they would, or else by its default."""
        picks = self.players[self.prompt.player].picks_for(self.prompt)
        self.answer(cancel=True) if picks is CANCEL else self.answer(picks)

    def run(self, until):
        for _ in range(5000):
            if self.prompt is None:
                raise GameOver("the game ended first: a test that expects that says `with table.ending():`")
            if until():
                return
            self.decide()
        raise AssertionError("the game never got there")

    def ending(self, expected=True):
        """`with table.ending(): table.resolve()`: the game must end before the point that is awaited."""
        return pytest.raises(GameOver) if expected else nullcontext()

    def settle(self):
        """Until somebody has priority."""
        self.run(lambda: self.prompt.purpose is Purpose.PRIORITY)

    def resolve_top(self):
        self.settle()
        top = self.state.stack[-1]
        self.run(lambda: top not in self.state.stack and self.prompt.purpose is Purpose.PRIORITY)

    def resolve(self):
        """Until the stack is empty."""
        self.run(lambda: not self.state.stack and self.prompt.purpose is Purpose.PRIORITY)

    def advance_to(self, step, turn=None, *, resolve=True):
        """To the next time that the step begins, and through whatever triggers then unless `resolve` is false."""
        start = len(self.state.log)

        def there():
            began = self.events(StepBegan)[-1:]
            return began and began[0].n > start * bool(self.moves[1:]) and began[0].step is step

        self.run(lambda: there() and turn in (None, self.state.turn) and self.prompt.purpose is Purpose.PRIORITY)
        if resolve:
            self.resolve()

    def next_turn(self):
        """To the first main phase of the next turn."""
        self.advance_to(Step.PRECOMBAT_MAIN, self.state.turn + 1)


def _placements(seat, side):
    zone, listed = Zone.BATTLEFIELD, []
    for entry in filter(None, map(str.strip, side.split(";"))):
        label, count, tapped, name = re.fullmatch(r"(?:([a-z]+): )?(?:(\d+) )?(tapped )?(.+)", entry).groups()
        zone = Zone(label) if label else zone
        listed += [Placement(seat, zone, known_cards()[name].name, bool(tapped))] * int(count or 1)
    library = [placed for placed in listed if placed.zone is Zone.LIBRARY] + [
        Placement(seat, Zone.LIBRARY, "Plains")
    ] * 10
    return [*reversed(library), *(placed for placed in listed if placed.zone is not Zone.LIBRARY)]


class Player:
    """Taking an action first passes priority to this player, and leaves what it puts on the stack there."""

    def __init__(self, table, seat):
        self.table, self.seat, self.answers = table, seat, []

    def will(self, *answers):
        """Says how coming questions are answered, in order. Any other question gets its default.

        True or False is yes or no; a number is X; a tuple of numbers is a division; a player, an object or a name is
        a pick, and a list of them is several; other text picks the first option that contains it; CANCEL cancels.
        """
        self.answers += answers
        return self

    def picks_for(self, prompt):
        picks = self._fit(self.answers[0], prompt) if self.answers and prompt.purpose is not Purpose.PRIORITY else None
        if picks is None:
            return prompt.default
        del self.answers[0]
        return picks

    def _fit(self, answer, prompt):
        if answer is CANCEL:
            return CANCEL if prompt.cancellable else None
        if isinstance(answer, bool):
            return (int(not answer),) if prompt.purpose is Purpose.YES_OR_NO and prompt.options else None
        if isinstance(answer, int):
            return (answer,) if isinstance(prompt, ChooseNumber) else None
        if isinstance(answer, tuple):
            return answer if isinstance(prompt, Divide) else None
        if not isinstance(prompt, Choose) or prompt.purpose is Purpose.YES_OR_NO:
            return None
        picks = []
        for wanted in answer if isinstance(answer, list) else [answer]:
            free = [(i, option) for i, option in enumerate(prompt.options) if i not in picks]
            if isinstance(wanted, str):
                exact = [i for i, option in free if option.label == wanted]
                picks += (exact or [i for i, option in free if wanted in option.label] or [None])[:1]
            else:
                picks.append(next((i for i, option in free if option.entity == _entity(wanted)), None))
        return None if None in picks else tuple(picks)

    def actions(self, kind=None):
        """What this player can do once priority comes to them."""
        table = self.table
        table.run(lambda: table.prompt.player == self.seat and table.prompt.purpose is Purpose.PRIORITY)
        return [action for action in table.prompt.actions if kind in (None, action.kind)]

    def _find(self, kinds, card, fits):
        state = self.table.state
        for index, action in enumerate(self.actions()):
            obj = state.object(action.object)
            name = obj.now.name if action.face is None else state.cards[obj.card].faces[action.face].name
            if action.kind in kinds and (name == card if isinstance(card, str) else obj.id == card.id) and fits(action):
                return index
        return None

    def _take(self, index, what, answers):
        assert index is not None, f"{what} is not allowed"
        before = self.answers
        self.answers = [answer for answer in answers if answer is not None]
        self.table.answer((index,))
        self.table.settle()
        # What is left was not asked, as a lone legal target is not, or is about something later.
        targets = {
            target
            for id in self.table.state.stack
            for g in self.table.state.objects[id].bindings.targets
            for target in g
        }
        names = {self.table.state.name(target) for target in targets}
        left = [
            a
            for a in self.answers
            if not all(
                x in names if isinstance(x, str) else _entity(x) in targets for x in (a if isinstance(a, list) else [a])
            )
        ]
        self.answers = left + before

    def can_cast(self, card, way=""):
        return self._find((ActionKind.CAST,), card, lambda action: action.keyword == way) is not None

    def cast(self, card, *answers, at=None, way=""):
        """`answers` are for the casting's questions, in order; `at` is a last one, for the target."""
        index = self._find((ActionKind.CAST,), card, lambda action: action.keyword == way)
        self._take(index, f"casting {card}", (*answers, at))

    def play(self, card, *answers):
        self._take(self._find((ActionKind.PLAY_LAND,), card, bool), f"playing {card}", answers)

    def _ability(self, card, text):
        kinds = set(ActionKind) - {ActionKind.CAST, ActionKind.PLAY_LAND}
        return self._find(kinds, card, lambda action: text in action.text or text in action.keyword)

    def can_activate(self, card, text=""):
        return self._ability(card, text) is not None

    def activate(self, card, text="", *answers, at=None):
        """The first of the card's abilities or special actions whose text or keyword contains `text`."""
        self._take(self._ability(card, text), f"activating {card}", (*answers, at))

    def _declaration(self, purpose):
        """The prompt of the coming declaration, or None if the player has nothing to declare."""
        table, step = self.table, Step.DECLARE_ATTACKERS if purpose is Purpose.ATTACKERS else Step.DECLARE_BLOCKERS

        def asked():
            return table.prompt.purpose is purpose and table.prompt.player == self.seat

        start = len(table.state.log)
        table.run(lambda: asked() or (table.prompt.purpose is Purpose.PRIORITY and _began(table, step, start)))
        return table.prompt if asked() else None

    def possible_attackers(self):
        """Goes on to the declaration, and leaves it open."""
        prompt = self._declaration(Purpose.ATTACKERS)
        return [self.table.state.name(row.creature) for row in prompt.combatants] if prompt else []

    def possible_blockers(self):
        prompt = self._declaration(Purpose.BLOCKERS)
        return [self.table.state.name(row.creature) for row in prompt.combatants] if prompt else []

    def attack(self, *creatures, at=None):
        self.attack_each(*((creature, at) for creature in creatures))

    def attack_each(self, *pairs):
        """Each pair is a creature and what it attacks."""
        self._declare(Purpose.ATTACKERS, pairs)

    def block(self, *pairs):
        """Each pair is a blocker and an attacker."""
        self._declare(Purpose.BLOCKERS, pairs)

    def _declare(self, purpose, pairs):
        prompt, state, picks = self._declaration(purpose), self.table.state, []
        assert prompt, f"there are no {purpose} to declare"
        for row, pick in zip(prompt.default[::2], prompt.default[1::2], strict=True):  # A teammate's stay declared.
            id = prompt.combatants[row].creature
            if id in prompt.required and state.objects[id].controller != self.seat and state.has_teams:
                picks += [row, pick]

        def means(wanted, entity):
            return wanted is None or (
                state.name(entity) == wanted if isinstance(wanted, str) else _entity(wanted) == entity
            )

        for creature, foe in pairs:
            rows = [
                i for i, row in enumerate(prompt.combatants) if means(creature, row.creature) and i not in picks[::2]
            ]
            assert rows, f"{creature} cannot be declared"
            foes = [i for i, entity in enumerate(prompt.combatants[rows[0]].candidates) if means(foe, entity)]
            assert foes, f"{creature} cannot be declared against {foe}"
            picks += [rows[0], foes[0]]
        self.table.answer(picks)
        if self.table.prompt and self.table.prompt.purpose not in (purpose, Purpose.BLOCKERS):
            self.table.settle()

    def concede(self):
        self.table.apply(Concede(self.seat))

    @property
    def state(self):
        return self.table.state.players[self.seat]

    @property
    def life(self):
        return self.state.life

    @property
    def mana(self):
        return written((mana.type, mana.count) for mana in self.state.pool)

    def objects(self, zone):
        state = self.table.state
        return [obj for obj in map(state.objects.get, state.zone(zone, self.seat)) if obj.controller == self.seat]

    def __getattr__(self, zone):
        """`you.hand`, `you.battlefield` and so on are lists of names, oldest first."""
        if zone not in tuple(Zone):
            raise AttributeError(zone)
        return [obj.now.name for obj in self.objects(Zone(zone))]

    def __getitem__(self, name):
        """The object with that name, on the battlefield if there is one."""
        found = [obj for zone in (Zone.BATTLEFIELD, *Zone) for obj in self.objects(zone) if obj.now.name == name]
        assert found, f"{name} is nowhere"
        return found[0]

    def size(self, name):
        return f"{self[name].now.power}/{self[name].now.toughness}"


def _began(table, step, start):
    """The step has begun since event `start`, or its combat has ended without it."""
    return any(began.step in (step, Step.END_COMBAT) for began in table.state.history.since(StepBegan, start + 1))


def _entity(wanted):
    return wanted.seat if isinstance(wanted, Player) else wanted.id if isinstance(wanted, GameObject) else None
