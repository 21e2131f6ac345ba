"""What the room may see of the host's own game."""

from msgspec import Struct, field

from ...base.words import Phrase, PlayerId, Value
from ..contest.boards import Board, Slip
from ..contest.ranking import Scores, Tiers
from .asking import AskQuestion, Reveal
from .poll import Poll


class PollBoard(Struct, frozen=True):
    ask: AskQuestion
    number: int
    title: Phrase
    slips: tuple[Slip, ...]
    #: None while it is open.
    reveal: Reveal | None
    #: The tally and its summary are empty until the tally is revealed.
    tally: dict[Value, int]
    findings: list[Phrase]


class OtherBoard(Board, frozen=True, kw_only=True):
    seen_without_scores = ("teams", "brief", "poll", "voted")

    teams: Tiers
    #: The host's rules, who wins, and the teams.
    brief: list[Phrase]
    #: The latest question, if it was asked in this round.
    poll: PollBoard | None
    #: The candidates that a vote has named.
    voted: tuple[PlayerId, ...]
    last_round: Scores = field(default_factory=dict)


def poll_board(poll: Poll, private: bool = False) -> PollBoard:
    """With `private`, the dealer's board, which shows every answer."""
    tallied, named = private or poll.is_tallied, private or poll.reveal == "all"
    return PollBoard(
        ask=poll.ask,
        number=poll.number,
        title=poll.title,
        slips=poll.question.slips(face_up=named),
        reveal=poll.reveal,
        tally=poll.tally() if tallied else {},
        findings=poll.findings(named) if tallied else [],
    )
