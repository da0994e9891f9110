"""Finds, in one pass, the few rules whose words are in a report, and where those words are."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from tracepin.core.engine.pattern import Pattern
from tracepin.core.engine.rule import Rule
from tracepin.core.literals import Literals
from tracepin.core.report.model import Failure, Report

# How far a match in running text may reach, to either side of its literal.
_REACH = 1500
# A log of many workers repeats itself. Its first and last tellings stand for the rest.
_MOST_PLACES = 12


class Joined:
    """Pieces of text as one string, which can tell where each began."""

    def __init__(self, pieces: Sequence[str], separator: str) -> None:
        self.text = separator.join(filter(None, pieces))
        self._pieces, self._gap = pieces, len(separator)

    @cached_property
    def _starts(self) -> list[int]:
        lengths = (len(piece) + self._gap if piece else 0 for piece in self._pieces)
        return [0, *accumulate(lengths)][:-1]

    def piece_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1


@dataclass(frozen=True)
class Sightings:
    report: Report
    rules: Sequence[Rule]
    """Those that may match."""
    running_text: Joined
    """The report's lines with one space between words, so that wrapping cannot hide a message."""
    _failures: dict[str, list[int]]
    _offsets: dict[str, list[int]]

    def failures_for(self, pattern: Pattern) -> Iterable[Failure]:
        if not pattern.literals:
            return self.report.failures
        found = {at for literal in pattern.literals for at in self._failures.get(literal, ())}
        return [self.report.failures[position] for position in sorted(found)]

    def stretches_for(self, pattern: Pattern) -> Iterator[tuple[int, int]]:
        """The parts of the running text that may hold a match."""
        if not pattern.literals:
            # Each search goes on where the last match ended.
            yield from [(0, len(self.running_text.text))] * _MOST_PLACES
        found = sorted(at for literal in pattern.literals for at in self._offsets.get(literal, ()))
        if len(found) > 2 * _MOST_PLACES:
            found = found[:_MOST_PLACES] + found[-_MOST_PLACES:]
        yield from ((max(offset - _REACH, 0), offset + _REACH) for offset in found)


class _Words:
    def __init__(self, patterns: Iterable[Pattern]) -> None:
        self._words = sorted({word for pattern in patterns for word in pattern.literals})
        self._literals = Literals(self._words, any_case=True)

    def offsets_in(self, text: str) -> dict[str, list[int]]:
        offsets = defaultdict(list)
        for word, start, _ in self._literals.find(text):
            offsets[self._words[word]].append(start)
        return offsets


class Prefilter:
    def __init__(self, rules: Sequence[Rule]) -> None:
        matches = [rule.match for rule in rules]
        self._in_messages = _Words(p for match in matches for p in match.messages)
        self._in_text = _Words(p for m in matches for p in (*m.texts, *m.also, *m.unless))
        self._by_message: dict[str, list[Rule]] = defaultdict(list)
        self._by_text: dict[str, list[Rule]] = defaultdict(list)
        self._always: list[Rule] = []
        for rule in rules:
            patterns = (*rule.match.messages, *rule.match.texts)
            if not patterns or not all(pattern.literals for pattern in patterns):
                self._always.append(rule)
            for literal in {word for p in rule.match.messages for word in p.literals}:
                self._by_message[literal].append(rule)
            for literal in {word for p in rule.match.texts for word in p.literals}:
                self._by_text[literal].append(rule)

    def scan(self, report: Report) -> Sightings:
        messages = Joined([failure.message for failure in report.failures], "\n")
        failures = {
            literal: list(map(messages.piece_at, offsets))
            for literal, offsets in self._in_messages.offsets_in(messages.text).items()
        }
        running_text = Joined(list(map(" ".join, map(str.split, report.lines))), " ")
        offsets = self._in_text.offsets_in(running_text.text)
        nearby = [
            *self._always,
            *(rule for literal in failures for rule in self._by_message[literal]),
            *(rule for literal in offsets for rule in self._by_text.get(literal, ())),
        ]
        by_id = {rule.id: rule for rule in nearby}
        return Sightings(report, [by_id[i] for i in sorted(by_id)], running_text, failures, offsets)
