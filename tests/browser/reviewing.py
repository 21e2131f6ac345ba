"""Reading and working the pages that Streamlit draws."""

from playwright.sync_api import expect


def main(page):
    return page.get_by_test_id("stMain")


def settle_down(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stException")).to_have_count(0)


def view(page, name, words):
    page.get_by_role("radio", name=name, exact=True).click()
    expect(main(page)).to_contain_text(words)
    settle_down(page)


def select(page, label, option):
    settle_down(page)
    box = page.get_by_role("combobox", name=label, exact=True)
    box.scroll_into_view_if_needed()
    box.click()
    page.get_by_role("option", name=option, exact=True).click()
    settle_down(page)


def cells(page, table, column):
    """A column of the page's nth table. A data frame is drawn on a canvas over a plain copy."""
    frame = page.locator("[data-testid=stDataFrame], .figures").locator("visible=true").nth(table)
    return frame.locator(f"tbody td:nth-child({column})")


def expect_rows(table, *rows):
    """Each row is its cells, joined with `|`."""
    expect(table.locator("tbody tr")).to_have_count(len(rows))
    for row, wanted in zip(table.locator("tbody tr").all(), rows, strict=True):
        expect(row.locator("th, td")).to_have_text(wanted.split("|"))


def plotted(page, chart):
    """What the page's nth chart has drawn: each series' values by its name."""
    frames = page.locator("[data-testid=stPlotlyChart], #chart")
    frames.nth(chart).wait_for()
    # Streamlit mounts them in any order. Each has its table folded below it.
    settle_down(page)
    expect(frames).to_have_count(page.get_by_test_id("stExpander").count() or 1)
    trace = frames.nth(chart).locator(".trace").first
    return trace.evaluate(
        "trace => Object.fromEntries(trace.closest('.js-plotly-plot').data.map(t => [t.name, t.y]))"
    )
