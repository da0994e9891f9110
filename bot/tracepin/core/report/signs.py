"""Asks many short patterns of one text, and runs each only where one of its words stands.

`re` takes as long to try one pattern on every line as this takes to find the words of all.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from tracepin.core.engine.pattern_shape import required_words
from tracepin.core.literals import Literals

# Further than any of the patterns reaches, to either side of its word.
_REACH = 48
# Beyond this, one search of the whole text is quicker.
_MOST_PLACES = 50


class Signs:
    """Its answers name each pattern by its position."""

    def __init__(self, patterns: Iterable[re.Pattern[str]], *, any_case: bool = False) -> None:
        """`any_case` is for patterns that ignore case, or that are given lower-case text."""
        self._patterns = list(patterns)
        words: list[str] = []
        self._owners: list[int] = []
        for position, pattern in enumerate(self._patterns):
            if not (required := required_words(pattern.pattern, shortest=2)):
                raise ValueError(f"some matches of {pattern.pattern!r} have no word to look for")
            words += required
            self._owners += [position] * len(required)
        self._literals = Literals(words, any_case=any_case)

    def shown_in(self, text: str) -> Iterator[int]:
        """The patterns that match somewhere in the text, in order."""
        places = defaultdict(list)
        for word, start, end in self._literals.find(text):
            places[self._owners[word]].append((start, end))
        return (at for at in sorted(places) if _matches(self._patterns[at], text, places[at]))

    def by_line(self, lines: Sequence[str]) -> dict[int, set[int]]:
        """The lines in which some patterns may match, each with those patterns."""
        ends = list(accumulate(map(len, lines)))
        suspects = defaultdict(set)
        for word, start, _ in self._literals.find("".join(lines)):
            suspects[bisect_right(ends, start)].add(self._owners[word])
        return dict(suspects)


def _matches(pattern: re.Pattern[str], text: str, places: list[tuple[int, int]]) -> bool:
    if len(places) > _MOST_PLACES:
        return bool(pattern.search(text))
    for start, end in places:
        if found := pattern.search(text, max(start - _REACH, 0), end + _REACH):
            # The end of a stretch looks like the end of a word, so a match there proves nothing.
            return bool(pattern.search(text, found.start()))
    return False
