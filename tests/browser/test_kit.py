"""The kit, printed to PDF and read back."""

from collections import Counter

import pypdfium2
import pytest
import zxingcpp

from tests.browser import nights
from tests.table import cast, miner, read

#: The page's margin is 12 mm. At this scale a point is a pixel.
MARGIN = 33


def opened(dealer, link="Print the kit"):
    dealer.keys("/")
    with dealer.page.context.expect_page() as kit:
        dealer.page.get_by_role("link", name=link).first.click()
    kit.value.wait_for_load_state()
    return kit.value


def printed(kit, paper, *only):
    for box in kit.locator("header input").all():
        box.set_checked(not only or box.get_attribute("id").removeprefix("with-") in only)
    return list(pypdfium2.PdfDocument(kit.pdf(format=paper)))


def words(pages):
    return Counter(word for page in pages for word in page.get_textpage().get_text_range().split())


def is_sliced(page):
    """Each row of cut-outs ends in a rule across it. One that the page's end cuts does not."""
    ink = page.render().to_numpy().min(axis=2) < 200
    (rows,) = ink.any(axis=1).nonzero()
    return ink[rows[-1] - 1 : rows[-1] + 1].any(axis=0).sum() < 70


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_miner_games_kit(lan, deal, paper):
    kit = opened(deal(lan, nights.seated()))
    assert "No phone can open the codes" in kit.locator("#list").inner_text()
    assert len(printed(kit, paper, "rules")) == 1

    found = words(printed(kit, paper, "pieces"))
    bag = {"Gold": 14, "Silver": 14, "Bronze": 14, "Diamond": 2, "Bomb": 5}
    assert {piece: found[piece] for piece in bag} == bag
    found = words(printed(kit, paper, "slips"))
    assert (found["Bid,"], found["Kyung-hoon"], found["<b>Bo</b>"]) == (13 * 9, 9, 9)
    assert not any(map(is_sliced, printed(kit, paper, "pieces", "slips", "sheet", "names")))

    for page in printed(kit, paper):
        pixels = page.render().to_numpy().astype(int)
        assert (pixels.max(axis=2) - pixels.min(axis=2)).max() == 0  # No colour.
        pixels[MARGIN:-MARGIN, MARGIN:-MARGIN] = 255
        assert pixels.min() == 255

    codes = [
        code.text
        for page in printed(kit, paper, "names")
        for code in sorted(
            zxingcpp.read_barcodes(page.render(scale=3).to_numpy()),
            key=lambda code: (code.position.top_left.y // 100, code.position.top_left.x),
        )
    ]
    assert codes == [lan.phone_url(player) for player in nights.P]


def test_kjgs_kit_follows_the_set_up_and_has_no_codes_without_phones(server, deal):
    dealer = deal(server, cast("ABCD"))
    dealer.keys("2")
    dealer.page.get_by_text("House rules", exact=True).click()
    dealer.page.get_by_label("opening hand").fill("king+king+slave")
    dealer.keys("Escape")
    kit = opened(dealer)
    pages = printed(kit, "A4", "pieces")
    assert [words(pages)[card] for card in ("King", "Knight", "Slave")] == [11, 3, 7]
    assert not any(map(is_sliced, pages))
    assert "a level centre: counts as a win" in kit.locator(".house-rules").inner_text()
    assert (kit.locator(".tent").count(), kit.locator("img").count()) == (4, 0)


def test_a_duels_kit_is_printed_before_its_pair_is_known(server, deal, visit):
    kit = opened(deal(server, cast()), "Black and White")
    found = words(printed(kit, "Letter", "pieces"))
    assert [found[str(tile)] for tile in range(10)] == [2] * 9 + [0]
    damaged = visit(kit.url.partition("?")[0] + "?start=%7B")
    assert "This address is damaged" in damaged.content()


def test_the_scoresheet_is_downloaded_with_the_house_rules(server, deal):
    session = miner(max_bid=12)
    kit = opened(deal(server, session))
    for form in ("CSV", "xlsx"):
        with kit.expect_download() as download:
            kit.get_by_role("link", name=form).click()
        assert download.value.suggested_filename == f"miner.{form.lower()}"
        show = read(download.value.path().read_bytes()).session.show
        assert list(show.names.values()) == list(session.show.names.values())
        assert show.contest.rules == session.show.contest.rules
