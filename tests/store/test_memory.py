"""The bot's whole use of the store, on both databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy

from past_issues import entry
from tracepin.adapters.store import tables
from tracepin.adapters.store.repositories import Store
from traffic import TRACEBACK
from world import answer_on, new_world


@pytest.fixture
async def world(tmp_path, engine):
    async with new_world(tmp_path) as world:
        world.close()
        world.store = Store(engine)
        world.restart()
        yield world


async def test_the_life_of_an_issue_is_stored(world):
    original = await world.open(f"{TRACEBACK}\n\0 \ud83d", title="Odd \0 title")
    other = await world.open("ValueError: nobody knows \0 this one", title="Another thing")
    await world.say(original, "/tracepin dismiss it is \0 wrong")
    await world.say(other, f"/tracepin duplicate #{original.number}")
    assert answer_on(original)
    assert [row.is_dismissed for row in world.rows(tables.diagnoses)] == [True]
    links = {row.number: row.duplicate_of for row in world.rows(tables.issues)}
    assert links == {original.number: None, other.number: original.number}

    world.restart()
    writes = world.writes
    await world.send("edited", original)
    assert world.writes == writes

    await world.send("deleted", other)
    for table in (tables.issues, tables.actions):
        assert {row.number for row in world.rows(table)} == {original.number}


def test_two_processes_share_one_index(engine):
    one, other = (Store(engine).repository(2**40, "acme/widgets", 2**40) for _ in range(2))
    asked = entry(9, "Tokenizer drops trailing spaces")
    assert other.related(asked) == []
    one.index(entry(1, "Tokenizer drops trailing spaces"))
    assert [related.number for related in other.related(asked)] == [1]
    one.unindex(1)
    assert other.related(asked) == []


def test_indexing_a_known_and_unchanged_issue_writes_nothing(engine):
    memory, verbs = Store(engine).repository(1, "acme/widgets"), []

    @sqlalchemy.event.listens_for(engine, "before_cursor_execute")
    def note(_connection, _cursor, statement, *_):
        verbs.append(statement.split()[0])

    for title, is_written in (("Crash", True), ("Crash", False), ("Crash on load", True)):
        verbs.clear()
        memory.index(entry(1, title))
        assert (set(verbs) != {"SELECT"}) == is_written


def test_two_links_made_at_once_never_form_a_cycle(engine):
    memory = Store(engine).repository(1, "acme/widgets")
    with ThreadPoolExecutor(2) as threads:
        for low in range(0, 20, 2):
            pair = low, low + 1
            assert sorted(threads.map(memory.claim_link, pair, reversed(pair))) == [False, True]
