"""A repository whose events run `tracepin action`, with only what a runner would give it."""

import json
from datetime import timedelta

from command import run_command
from tracepin.adapters.standin.state import MAINTAINER, REPORTER, User, now
from tracepin.core.triage.marker import read_marker, replied_to
from traffic import TRACEBACK

WORKFLOWS = User(41898282, "github-actions[bot]", is_bot=True)


def crash(name="load_shards", more=""):
    return (
        "Traceback (most recent call last):\n"
        '  File "/env/site-packages/project/io.py", line 12, in read\n'
        f"AttributeError: module 'project.disk' has no attribute '{name}'\n\n{more}"
    )


def answer_on(issue):
    answers = [c for c in issue.comments if c.author == WORKFLOWS and read_marker(c.body)]
    assert len(answers) <= 1
    return answers[0] if answers else None


def replies_on(issue):
    return [c.body for c in issue.comments if c.author == WORKFLOWS and replied_to(c.body)]


def delete_comment(issue, comment):
    issue.delete_comment(comment, MAINTAINER)


def age(issue, days=1):
    for item in (issue, *issue.comments):
        item.created_at -= timedelta(days=days)
    issue.updated_at -= timedelta(days=days)
    return issue


class Workflow:
    def __init__(self, github, traffic, folder):
        self.github, self.traffic, self.folder = github, traffic, folder
        self.repository = github.repository
        self.variables = {
            "GITHUB_EVENT_PATH": str(folder / "event.json"),
            "GITHUB_REPOSITORY": self.repository.name,
            "GITHUB_API_URL": github.api_url,
            "GITHUB_TOKEN": github.new_token(user=WORKFLOWS),
        }

    def use_cache(self):
        self.variables["TRACEPIN_CACHE_DIR"] = str(self.folder / "cache")
        return self.folder / "cache"

    def use_summary(self):
        self.variables["GITHUB_STEP_SUMMARY"] = str(self.folder / "summary.md")
        return self.folder / "summary.md"

    def event(self, action, issue, comment=None, **more):
        payload = self.github.payloads.event(action, issue, comment) | more
        del payload["installation"]
        return "issue_comment" if comment else "issues", payload

    def prepare(self, name, payload):
        (self.folder / "event.json").write_text(json.dumps(payload))
        return self.variables | {"GITHUB_EVENT_NAME": name}

    async def run(self, name, payload):
        """Returns the exit status."""
        return await run_command(self.prepare(name, payload), "action")

    async def send(self, *event, status=0, **more):
        assert await self.run(*self.event(*event, **more)) == status

    async def open(self, body=TRACEBACK, title="Crash", author=REPORTER, status=0):
        issue = self.repository.add_issue(title, body, author)
        await self.send("opened", issue, status=status)
        return issue

    async def edit(self, issue, body):
        changes, issue.body = {"body": {"from": issue.body}}, body
        issue.updated_at = now()
        await self.send("edited", issue, changes=changes)

    async def say(self, issue, body, author=MAINTAINER):
        comment = self.repository.add_comment(issue, author, body)
        await self.send("created", issue, comment)
        return comment

    @property
    def writes(self):
        return sum(exchange.method != "GET" for exchange in self.traffic.exchanges)
