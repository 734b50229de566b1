"""`tapedeck deck`."""

from pathlib import Path
from typing import Annotated

import typer

from domain.cards.formats import DeckFormat
from server.cli.terminal import JsonOption, Status, say, say_json
from server.system.home import home

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Check deck lists.")


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A deck list as text, XML or CSV.")],
    format: Annotated[
        DeckFormat | None, typer.Option(case_sensitive=False, help="Also check that it is legal in this format.")
    ] = None,
    commander: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="The commander, if the list does not say. Repeat it for partners."),
    ] = None,
    one_game: Annotated[bool, typer.Option("--one-game", help="Ask nothing of the sideboard.")] = False,
    assisted: Annotated[bool, typer.Option("--assisted", help="Accept cards that would be played by hand.")] = False,
    json: JsonOption = False,
) -> None:
    """Read a deck list, and say whether its cards are known, supported and legal."""
    from server.cards.catalogue import Catalogue
    from server.cards.decks import Terms, check_deck_file
    from server.cards.verdicts import Verdicts
    from server.trust.rules_version import RULES_VERSION

    terms, verdicts = Terms(not one_game, assisted), Verdicts(home(), RULES_VERSION)
    report = check_deck_file(file, Catalogue(home()), format, commander or (), terms, verdicts)
    deck = report.deck
    if json:
        say_json(
            {
                "main": len(deck.main),
                "sideboard": len(deck.sideboard),
                "commanders": deck.commanders,
                "unknown": report.unknown,
                "unsupported": report.unsupported,
                "assisted": report.assisted,
                "problems": report.problems,
                "notes": report.notes,
            }
        )
    else:
        say(f"Main deck: {len(deck.main)}. Sideboard: {len(deck.sideboard)}.")
        for name in deck.commanders:
            say(f"Commander: {name}")
        for line in (*report.faults, *(f"assisted: {card}" for card in report.assisted)):
            say(f"  {line}")
        for note in dict.fromkeys((*report.notes, *report.remedies)):
            say(f"  note: {note}")
        if report.candidates and not deck.commanders:
            say(f"Name the commander with --commander. It could be: {'; '.join(report.candidates)}")
        if not report.playable:
            say("The deck can't be played.")
        elif format:
            say(f"The deck can be played in {format.title()}.")
        else:
            say("The deck can be played. Give --format to check legality too.")
    raise typer.Exit(Status.SUCCESS if report.playable else Status.NEGATIVE)
