"""Reading and working the pages that Streamlit draws."""

from playwright.sync_api import expect

from tests.browser.looks import axe_findings


def main(page):
    return page.get_by_test_id("stMain")


def settle_down(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stException")).to_have_count(0)


def page_findings(page):
    """What axe finds on the whole page, once it is drawn."""
    settle_down(page)
    ours = {"include": ["body"], "exclude": ["[data-testid=stFileUploaderDropzone]"]}
    return axe_findings(page, ours)


def view(page, name, words):
    page.get_by_role("radio", name=name, exact=True).click()
    expect(main(page)).to_contain_text(words)
    settle_down(page)


def select(page, label, option):
    settle_down(page)
    box = page.get_by_role("combobox", name=label, exact=True)
    box.scroll_into_view_if_needed()
    is_in_address = box.evaluate("it => it.closest('[class*=st-key-address-]') !== null")
    moves, before = is_in_address and box.input_value() != option, page.url
    box.click()
    page.get_by_role("option", name=option, exact=True).click()
    # The page looks settled until the rerun starts, which could then scroll the next list shut.
    if moves:
        expect(page).not_to_have_url(before)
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
    """What the page's nth chart has drawn: each line's values, or each row's, by its name."""
    figure = page.locator(".graphic").nth(chart)
    figure.wait_for()
    settle_down(page)
    # Streamlit mounts them in any order.
    boxes = page.locator("[class*=st-key-chart-], #chart")
    expect(page.locator(".graphic")).to_have_count(boxes.count())
    drawn = figure.locator(".trace, .bar-table").first
    return drawn.evaluate(
        """drawn => Object.fromEntries(
            drawn.closest(".js-plotly-plot")?.data.map(line => [line.name, line.y])
            ?? [...drawn.tBodies[0].rows].map(({ cells: [label, ...cells] }) =>
                [label.firstChild.textContent.trim(), cells.map(cell => cell.textContent)]))"""
    )
