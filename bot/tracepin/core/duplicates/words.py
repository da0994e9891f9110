"""Cuts text into the stems and identifiers by which issues are compared."""

from __future__ import annotations

import re
from functools import lru_cache
from zlib import crc32

from snowballstemmer import stemmer

# Chinese and Japanese have no spaces, so they are read two characters at a time.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[^\W{_UNSPACED}]+(?:[-.][^\W{_UNSPACED}]+)*|[{_UNSPACED}]+")
_UNSPACED_RUN = re.compile(rf"[{_UNSPACED}]{{2,}}")
_PART = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_LONGEST_TOKEN = 200
# Nearly every issue brings new words, so a server fills this. More would save little time.
_WORDS_IN_MEMORY = 8192
_STOP_WORDS = (
    "a also am an and are as at be been being but by can could d did do does for from had has have "
    "here i if in is it its just like ll m me my of on or our re s should so t than that the then "
    "there these this those to ve was we were what when which will with would you your"
)
_STOP = frozenset(_STOP_WORDS.split())


def tokens(text: str) -> list[str]:
    return [token[:_LONGEST_TOKEN] for token in _TOKEN.findall(text)]


def stems(text: str) -> list[str]:
    return [stem for token in tokens(text) for stem in _read(token)[0]]


def stems_and_identifiers(text: str) -> list[str]:
    """`key_cache` and `keyCache` both give `key`, `cach` and `key_cache`."""
    return [word for token in tokens(text) for word in _read(token)[1]]


def hashed(word: str) -> int:
    """The same 32 bits in every process, unlike `hash`."""
    return crc32(word.encode(errors="replace"))


@lru_cache(_WORDS_IN_MEMORY)
def _read(token: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if _UNSPACED_RUN.fullmatch(token):
        pairs = tuple(token[start : start + 2] for start in range(len(token) - 1))
        return pairs, pairs
    parts = [
        hump.lower()
        for part in _PART.findall(token)
        for hump in (_HUMP.findall(part) if part.isascii() and part.isalpha() else [part])
    ]
    found = tuple(_stem(part) for part in parts if part not in _STOP and not part.isdigit())
    return found, (*found, "_".join(parts)) if len(parts) > 1 else found


@lru_cache(_WORDS_IN_MEMORY)
def _stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return str(stemmer("english").stemWord(word)) if word.isalpha() else word
