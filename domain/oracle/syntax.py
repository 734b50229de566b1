"""How the grammar is written: a phrase beside its meaning, compiled to parsy combinators.

    AMOUNT.add("the number of <description>", Count)

A phrase is made of words, `<category>` slots, `[optional parts]` and `(one|or another)`. `<:this|that>` passes on the
words that matched, `<"category>` passes on a slot's value and then its text, and `!(words)` must not come next. The
meaning is called with one argument for each slot, None for those of an absent optional part. Of a category's phrases
the longest match wins. A slot takes its longest match and is not tried again.

Two phrases that match the same words must mean the same, unless one was added as a `fallback`, which gives way to the
other. So the order in which phrases are added never matters.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar, cast

from parsy import Parser, Result, forward_declaration, regex, string

from domain.oracle.tokens import Tokens, split

T = TypeVar("T")
M = TypeVar("M", bound=Callable[..., Any])
MOST_REMEMBERED = 20_000
"""Tokens, for each category. All real cards together have fewer."""
_Parse = Callable[[Any, int], Result]
"""What a parsy `Parser` wraps. Chains call these directly, which halves their cost."""
_FAILURE: Result = Result(False, -1, None, -1, frozenset())
_RANK = itemgetter(0)
_FIRST_WORD = re.compile(r"[A-Za-z]+(?= |$)")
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


def _success(index: int, value: object) -> Result:
    return Result(True, index, value, -1, _FAILURE.expected)


class _Phrase:
    """It is compiled when a token that could begin it is first met, as a game needs few of the grammar's phrases."""

    def __init__(self, text: str, meaning: Callable[..., Any], fallback: bool) -> None:
        self.text, self.meaning, self.fallback = text, meaning, fallback
        self._first_word = word[0].lower() if (word := _FIRST_WORD.match(text)) else None

    def starts(self, token: str) -> bool:
        return token.lower() == self._first_word if self._first_word else self._part.starts(token)

    @cached_property
    def parser(self) -> _Parse:
        return self._part.then(_end)

    @cached_property
    def _part(self) -> _Part:
        return cast(_Part, _PHRASE.parse(self.text))


class _Token(_Phrase):
    """A token that a category's test has accepted."""

    def __init__(self, token: str, value: object) -> None:
        super().__init__(token, _constant(value), fallback=False)
        self.parser = _any_token


def _any_token(tokens: Any, index: int) -> Result:
    tokens.furthest = max(tokens.furthest, index + 1)
    return _success(index + 1, ())


class Category(Generic[T]):
    """A kind of phrase, such as an amount or a condition. Any file may add to it."""

    def __init__(self, name: str) -> None:
        assert name not in _CATEGORIES, f"there are two categories called {name}"
        _CATEGORIES[name] = self
        self._phrases: list[_Phrase] = []
        self._by_token: dict[str, list[_Phrase]] = {}
        self._tests: list[Callable[[str], T | None]] = []

    def add(self, phrase: str, meaning: Callable[..., T], *, fallback: bool = False) -> None:
        self._phrases.append(_Phrase(phrase, meaning, fallback))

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

    def starting_with(self, token: str) -> list[_Phrase]:
        if (found := self._by_token.get(token)) is None:
            found = [_Token(token, value) for test in self._tests if token and (value := test(token)) is not None]
            found += [phrase for phrase in self._phrases if phrase.starts(token)]
            if len(self._by_token) < MOST_REMEMBERED:
                self._by_token[token] = found
        return found

    def parse(self, tokens: Any, index: int) -> Result:
        """Raises Ambiguous."""
        if (phrases := self._by_token.get(tokens.raw[index])) is None:
            phrases = self.starting_with(tokens.raw[index])
        if not phrases:
            return _FAILURE
        if (best := tokens.memo.get((id(self), index))) is None:
            matches = []
            for phrase in phrases:
                if (result := phrase.parser(tokens, index)).status:
                    matches.append(((result.index, not phrase.fallback), phrase, result.value))
            best = tokens.memo[id(self), index] = _best(matches, tokens, index) if matches else _FAILURE
        return best

    def read(self, tokens: Tokens) -> T | None:
        """The meaning of the whole text, if it has one."""
        result = self.parse(tokens, 0)
        return result.value if result.status and result.index == tokens.end else None


