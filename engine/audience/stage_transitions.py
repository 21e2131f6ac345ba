"""How the cues follow the show: an entry may begin an ending, or clear a cued scene."""

from msgspec.structs import replace

from ..base.entry import Entry
from ..games.contest.entries import Start, is_in_turn
from ..log.records import Record
from ..show.entries import Announcement
from ..show.purses import RevealGifts
from ..show.rulings import Ruling
from ..show.state import Show
from .cues import Beat, Cues, Notice
from .phones import still_locked


def after_entry(cues: Cues, record: Record, before: Show, after: Show) -> Cues:
    entry = record.entry
    if entry.rewinds or isinstance(entry, Start):
        cues = still_locked(cues, entry, before, after)
    if before.moment != after.moment:
        taught = cues.taught and cues.planned is not None and isinstance(entry, Start)
        waiting = cues.notice if cues.ending else None
        cues = replace(cues, planned=None, slide=0, taught=taught, notice=waiting)
    if isinstance(entry, RevealGifts | Announcement):
        cues = replace(cues, notice=Notice(record.id))
    plays_on = not (entry.aside or entry.rewinds) and (record.by is None or is_in_turn(entry))
    if plays_on:
        held = cues.under_the_timer if cues.scene == "timer" else cues.scene
        cues = replace(cues, scene=held if held in ("title", "cast") else "live")
    return replace(cues, ending=_ending(cues.ending, entry, before, after))


def _ending(beat: Beat | None, entry: Entry, before: Show, after: Show) -> Beat | None:
    was, now = before.episode, after.episode
    if was is None or now is None or not now.match.finished or now.opponent:
        return None
    if not was.match.finished:
        return "reveal"
    # A correction or a ruling keeps the ending held back. The episode's next step shows it all.
    goes_on = was.phase != now.phase and not (entry.rewinds or isinstance(entry, Ruling))
    return None if goes_on else beat
