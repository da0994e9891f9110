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
    for pattern in PATTERNS:
        assert Signs(pattern).are_in(text) == bool(pattern.search(text))


def test_each_line_that_a_pattern_matches_is_a_suspect():
    lines = ["İ\ud800 😀", "", "a MAC", "nothing", "", "machine", "win11"]
    assert Signs(*PATTERNS).suspects(lines) == [5, 6]
    assert Signs(*PATTERNS, any_case=True).suspects(lines) == [2, 5, 6]


def test_a_pattern_with_no_word_is_refused():
    with pytest.raises(ValueError, match="no word to look for"):
        Signs(re.compile(r"mac|\d\d")).are_in("mac")
