"""`python -m bench.corpus`. Exit status is 1 for a difference or a stale entry, and 2 for unusable input."""

import json
import sys
from collections import Counter, defaultdict
from random import Random
from typing import Annotated

import typer

from bench.corpus import restating
from bench.corpus.differences import difference
from bench.corpus.probe import RULES, Phrase, Probe
from bench.corpus.results import STARTER, chosen_cards, compiled, sources
from bench.corpus.words import changes, unnoticed
from server.system.errors import Unusable

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, add_completion=False, pretty_exceptions_enable=False)
BY_HAND = " (by hand)"


@app.command()
def diff(
    old: str,
    new: Annotated[str | None, typer.Argument(help="The working tree, if none is given.")] = None,
    match: Annotated[str | None, typer.Option(help="Only cards whose text matches this regular expression.")] = None,
    card: Annotated[list[str] | None, typer.Option(help="Only this card. May be repeated.")] = None,
) -> None:
    """List the cards whose meaning differs between two commits."""
    cards = chosen_cards(card or (), match)
    if not cards:
        raise Unusable("no card matches")
    changes = {}
    if sources(old) != sources(new):
        after, before = compiled(new, cards), compiled(old, cards)
        for name in cards:
            if before[name].packed != after[name].packed and (
                change := difference(before[name].meaning, after[name].meaning)
            ):
                changes[name] = change
    for name, change in sorted(changes.items(), key=lambda pair: pair[::-1]):
        print(f"{name}: {change}".replace("\n", r"\n"))
    kinds = Counter(change.partition(":")[0] for change in changes.values())
    print(f"{len(changes):,} of {len(cards):,} cards differ", *(f"{n:,} {kind}" for kind, n in kinds.items()), sep="; ")
    raise typer.Exit(bool(changes))


@app.command()
def phrases(
    files: Annotated[list[str] | None, typer.Argument(help="Only the phrases in paths that hold one of these.")] = None,
    at_most: Annotated[int | None, typer.Option(min=0, help="Only phrases that so few cards use.")] = None,
    commit: Annotated[str | None, typer.Option(help="In place of the working tree.")] = None,
    names: Annotated[int, typer.Option(min=0, help="How many cards to name for each phrase.")] = 6,
) -> None:
    """List the grammar's phrases, each with the cards that use it."""
    results = compiled(commit, {RULES: RULES, **chosen_cards()}, trace=True)
    users = defaultdict(set)
    for name, result in results.items():
        label = name + BY_HAND if name != RULES and result.meaning["gap"] else name
        for number in json.loads(result.phrases):
            users[number].add(label)
    grammar = [Phrase(*phrase) for phrase in results[RULES].meaning]
    counts, forms = [], 0
    for numbers in _as_written(grammar):
        phrase, cards = grammar[numbers[0]], set().union(*(users[number] for number in numbers))
        path = f"domain/oracle/{phrase.file}"
        if files and not any(part in path for part in files):
            continue
        # The rules' own text cannot be restated, so a phrase that it uses is never rare.
        counts.append(float("inf") if RULES in cards else len({name.removesuffix(STARTER) for name in cards}))
        forms += len(numbers)
        if at_most is None or counts[-1] <= at_most:
            text = phrase.text.replace("\n", r"\n") + f"  [{len(numbers)} forms]" * (len(numbers) > 1)
            named = "; ".join(sorted(cards, key=lambda name: (name != RULES, BY_HAND in name, name))[:names])
            print(f"{path}:{phrase.line}", f"<{phrase.category}>", text, len(cards), named, sep="\t")
    rare = ", ".join(f"{counts.count(count):,}" for count in range(3))
    print(f"{len(counts):,} phrases in {forms:,} forms; used by 0, 1, 2 cards: {rare}")


def _as_written(grammar: list[Phrase]) -> list[list[int]]:
    """The forms that one call derives, or that a loop makes, can only be deleted together: they count as one phrase."""
    calls = defaultdict(list)
    for number, phrase in enumerate(grammar):
        calls[phrase.file, phrase.call].append(number)
    groups = []
    for numbers in calls.values():
        groups += [[each] for each in numbers] if all(grammar[each].is_quoted for each in numbers) else [numbers]
    return sorted(groups, key=lambda numbers: (grammar[numbers[0]].file, grammar[numbers[0]].line))


@app.command()
def restate(
    pairs: Annotated[list[str], typer.Argument(metavar="CARD TEXT [CARD TEXT]...")],
    line: Annotated[str, typer.Option(help="Words of the real text. The default is the text most like yours.")] = "",
    against: Annotated[str | None, typer.Option(help="Compare with this commit, if the phrase is gone.")] = None,
) -> None:
    """Write restatements, and say whether each card's tree stays the same."""
    if len(pairs) % 2:
        raise Unusable("give a text after each card")
    probe, status = Probe(), 0
    for name, text in zip(pairs[::2], pairs[1::2], strict=True):
        try:
            real, change = restating.restate(probe, name, text, line, against)
            print(f"{name}: {change or 'identical tree'}\n  written for: {real}")
            status = max(status, int(bool(change)))
        except Unusable as error:
            print(f"error: {error}", file=sys.stderr)
            status = 2
    raise typer.Exit(status)


@app.command()
def words(
    match: Annotated[str | None, typer.Option(help="Only cards whose text matches this regular expression.")] = None,
    times: Annotated[int, typer.Option(min=1, help="How often to change a word between the same neighbors.")] = 2,
    seed: Annotated[int, typer.Option(help="Decides which lines those are.")] = 0,
) -> None:
    """List the words that can be dropped or swapped without changing a supported card's tree."""
    meanings = ((name, result.meaning) for name, result in compiled(None, chosen_cards((), match)).items())
    cards = {line: name for name, meaning in meanings if not meaning["gap"] for line in meaning["lines"]}
    tried = list(changes(Random(seed).sample(sorted(cards), len(cards)), times))
    found = sorted(unnoticed(tried))
    for change in found:
        print(change.place, cards.get(change.line, "(restated)"), change.line.replace("\n", r"\n"), sep="\t")
    print(f"{len(found):,} of {len(tried):,} changes to {len(cards):,} lines went unnoticed")
    raise typer.Exit(bool(found))


@app.command()
def check() -> None:
    """List the restatements that match no card, are not understood, or are not needed."""
    problems = [f"{card}: {problem}" for card, problem in restating.stale(Probe())]
    print(*problems or ["Every restatement is needed and understood."], sep="\n")
    raise typer.Exit(bool(problems))


if __name__ == "__main__":
    try:
        app()
    except Unusable as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
