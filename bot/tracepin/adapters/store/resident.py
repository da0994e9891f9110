"""Which repositories' duplicate indexes stay in memory between two searches."""

from __future__ import annotations

import threading
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import Engine

from tracepin.adapters.store.entries import StoredIndex

# Loading so few takes less time than one request to GitHub. Such indexes have a small budget of
# their own, so that any number of them neither fills the memory nor pushes a costly one out.
_SMALL_INDEX = 250
_SMALL_BUDGET = 2000
# No index counts for more than this part of the budget, so that this many fit whatever their size.
_ALWAYS_FITTING = 8
# What even an empty index takes, in issues.
_OVERHEAD = 5


class _Kept(NamedTuple):
    loaded: StoredIndex
    issues: int


class ResidentIndexes:
    """The least recently searched go first. Threads may share it."""

    def __init__(self, engine: Engine, budget: int) -> None:
        self._engine, self._lock = engine, threading.Lock()
        share = budget // _ALWAYS_FITTING
        self._small = LRUCache[int, _Kept](_SMALL_BUDGET, lambda kept: kept.issues + _OVERHEAD)
        self._large = LRUCache[int, _Kept](budget, lambda kept: min(kept.issues, share))
        # An index that a pass holds is found here, kept or not, and so is never loaded twice over.
        self._alive = WeakValueDictionary[tuple[int, float], StoredIndex]()

    def of(self, repository_id: int, first_seen_at: float) -> StoredIndex:
        # Another node may have erased the repository, whose revisions then start again.
        key = repository_id, first_seen_at
        with self._lock:
            index = self._alive.get(key)
            if index is None:
                index = self._alive[key] = StoredIndex(self._engine, repository_id, self._keep)
            return index

    def drop(self, repository_id: int) -> None:
        with self._lock:
            self._forget(repository_id)

    def _keep(self, index: StoredIndex, issues: int) -> None:
        with self._lock:
            self._forget(index.repository_id)
            cache = self._small if issues <= _SMALL_INDEX else self._large
            cache[index.repository_id] = _Kept(index, issues)

    def _forget(self, repository_id: int) -> None:
        for cache in (self._small, self._large):
            cache.pop(repository_id, None)
