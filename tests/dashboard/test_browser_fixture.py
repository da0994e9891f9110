import pytest

from browser import find_chromium


async def test_a_page_is_driven(page):
    await page.set_content("<button onclick='this.textContent = 6 * 7'>Ask</button>")
    await page.get_by_role("button").click()
    assert await page.get_by_role("button").inner_text() == "42"


@pytest.mark.parametrize(
    ("required", "outcome"), [("", pytest.skip.Exception), ("1", pytest.fail.Exception)]
)
def test_a_missing_browser_skips_unless_it_is_required(monkeypatch, tmp_path, required, outcome):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("REQUIRE_BROWSER", required)
    with pytest.raises(BaseException, match="no browser") as raised:
        find_chromium()
    assert raised.type is outcome
