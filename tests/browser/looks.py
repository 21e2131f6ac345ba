"""Checks of how a page is laid out."""

import json
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

THIRTEEN = [
    *("Bartholomew Featherstonehaughs", "남궁민수", "<b>Bo</b>", "**Z**", "=1+1", "@home"),
    *("![x](/y.png)", "Mina", "Theo", "Priya", "Oscar", "Lena", "Kofi"),
]

#: Contrast is judged on the page as it would be painted, once a tapped button's flash is over.
_AUDIT = """async (within) => {
    for (const animation of document.getAnimations()) {
        if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
    veil.disabled = true;
    const { violations } = await axe.run(within, { resultTypes: ["violations"] });
    veil.disabled = false;
    return violations;
}"""


def scripts(*names):
    """For `before`: runs these scripts of this folder ahead of a page's own."""

    def add(page):
        for name in names:
            page.add_init_script(path=Path(__file__).with_name(f"{name}.js"))

    return add


def open_afresh(dealer, server, session):
    """Puts it live. A question left open would come back for a moment, and deafen the keys."""
    server.put_live(session)
    # The old page hears of the new show, and would store what it has open once more.
    dealer.page.evaluate("sessionStorage.clear(); Storage.prototype.setItem = () => {}; 0")
    dealer.page.goto(f"{server.url}/?session={session.info.id}")
    dealer.page.locator(f"[href*='{session.info.id}']").first.wait_for(state="attached")
    dealer.saved()


def is_new(page, seen):
    """Whether a live page looks as it has not looked before, as it seldom does after Escape."""
    count = len(seen)
    seen.add(re.sub(r' style="--fit:.*?"', "", page.inner_html(".live .content")))
    return len(seen) > count


def resize(page, width, height):
    """The page would hear of it only at its next frame."""
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("dispatchEvent(new Event('resize'))")


def clipped(page):
    return page.evaluate("clipped()")


def scrolling(page, selector):
    """Those of these boxes that have more in them than they show."""
    return page.eval_on_selector_all(
        selector,
        """boxes => boxes
            .filter(b => b.scrollHeight > b.clientHeight + 1 || b.scrollWidth > b.clientWidth + 1)
            .map(b => b.className + ": " + b.textContent.trim().slice(0, 40))""",
    )


def small_targets(page, least):
    """What can be tapped on the desk, and is narrower or lower than so many pixels."""
    return page.eval_on_selector_all(
        ".table :is(button, .button, .chip, summary, input[type=text])",
        """(all, least) => all
            .map(one => [one, one.getBoundingClientRect()])
            .filter(([one]) => one.checkVisibility())
            .filter(([, box]) => Math.min(box.width, box.height) < least - 0.5)
            .map(([one, box]) => `${box.width}×${box.height}: ${one.innerText || one.name}`)""",
        least,
    )


def axe_findings(page, within):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    violations = page.evaluate(_AUDIT, within)
    return [(v["id"], node["html"][:150]) for v in violations for node in v["nodes"]]


def listening(heard):
    """Gathers what a page's sockets receive, but for the clock and the show's random id."""

    def hear(frame):
        reply = json.loads(frame)
        reply.get("stamp", {}).pop("session", None)
        heard.append(json.dumps({**reply, "now": None}, ensure_ascii=False))

    return lambda page: page.on("websocket", lambda socket: socket.on("framereceived", hear))
