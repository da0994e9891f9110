import re

import pytest

from tracepin.core.report.signs import Signs

PATTERNS = [re.compile(r"\bmac\b|\bwin ?11"), re.compile(r"chin")]


@pytest.mark.parametrize(
    "text",
    [
        "on a mac",
        "a machine",
        "win11 " * 100,
        "machine " * 100 + "mac",
        # The stretch around the first word ends in the middle of the second.
        *(f"machine{' ' * gap}machine" for gap in range(36, 50)),
        "İ\ud800 İ mac 12",
    ],
)
def test_the_answer_is_that_of_a_plain_search(text):
    expected = [position for position, pattern in enumerate(PATTERNS) if pattern.search(text)]
    assert list(Signs(PATTERNS).shown_in(text)) == expected


def test_each_line_that_a_pattern_matches_is_a_suspect():
    lines = ["İ\ud800 😀", "", "a MAC", "nothing", "", "machine", "win11"]
    assert Signs(PATTERNS).by_line(lines) == {5: {0, 1}, 6: {0}}
    assert Signs(PATTERNS, any_case=True).by_line(lines) == {2: {0}, 5: {0, 1}, 6: {0}}


def test_a_pattern_with_no_word_is_refused():
    with pytest.raises(ValueError, match="no word to look for"):
        Signs([re.compile(r"mac|\d\d")])
