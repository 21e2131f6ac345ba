from collections import Counter
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.games.contest.ranking import flat
from engine.games.contest.rounds import Settle
from engine.games.kjg.entries import Buy, CloseAuction, PlayCard, SeatBid, Stake, TakeCentre
from engine.games.kjg.rules import PRESETS, read_hand
from engine.log.records import Undo
from engine.log.session import Session
from engine.show.entries import CloseEpisode, Gift
from engine.show.offers import offers
from engine.show.rulings import Withdraw
from tests.table import kjg, kjg_round, play, refusal, spoken
from tools import invent


@pytest.mark.parametrize(
    ("preset", "reserves"), [("written", [10, 20, 23, 20]), ("example", [10, 10, 7, 10])]
)
def test_the_rule_sheets_example(preset, reserves):
    session = kjg(**PRESETS[preset])
    kjg_round(session, "A", A="king 5", B="king 4", C="knight 3", D="slave 0")
    assert list(session.show.contest.scores.values()) == reserves


def test_a_round_explains_each_duel_and_the_verdict():
    session = kjg("ABC")
    step = kjg_round(session, "A", A="king 2", B="slave 4", C="king 1")
    assert spoken(session, step.explain()) == (
        "In the centre, A plays King: 0 won, 1 lost. A loss: 20 + 2×2 = 24. "
        "B: Slave beats King, 20 − 4 = 16. C: King ties, so the reserve stays."
    )
    assert session.show.contest.hands == {
        "A": ("knight", "slave"),
        "B": ("king", "knight", "slave"),
        "C": ("king", "knight", "slave"),
    }


@pytest.mark.parametrize(("overshoot", "reserve", "won"), [("wins", 0, 1), ("stays", 3, 0)])
def test_a_fall_past_zero(overshoot, reserve, won):
    session = kjg("ABC", reserve=3, overshoot=overshoot)
    kjg_round(session, None, dealer="knight", A="king 5", B="knight 0", C="knight 0")
    result = session.show.result
    assert (result.scores["A"], result.garnets["A"]) == (reserve, won)


@pytest.mark.parametrize(
    ("rules", "stake", "prize"),
    [({}, 0, 20), ({"conversion_cap": 4}, 0, 4), ({"reserve": 10}, 5, 1)],
)
def test_an_empty_hand(rules, stake, prize):
    session = kjg("ABC", hand="king", **rules)
    kjg_round(session, "A", A=f"king {stake}", B="king 0", C="king 0")
    assert session.show.ledger.held("A") == 5 + prize
    assert "A has won and left the table" in refusal(session, Stake("A", 1))


def test_everybody_may_win_at_once_and_the_episode_still_closes():
    session = kjg("AB", reserve=1)
    kjg_round(session, None, dealer="knight", A="king 1", B="king 1")
    episode = session.show.episode
    assert (episode.winners, episode.nominated, episode.spare_token) == (("A", "B"), (), False)
    assert play(session, CloseEpisode()).show.episode is None


@pytest.mark.parametrize(("given", "centre", "price"), [(2, "A", 3), (4, "B", 2)])
def test_a_sealed_bid_counts_as_what_the_bidder_still_holds(given, centre, price):
    session = play(kjg(), SeatBid("A", 5), SeatBid("B", 2), Gift("A", "C", given))
    table = play(session, offers(session.show).due(CloseAuction).entry).show.contest.table
    assert (table.centre, table.price) == (centre, price)


def test_an_auction_is_closed_once_and_only_with_a_bid():
    assert "Nobody has bid" in refusal(kjg(), CloseAuction())
    session = play(kjg(), SeatBid("A", 2), SeatBid("B", 1), CloseAuction())
    for again in (CloseAuction(), TakeCentre("A")):
        assert "taken already, by A" in refusal(session, again)


def test_candidates_go_by_reserve_and_then_by_cards():
    session = play(kjg("ABC", rounds_per_player=1, centre_turns=0), Buy("A", "king"))
    for stake in (1, 0, 0):
        kjg_round(session, None, dealer="king", A="king 0", B="king 0", C=f"knight {stake}")
    assert session.show.episode.outcome.candidates == (("C",), ("A",), ("B",))
    assert session.show.episode.due_out == ("C", "A", "B")


def test_only_the_winner_of_an_auction_pays_and_a_tie_goes_to_the_lot():
    session = play(kjg(), SeatBid("A", 2), SeatBid("B", 2), SeatBid("C", 0))
    assert "A and B bid the same" in refusal(session, CloseAuction())
    assert "C did not bid highest" in refusal(session, CloseAuction("C"))
    play(session, CloseAuction("B"))
    assert [session.show.ledger.held(player) for player in "ABC"] == [5, 3, 5]


