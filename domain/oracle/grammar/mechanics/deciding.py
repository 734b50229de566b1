"""Votes (CR 701.38), piles (CR 700.3) and cards from outside the game."""

from msgspec.structs import replace

from domain.abilities.amounts import ThatMuch
from domain.abilities.conditions import Negated
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Did, If, Paragraph, Select, Sequence
from domain.abilities.filters import Called, OfSubtype
from domain.abilities.groups import Among
from domain.abilities.instead import Unreplaced, Would
from domain.abilities.kinds import Standing
from domain.abilities.node import Effect, Filter
from domain.abilities.selectors import Recalled, You
from domain.events.slots import Quantity, Slot
from domain.events.terms import Zone
from domain.mechanics.bidding import BidLife
from domain.mechanics.deciding import (
    ActorAmong,
    FinishVoting,
    PickPile,
    Separate,
    Vote,
    Voters,
    Votes,
    VotesAgain,
    VotesAsYouChoose,
    VotesFor,
    WinsVote,
)
from domain.mechanics.noted_types import NoteNewType, TypesNoted
from domain.mechanics.sideboard import Wish
from domain.oracle.grammar.conditions import CONDITION, IS
from domain.oracle.grammar.descriptions import UNPLACED
from domain.oracle.grammar.forms import ACTION, CLAUSE, verb
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.nouns import EVERYONE, THING
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.grammar.players import OTHER_PLAYERS, PLAYERS
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.sentences import EACH
from domain.oracle.grammar.triggers import HAPPENING, Trigger
from domain.oracle.pronouns import THAT_PLAYER
from domain.oracle.syntax import Category, require, said, series

_BALLOT = Category[str]("ballot")
_BALLOT.token(lambda token: token[1:-1] if token.startswith('"') else None)  # One of several words.
_BALLOT.token(lambda token: token.lower() if token.isalpha() and token not in ("a", "an", "or", "the", "up") else None)
_IN_TURN, _IN_SECRET = "starting with you , each player votes for", "each player secretly votes for"
series("ballots", "ballot", ",")
CLAUSE.add(f"{_IN_TURN} <ballots> [,] or <ballot>", lambda first, last: Vote((*first, last)))
CLAUSE.add(
    f"{_IN_SECRET} <ballot> or <ballot> , then those votes are revealed", lambda *words: Vote(words, secret=True)
)
CLAUSE.add(f"{_IN_TURN} <indefinite>", lambda among: Vote(among=among))
_CANDIDATES = Category[Vote]("candidates")
_CANDIDATES.add("<indefinite>", lambda among: Vote(among=among))
_CANDIDATES.add("up to one <description>", lambda among: Vote(among=among, optional=True))
_CANDIDATES.words({"a player": Vote(among=EVERYONE), "another player": Vote(among=OTHER_PLAYERS)})
CLAUSE.add(f"{_IN_SECRET} <candidates> , then those votes are revealed", lambda vote: replace(vote, secret=True))
COUNTED.add("(vote|votes) (<players>|<things>) received", VotesFor)
CLAUSE.add(
    "you may reveal a card you own named ~ from outside the game and put it into your hand",
    lambda: Wish((Called("~"),)),
)

CONDITION.add("<ballot> gets more votes [<:or the vote is tied>]", lambda word, tied: WinsVote(word, bool(tied)))
CONDITION.add("<ballot> has the most votes or is tied for most votes", lambda word: WinsVote(word, True))
COUNTED.add("<ballot> (vote|votes)", Votes)
EACH.add("<ballot> vote", Voters)
PLAYERS.words({"the voter": THAT_PLAYER})
HAPPENING.words({"players finish voting": Trigger((FinishVoting(),))})
IS.add(
    "voted for a choice you <:voted|didn't vote> for",
    lambda how: ActorAmong(Recalled(Slot.VOTED_ALIKE if how == "voted" else Slot.VOTED_OTHERWISE, players=True)),
)
STANDING.add(
    "while voting , you <:may vote an additional time|get an additional vote>",
    lambda how: Standing(You(), (VotesAgain(how.startswith("may")),)),
)
STANDING.add("you choose how <players> (vote|votes)", lambda who: Standing(who, (VotesAsYouChoose(),)))
THING.add(
    "each <bare description> with the most votes or tied for most votes", lambda _: Among(Recalled(Slot.MOST_VOTES))
)

verb("separate <objects> into two piles", Separate)
verb("separate <objects> into a face-down pile and a face-up pile", lambda what: Separate(what, one_face_up=True))
_PILE, _OTHER_PILE = Among(Recalled(Slot.PILE)), Among(Recalled(Slot.OTHER_PILE))
THING.add("all <bare description> in the pile of (your|their|that player 's) choice", lambda _: PickPile())
verb("choose (one of those piles|a pile|one pile)", lambda: Select(PickPile()))
verb(
    "put <:one pile|that pile> <destination> and the other <destination>",
    lambda which, first, second: Sequence((first(PickPile() if which == "one pile" else _PILE), second(_OTHER_PILE))),
)


def _cards(what: Objects) -> tuple[Filter, ...]:
    require(what.places == UNPLACED)
    return what.filters


_OUTSIDE = "(a|an) <bare description> you own from outside the game"
CLAUSE.add(f"you may reveal {_OUTSIDE} and put it into your hand", lambda what: Wish(_cards(what)))
CLAUSE.add(
    f"[<:you may>] put {_OUTSIDE} <:into your hand|on top of your library>",
    lambda may, what, to: Wish(_cards(what), revealed=False, optional=bool(may), to=Zone(to.split()[-1])),
)
CLAUSE.add(
    f"you may reveal {_OUTSIDE} or choose a face-up <bare description> you own in exile . put that card into your hand",
    lambda what, same: require(what == same) or Wish(_cards(what), or_exiled=True),
)


@ACTION("learn")
def _learn() -> Effect:
    """CR 701.48a."""
    rummage = said(INSTRUCTIONS, "You may discard a card. If you do, draw a card.")
    return Paragraph((Unreplaced(Would.LEARN, Sequence((rummage, If(Negated(Did()), Wish((OfSubtype("Lesson"),)))))),))


CLAUSE.add(
    "<things> (bid|bids) life , and you start with a bid of (<integer>|any number)",
    lambda who, opening=None: require(who.means_players) or BidLife(who, opening),
)
PLAYERS.words({"the high bidder": Recalled(Slot.PICKED, players=True)})
TERM.words({"the high bid": ThatMuch(Quantity.RESULT)})
ACTION.add(
    "note (a creature type|one of <object's> creature types) that hasn't been noted for ~",
    lambda of=None: NoteNewType("creature type", of=of),
)
COUNTED.add("creature (type|types) noted for <thing>", TypesNoted)
