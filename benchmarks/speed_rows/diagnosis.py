"""Diagnosis in a warm process, in CPU time."""

import multiprocessing
import os
import re
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import long_pastes
from long_pastes import ISSUE, LOG, MOST_LOG_SECONDS, MOST_MEGABYTES, MOST_REPORT_SECONDS

import tracepin
from speed_rows import Row, peers

LEAST_RATIO = 20
ROUNDS = 15

Timer = Callable[[str], float]


def rows(reports: Sequence[Path]) -> list[Row]:
    texts = [report.read_text("utf-8") for report in reports]
    with _on_one_core(), peers.buildlog() as peer:
        (first, ours), (their_first, theirs) = _medians(texts, peer)
        (_, issue), (_, their_issue) = _medians([long_pastes.training_log(ISSUE)], peer)
        their_log = peer(long_pastes.training_log(LOG))
    # In a new process, so that the memory is this log's alone.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        log, megabytes = pool.submit(_long_log).result()
    return [
        Row(
            f"Warm diagnosis of {len(texts)} reports",
            f"{1000 * ours:.1f} ms, {theirs / ours:.1f} times as fast"
            f" ({their_first / first:.1f} on a turn's first pass)",
            f"buildlog-consultant {1000 * theirs:.0f} ms",
            f"{LEAST_RATIO} times",
            theirs / ours >= LEAST_RATIO,
        ),
        Row(
            "A 64 KB report",
            f"{1000 * issue:.0f} ms",
            f"buildlog-consultant {1000 * their_issue:.0f} ms",
            f"{1000 * MOST_REPORT_SECONDS:.0f} ms",
            issue <= MOST_REPORT_SECONDS,
        ),
        Row(
            "A 10 MB log",
            f"{log:.2f} s, {megabytes:.0f} MB",
            f"buildlog-consultant {their_log:.2f} s",
            f"{MOST_LOG_SECONDS} s, {MOST_MEGABYTES} MB",
            log <= MOST_LOG_SECONDS and megabytes <= MOST_MEGABYTES,
        ),
    ]


@contextmanager
def _on_one_core() -> Iterator[None]:
    """The peer inherits it. The cores of a shared machine differ in speed from minute to minute."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _medians(texts: Sequence[str], peer: Timer) -> list[tuple[float, ...]]:
    """For each side, the seconds of a turn's first pass over the texts, and of its second.

    They take turns, so that both meet the same load. A first pass finds the processor's caches
    full of the other side. The first round, which loads and compiles, is left out.
    """
    sides = (long_pastes.cpu_seconds, peer)
    _, *rounds = [[_turn(texts, side) for side in sides] for _ in range(ROUNDS + 1)]
    return [
        tuple(map(statistics.median, zip(*turns, strict=True)))
        for turns in zip(*rounds, strict=True)
    ]


def _turn(texts: Sequence[str], seconds: Timer) -> list[float]:
    return [sum(map(seconds, texts)) for _ in range(2)]


def _long_log() -> tuple[float, float]:
    text = f"Title\n{long_pastes.training_log(LOG)}"
    if not tracepin.diagnose(text).findings:
        sys.exit("the error in the long log was not found")
    seconds = statistics.median(long_pastes.cpu_seconds(text) for _ in range(3))
    # Unlike `ru_maxrss`, this peak is not inherited from the parent.
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(peak[1]) / 1024