def test_a_lone_volunteer_pays_nothing():
    show = play(kjg(), SeatBid("A", 2), CloseAuction()).show
    assert (show.contest.table.centre, show.ledger.held("A")) == ("A", 5)


def test_refusals():
    session = kjg(garnets=0, centre_turns=1)
    kjg_round(session, "A", A="king 0", B="king 0", C="king 0", D="king 0")
    assert refusal(session, Stake("B", 6)) == "B: stake 6 is above the limit of 5."
    assert refusal(session, TakeCentre("A")) == "A has no centre turn left: the limit is 1."
    assert refusal(session, Buy("B", "king")) == "B cannot pay 1 garnet, holding only 0."
    assert refusal(session, PlayCard("A", "king")) == "A holds no King."
    assert "cannot bid 1" in refusal(session, SeatBid("B", 1))


def test_a_blank_stake_is_not_zero():
    session = play(kjg("AB"), TakeCentre("A"), PlayCard("A", "king"), PlayCard("B", "king"))
    assert refusal(play(session, Stake("A", 0)), Settle()) == "Waiting for the stake of B."


def test_a_purchase_warns_when_the_hand_cannot_be_emptied():
    warning = offers(kjg().show).find(Buy, "A").warning
    assert "more cards (4) than centre turns (3)" in spoken(kjg(), [warning])
    assert offers(kjg(centre_turns=4).show).find(Buy, "A").warning is None


def test_the_seat_reopens_when_the_centre_withdraws():
    session = play(kjg(), TakeCentre("A"), Stake("B", 2), Withdraw("A", reason="ill"))
    table = session.show.contest.table
    assert (table.seated, table.stakes) == (False, {"B": 2})


class RandomGames(RuleBasedStateMachine):
    @initialize(
        players=st.integers(2, 6),
        garnets=st.integers(0, 4),
        rules=st.fixed_dictionaries(
            {
                "reserve": st.integers(1, 20),
                "hand": st.sampled_from(["king", "king+knight+slave", "slave+slave"]),
                "rounds_per_player": st.integers(1, 3),
                "card_price": st.integers(0, 2),
                "centre_turns": st.integers(0, 3),
                "max_stake": st.integers(0, 7),
                "conversion_cap": st.none() | st.integers(0, 5),
                "rival_win": st.sampled_from(["lowers", "raises"]),
                "centre_level": st.sampled_from(["wins", "unchanged"]),
                "overshoot": st.sampled_from(["wins", "stays"]),
            }
        ),
    )
    def begin(self, players, garnets, rules):
        self.session, self.bankroll = kjg("ABCDEF"[:players], garnets, **rules), players * garnets
        self.opening = len(self.session.applied)

    @rule(seed=st.integers(), entries=st.integers(1, 30))
    def play_on(self, seed, entries):
        lot = Random(seed)
        for _ in range(entries):
            if self.session.show.contest:
                self.session.record(invent.next_entry(self.session.show, lot))

    @precondition(lambda self: len(self.session.applied) > self.opening)
    @rule(steps=st.integers(1, 12))
    def undo_equals_the_replay_to_that_point(self, steps):
        kept = self.session.done[: max(self.opening, len(self.session.done) - steps)]
        play(self.session, *[Undo()] * (len(self.session.done) - len(kept)))
        assert self.session.show == Session(self.session.info, kept).show

    @invariant()
    def all_is_accounted_for(self):
        show = self.session.show
        match, held = show.episodes[0].match, [show.ledger.held(player) for player in show.names]
        assert min(*match.scores.values(), *held) >= 0
        assert sum(held) == self.bankroll + sum(show.episodes[0].result.garnets.values())
        for player, hand in match.hands.items():
            tables = [step.table for step in match.steps]
            bought = [c for t in (*tables, match.table) for p, c in t.bought if p == player]
            discarded = [table.cards[player] for table in tables if table.centre == player]
            assert Counter([*hand, *discarded]) == Counter([*read_hand(match.rules.hand), *bought])

    def teardown(self):
        if hasattr(self, "session"):
            self.play_on(seed=0, entries=5000)
            match = self.session.show.episodes[0].match
            assert match.finished
            assert sorted(flat(match.outcome.winners + match.outcome.candidates)) == list(
                match.players
            )


TestRandomGames = RandomGames.TestCase
TestRandomGames.settings = settings(stateful_step_count=12)
