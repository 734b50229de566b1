"""How the grammar is written and matched: a phrase beside its meaning.

    AMOUNT.add("the number of <description>", Count)

`notation.py` says what a phrase is made of. The meaning is called with one argument for each slot, None for those of an
absent optional part. Of a category's phrases the longest match wins. A slot takes its longest match and is not tried
again. Of a group's options, the first with which the rest of the phrase matches is taken.

Two phrases that match the same words must mean the same, unless one was added as a `fallback`, which gives way to the
other. So the order in which phrases are added never matters.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, Generic, TypeVar

from msgspec import Struct

from domain.oracle.notation import Beginnings, beginnings, first_step
from domain.oracle.tokens import Tokens

T = TypeVar("T")
M = TypeVar("M", bound=Callable[..., Any])
MOST_REMEMBERED = 4_096
"""Tokens. Nearly all the words of rules text fit, so that only names and quotations come and go."""
_RANK = itemgetter(0, 1)
_CATEGORIES: dict[str, Category[Any]] = {}


class NotUnderstood(Exception):
    """Raised by a meaning whose words fit, but which cannot say what they say."""


class Ambiguous(Exception):
    """Two phrases give the same words different meanings."""

    def __init__(self, words: str, *phrases: str) -> None:
        super().__init__("{} (it can be read as {!r} or as {!r})".format(words, *sorted(phrases)))


def require(condition: object) -> Any:
    """Returns None, so that a short meaning can be `require(...) or value`."""
    if not condition:
        raise NotUnderstood


class _Phrase(Struct, frozen=True):
    text: str
    meaning: Callable[..., Any]
    fallback: bool = False


_Values = tuple[Any, ...]
_Match = tuple[int, bool, _Phrase, _Values]
"""Where it ends, whether it is no fallback, the phrase, and its slots' values."""
_Unfinished = tuple[_Phrase, str]
"""A phrase, and what is left of it."""
_Begun = Mapping[str, tuple[_Phrase, ...]]
"""The categories that can begin with a token. Each has a phrase for each of its tests that accepts the token."""


class Category(Generic[T]):
    """A kind of phrase, such as an amount or a condition. Any file may add to it."""

    def __init__(self, name: str) -> None:
        assert name not in _CATEGORIES, f"there are two categories called {name}"
        _CATEGORIES[name] = self
        self._name = name
        self._phrases: list[_Phrase] = []
        self._tests: list[Callable[[str], T | None]] = []
        self._root: _Branch | None = None

    def add(self, phrase: str, meaning: Callable[..., T], *, fallback: bool = False) -> None:
        self._phrases.append(_Phrase(phrase, meaning, fallback))
        self._changed()

    def __call__(self, phrase: str, *, fallback: bool = False) -> Callable[[M], M]:
        """`add`, as a decorator."""

        def register(meaning: M) -> M:
            self.add(phrase, meaning, fallback=fallback)
            return meaning

        return register

    def words(self, meanings: Mapping[str, T], *, fallback: bool = False) -> None:
        """Phrases with no slots."""
        for phrase, value in meanings.items():
            self.add(phrase, _constant(value), fallback=fallback)

    def token(self, test: Callable[[str], T | None]) -> None:
        """Single tokens, as they are spelled, for which the test gives a value."""
        self._tests.append(test)
        self._changed()

    def _changed(self) -> None:
        self._root = None
        for index in _openings, _tests, _begun_by:
            index.cache_clear()

    def parse(self, tokens: Tokens, index: int) -> tuple[int, T] | None:
        """Where the longest match ends, and its meaning. Raises Ambiguous."""
        if (key := (self._name, index)) in tokens.memo:
            return tokens.memo[key]
        if (accepted := _begun_by(tokens.raw[index]).get(self._name)) is None:
            return None
        matches: list[_Match] = []
        for phrase in accepted:
            matches.append((index + 1, True, phrase, ()))
            tokens.furthest = max(tokens.furthest, index + 1)
        if self._root is None:
            self._root = _Branch([(phrase, phrase.text) for phrase in self._phrases])
        self._root.match(tokens, index, (), matches)
        best = tokens.memo[key] = _best(matches, tokens, index) if matches else None
        return best

    def read(self, tokens: Tokens) -> T | None:
        """The meaning of the whole text, if it has one."""
        found = self.parse(tokens, 0)
        return found[1] if found and found[0] == tokens.end else None


def _best(matches: list[_Match], tokens: Tokens, start: int) -> tuple[int, Any] | None:
    """Those that rank below the first with a meaning are not asked."""
    if len(matches) > 1:
        matches.sort(key=_RANK, reverse=True)
    best: tuple[int, Any] | None = None
    winner = matches[0][2]
    for end, _, phrase, values in matches:
        if best and (end < best[0] or phrase.fallback > winner.fallback):
            break
        try:
            meaning = phrase.meaning(*values)
        except NotUnderstood:
            continue
        if not best:
            best, winner = (end, meaning), phrase
        elif meaning != best[1]:
            raise Ambiguous(tokens.between(start, end), winner.text, phrase.text)
    return best


def said(category: Category[T], text: str) -> T:
    """What the text means. Its pronouns are linked later, with the ability that it becomes part of.

    Only for use inside a meaning: the grammar is not complete while it is being imported.
    """
    if (meaning := category.read(Tokens(text))) is None:
        raise NotUnderstood
    return meaning


