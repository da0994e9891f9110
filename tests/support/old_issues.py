"""Gives a repository of the stand-in a history."""

from datetime import UTC, datetime, timedelta

START = datetime(2024, 1, 1, tzinfo=UTC)


def add_old_issues(repository, total, seconds_apart=60):
    """Returns all of its issues, by number."""
    while len(repository.issues) < total:
        repository.add_issue(f"Question {len(repository.issues) + 1}", "How does it work?")
    for number, issue in repository.issues.items():
        issue.created_at = START + timedelta(seconds=int(number * seconds_apart))
        issue.updated_at = issue.created_at
    return repository.issues