def _best(matches: list[tuple[tuple[int, bool], _Phrase, Any]], tokens: Tokens, start: int) -> Result:
    """Each match has its rank, its phrase and its slots' values. Those below the first with a meaning are not asked."""
    matches.sort(key=_RANK, reverse=True)
    best, best_rank, best_text = _FAILURE, (-1, False), ""
    for rank, phrase, values in matches:
        if rank < best_rank:
            break
        try:
            meaning = phrase.meaning(*values)
        except NotUnderstood:
            continue
        if not best.status:
            best, best_rank, best_text = _success(rank[0], meaning), rank, phrase.text
        elif meaning != best.value:
            raise Ambiguous(tokens.between(start, best.index), best_text, phrase.text)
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


class _Part(NamedTuple):
    """A piece of a phrase. `then` makes the parser for it and all that follows, so that options can be undone."""

    then: Callable[[_Parse], _Parse]
    starts: Callable[[str], bool]
    slots: int = 0
    optional: bool = False


def _end(_: object, index: int) -> Result:
    return _success(index, ())


def _before(values: tuple[Any, ...], rest: Result) -> Result:
    return _success(rest.index, values + rest.value) if rest.status else _FAILURE


def _word(word: str) -> _Part:
    def then(rest: _Parse) -> _Parse:
        def parse(tokens: Any, index: int) -> Result:
            if tokens.words[index] != word:
                return _FAILURE
            if index >= tokens.furthest:
                tokens.furthest = index + 1
            return rest(tokens, index + 1)

        return parse

    return _Part(then, lambda token: token.lower() == word)


def _slot(name: str) -> _Part:
    with_text, name = name.startswith('"'), name.lstrip('"')

    def then(rest: _Parse) -> _Parse:
        def parse(tokens: Any, index: int) -> Result:
            if not (found := _CATEGORIES[name].parse(tokens, index)).status:
                return _FAILURE
            values = (found.value, tokens.between(index, found.index)) if with_text else (found.value,)
            return _before(values, rest(tokens, found.index))

        return parse

    return _Part(then, lambda word: bool(_CATEGORIES[name].starting_with(word)), 1 + with_text)


def _giving(values: tuple[Any, ...]) -> _Part:
    def then(rest: _Parse) -> _Parse:
        return (lambda tokens, index: _before(values, rest(tokens, index))) if values else rest

    return _Part(then, lambda word: False, len(values), optional=True)


def _unless_followed_by(part: _Part) -> _Part:
    ahead = Parser(part.then(_end)).should_fail("lookahead")
    return _Part(lambda rest: ahead.then(Parser(rest)), lambda word: False, optional=True)


def _any_of(tests: list[Callable[[str], bool]]) -> Callable[[str], bool]:
    return tests[0] if len(tests) == 1 else lambda token: any(test(token) for test in tests)


def _chain(parts: list[_Part]) -> _Part:
    def then(rest: _Parse) -> _Parse:
        for part in reversed(parts):
            rest = part.then(rest)
        return rest

    leading = next((i + 1 for i, part in enumerate(parts) if not part.optional), len(parts))
    starts = [part.starts for part in parts[:leading]]
    optional = all(part.optional for part in parts)
    return _Part(then, _any_of(starts), sum(part.slots for part in parts), optional)


def _either(parts: list[_Part]) -> _Part:
    def then(rest: _Parse) -> _Parse:
        options = [part.then(rest) for part in parts]

        def parse(tokens: Any, index: int) -> Result:
            for option in options:
                if (result := option(tokens, index)).status:
                    return result
            return _FAILURE

        return parse if len(options) > 1 else options[0]

    optional = any(part.optional for part in parts)
    return _Part(then, _any_of([part.starts for part in parts]), parts[0].slots, optional)


def _words(text: str) -> Iterable[_Part]:
    return map(_word, map(str.lower, split(text)))


def _captured(options: str) -> _Part:
    return _either([_chain([*_words(option), _giving((option,))]) for option in options.split("|")])


_PHRASE = forward_declaration()
_OPTIONS = _PHRASE.sep_by(string("|"), min=1)
_WORDS = regex(r"[^<\[\]()|!]+").map(cache(lambda text: _chain([*_words(text)])))
_BY_OPENING = {
    "<": regex(r"<([^>]+)>", group=1).map(cache(lambda slot: _captured(slot[1:]) if slot[0] == ":" else _slot(slot))),
    "!": (string("!(") >> _OPTIONS << string(")")).map(_either).map(_unless_followed_by),
    "(": (string("(") >> _OPTIONS << string(")")).map(_either),
    "[": (string("[") >> _OPTIONS << string("]")).map(lambda ps: _either([*ps, _giving((None,) * ps[0].slots)])),
}
_PIECE = Parser(lambda text, index: _BY_OPENING.get(text[index : index + 1], _WORDS)(text, index))
_PHRASE.become(_PIECE.at_least(1).map(_chain))
