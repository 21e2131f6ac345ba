"""What the desk asks before it records an entry."""

from engine.base.entry import Entry
from engine.base.words import Phrase, say
from engine.games.contest.entries import Play
from engine.show.confirmations import confirmation
from engine.show.state import Show

from .state import Panel

_SHIFTED = say(
    "An entry was refused or left over in this round, so others may have gone to the wrong "
    "players. To check them, go back and Peek."
)


def question_before(entry: Entry, show: Show, panel: Panel) -> Phrase | None:
    question = confirmation(show, entry)
    if panel.may_have_shifted and isinstance(entry, Play) and entry.decisive:
        return question or _SHIFTED
    return question
