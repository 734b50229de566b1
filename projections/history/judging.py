import re
from collections.abc import Callable, Sequence
from string import Formatter

from domain.events.judging import Act, Judging
from domain.events.terms import Seat
from projections.history.registry import tells
from projections.history.sentences import Sentence, ViewedState, listing
from projections.view import Mention, Topic, Words

_PHRASES = {
    Act.CALLED: "{player} calls a judge",
    Act.CANCELLED: "{player} cancels the call for a judge",
    Act.TOOK_CALL: "Judge {judge} takes the call",
    Act.WENT_AWAY: "Judge {judge} has left the table",
    Act.LOOKED: "Judge {judge} comes to the table, and sees every card",
    Act.DOWNLOADED: "Judge {judge} downloads an archive, which shows every card",
    Act.SPOKE: "Judge {judge} says",
    Act.REPLIED: "{player} speaks to the judge in private",
    Act.ANNOTATED: "Judge {judge} notes, of {quote}",
    Act.WARNED: "Judge {judge} warns {player}",
    Act.REWOUND: "Judge {judge} rewinds the game",
    Act.CORRECTED: "Judge {judge} corrects the game",
    Act.ADDED_TIME: "Judge {judge} gives {player} more time",
    Act.AWARDED_GAME: "Judge {judge} awards the game to {winners}",
    Act.AWARDED_MATCH: "Judge {judge} awards the match to {winners}",
    Act.VOIDED_MATCH: "Judge {judge} declares that the match has no result",
    Act.ALL_LOST: "Judge {judge} gives every player a match loss",
    Act.RULED: "Judge {judge} rules",
}
_IN_PRIVATE = "Judge {judge} speaks to {player} in private"
_SEAT_IN_QUOTE = re.compile(r"<seat (\d)>")


def nameless_quote(text: str, names: Sequence[str]) -> str:
    """A game's log holds no names, so a quoted line has the seats in their place."""
    anybody = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{anybody})(?!\w)", lambda found: f"<seat {names.index(found[0])}>", text)


def act_words(event: Judging, name: Callable[[Seat], Mention], seats: int) -> Words:
    """Without the event's own text."""
    quote = _SEAT_IN_QUOTE.sub(lambda found: name(seat).name if (seat := int(found[1])) < seats else "", event.quote)
    parts: dict[str, Words] = {
        "judge": (Mention(event.judge),),
        "player": () if event.player is None else (name(event.player),),
        "quote": ("“", Mention(quote), "”") if event.quote else ("a hidden event",),
        "winners": listing([name(seat) for seat in event.winners]) or ("nobody, as a draw",),
    }
    phrase = _IN_PRIVATE if event.act is Act.SPOKE and event.player is not None else _PHRASES[event.act]
    pieces = Formatter().parse(phrase)
    return tuple(word for text, part, _, _ in pieces for word in (text, *(parts[part] if part else ())) if word)


@tells(Topic.JUDGE)
def judging(viewed: ViewedState, event: Judging) -> Sentence:
    return Sentence(
        act_words(event, viewed.name, len(viewed.state.players)) + ((": ", Mention(event.text)) if event.text else ())
    )
