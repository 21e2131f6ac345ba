from playwright.sync_api import expect

from engine.games.miner.entries import Draw
from tests.table import miner, play
from tools.driving import PHONE, TV


def test_each_screen_has_its_own_language(lan, deal, visit):
    dealer = deal(lan, play(miner(), Draw("gold")), locale="ko-KR")
    expect(dealer.page.locator(".place")).to_contain_text("광부 게임")
    dealer.keys("1")
    expect(dealer.refusals).to_contain_text("A 님")
    dealer.page.get_by_role("button", name="English").click()
    expect(dealer.page.locator(".place")).to_contain_text("Miner Game")
    dealer.page.reload()
    expect(dealer.page.locator(".place")).to_contain_text("Miner Game")

    expect(visit(f"{lan.url}/stage?lang=ko", TV).locator(".gauges")).to_contain_text("폭탄")
    expect(visit(lan.phone_url("D"), PHONE, locale="ko").locator("main")).to_contain_text("딜러")
    review = visit(lan.dealer_url("/review?id=sample-episode-5&view=charts"), locale="ko-KR")
    expect(review.locator("figcaption p").first).to_have_text("승점 추이")