def _constant(value: T) -> Callable[[], T]:
    return lambda: value


def series(name: str, item: str, joints: str) -> Category[tuple[Any, ...]]:
    """A category for one or more of another, with these words between them."""
    category = Category[tuple[Any, ...]](name)
    category.add(f"<{item}> [({joints}) <{name}>]", lambda first, rest: (first, *(rest or ())))
    return category


@cache
def _openings() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The categories with a phrase that can begin with each word, and with each category."""
    by_word, by_slot = defaultdict(set), defaultdict(set)
    for name, category in _CATEGORIES.items():
        for phrase in category._phrases:
            first = beginnings(phrase.text)
            for word in first.words:
                by_word[word].add(name)
            for slot in first.slots:
                by_slot[slot].add(name)
    return dict(by_word), dict(by_slot)


@cache
def _tests() -> list[tuple[str, Callable[[str], object]]]:
    return [(name, test) for name, category in _CATEGORIES.items() for test in category._tests]


@lru_cache(MOST_REMEMBERED)
def _begun_by(token: str) -> _Begun:
    by_word, by_slot = _openings()
    begun: dict[str, tuple[_Phrase, ...]] = dict.fromkeys(by_word.get(token.lower(), ()), ())
    for name, test in _tests() if token else ():
        if (value := test(token)) is not None:
            begun[name] = (*begun.get(name, ()), _Phrase(token, _constant(value)))
    waiting = list(begun)
    for name in waiting:
        for outer in by_slot.get(name, ()):
            if outer not in begun:
                begun[outer] = ()
                waiting.append(outer)
    return begun


class _Ways(Struct):
    """How the phrases of a branch go on."""

    ended: list[_Phrase] = []
    after_word: dict[str, _Branch] = {}
    after_slot: dict[str, _Branch] = {}
    alone_at_word: dict[str, list[_Unfinished]] = {}
    alone: list[tuple[_Phrase, str, Beginnings]] = []


class _Branch(Struct):
    """Phrases that are alike so far, so that the word or slot which comes next is tried once for all that share it.

    A phrase goes on alone from its first group, because it may try a later option only if the earlier ones fail.
    """

    phrases: list[_Unfinished]
    ways: _Ways | None = None

    def match(self, tokens: Tokens, index: int, values: _Values, matches: list[_Match]) -> None:
        if (ways := self.ways) is None:
            ways = self.ways = _sorted(self.phrases)
        for phrase in ways.ended:
            matches.append((index, not phrase.fallback, phrase, values))
        if (word := tokens.words[index]) in ways.after_word:
            if index >= tokens.furthest:
                tokens.furthest = index + 1
            ways.after_word[word].match(tokens, index + 1, values, matches)
        for phrase, rest in ways.alone_at_word.get(word, ()):
            if whole := _match_alone(rest, tokens, index, values):
                matches.append((whole[0], not phrase.fallback, phrase, whole[1]))
        if not (ways.after_slot or ways.alone):
            return
        begun = _begun_by(tokens.raw[index])
        for name in filter(begun.__contains__, ways.after_slot):
            if found := _CATEGORIES[name].parse(tokens, index):
                ways.after_slot[name].match(tokens, found[0], (*values, found[1]), matches)
        for phrase, rest, first in ways.alone:
            may_match = first.can_be_empty or word in first.words or not begun.keys().isdisjoint(first.slots)
            if may_match and (whole := _match_alone(rest, tokens, index, values)):
                matches.append((whole[0], not phrase.fallback, phrase, whole[1]))


def _sorted(phrases: list[_Unfinished]) -> _Ways:
    ways = _Ways()
    for phrase, rest in phrases:
        if not rest:
            ways.ended.append(phrase)
        elif (step := first_step(rest)).word or (step.slot and not step.with_text):
            branches = ways.after_word if step.word else ways.after_slot
            if (piece := step.word or step.slot) not in branches:
                branches[piece] = _Branch([])
            branches[piece].phrases.append((phrase, step.rest))
        elif (first := beginnings(rest)).slots or first.can_be_empty:
            # Even a phrase whose every part is optional is tried only at a token that can begin it.
            ways.alone.append((phrase, rest, Beginnings(first.words, first.slots) if rest == phrase.text else first))
        else:
            for word in first.words:
                ways.alone_at_word.setdefault(word, []).append((phrase, rest))
    return ways


def _match_alone(rest: str, tokens: Tokens, index: int, values: _Values) -> tuple[int, _Values] | None:
    while rest:
        if (step := first_step(rest)).word:
            if tokens.words[index] != step.word:
                return None
            if (index := index + 1) > tokens.furthest:
                tokens.furthest = index
        elif step.slot:
            if not (found := _CATEGORIES[step.slot].parse(tokens, index)):
                return None
            values += (found[1], tokens.between(index, found[0])) if step.with_text else (found[1],)
            index = found[0]
        elif step.options:
            for given, option in step.options:
                if whole := _match_alone(option, tokens, index, values + given):
                    return whole
            return None
        else:
            for words in step.unless:
                if _match_alone(words, tokens, index, ()):
                    return None
        rest = step.rest
    return index, values
