"""The long fault run, on SQLite and on two nodes with PostgreSQL. Exits 1 if an issue ends wrong.

Usage: python benchmarks/faults.py [--seed N] [--deliveries N] [--kills N] [RUN...]   (Linux)

The runs are `sqlite`, `postgresql` and `control`. The control is sabotaged, and has to fail.
"""

import argparse
import asyncio
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from aiohttp import web

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from databases import running_postgresql
from fault_run.run import FaultRun, Outcome, Size

RUNS = ("control", "sqlite", "postgresql")
KILLS_AN_OUTAGE = 5
CONTROL = Size(deliveries=120, kills=3, outages=0, one_in=8, most_decks=4, patience_seconds=20)


class Sabotaged(FaultRun):
    """The first kill takes the queue with it, and the bot is never shown its own comments."""

    def __init__(self, folder: Path, seed: int) -> None:
        super().__init__(folder, seed, CONTROL)
        self.middlewares.append(hide_comments)

    async def restart(self, server) -> None:
        if self.outcome.dealt["kill -9"] == 1:
            for file in self.folder.glob("tracepin.sqlite*"):
                file.unlink()
        await server.start()


@web.middleware
async def hide_comments(request: web.Request, handler) -> web.StreamResponse:
    is_listing = request.method == "GET" and request.path.endswith("/comments")
    return web.json_response([]) if is_listing else await handler(request)


def play(name: str, folder: Path, seed: int, size: Size) -> tuple[FaultRun, Outcome]:
    if name == "postgresql":
        with running_postgresql() as postgresql:
            run = FaultRun(folder, seed, size, postgresql)
            return run, asyncio.run(run.run())
    run = Sabotaged(folder, seed) if name == "control" else FaultRun(folder, seed, size)
    return run, asyncio.run(run.run())


def is_as_it_should_be(name: str, seed: int, size: Size) -> bool:
    folder, start = Path(tempfile.mkdtemp(prefix="tracepin-faults-")), time.monotonic()
    run, outcome = play(name, folder, seed, size)
    verdicts = Counter(verdict for verdict, _ in outcome.problems)
    print(f"\n{name}, seed {seed}: {time.monotonic() - start:.0f} s, load {os.getloadavg()[1]:.1f}")
    kinds = Counter(story.kind for story, _, _ in outcome.endings)
    print(f"{outcome.acknowledged} deliveries about {kinds.total()} issues: {listed(kinds)}")
    answers = {status or "none": count for status, count in outcome.answers.items()}
    print(f"answers: {listed(answers)}\nfaults: {listed(outcome.dealt)}")
    print(f"surplus comments that the bot deleted: {outcome.deleted}")
    print(listed({word: verdicts[word] for word in ("lost", "doubled", "wrong", "stuck")}))
    if name == "control":
        # By the oracle, and not by the look at the queue.
        seen = {verdict for verdict, particulars in outcome.problems if "comments" in particulars}
        complaints = [f"the oracle saw nothing {word}" for word in {"lost", "doubled"} - seen]
    else:
        complaints = [f"{verdict}: {particulars}" for verdict, particulars in outcome.problems]
        complaints += [f"never dealt: {fault}" for fault in run.fault_names - set(outcome.dealt)]
    if complaints:
        print(*complaints[:30], f"the servers' log is in {folder}", sep="\n")
    else:
        shutil.rmtree(folder)
    return not complaints


def listed(counts: dict) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items())


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("runs", nargs="*", default=RUNS)
    for name, default in (("--seed", 1), ("--deliveries", 2000), ("--kills", 50)):
        parser.add_argument(name, type=int, default=default)
    given = parser.parse_args()
    if set(given.runs) - set(RUNS):
        parser.error(f"a run is one of {', '.join(RUNS)}")
    sys.stdout.reconfigure(line_buffering=True)
    size = Size(given.deliveries, given.kills, outages=max(given.kills // KILLS_AN_OUTAGE, 1))
    results = [is_as_it_should_be(name, given.seed, size) for name in given.runs]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
