import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import UNSET

from engine.audience import player_view, public_view
from engine.audience.cues import Cues, Timer
from engine.audience.phones import admit
from engine.base.words import Refusal
from engine.files.exports import export
from engine.games.contest.rounds import Settle, TurnOver
from engine.games.kjg.entries import Buy, CloseCards, PlayCard, SeatBid, Stake, TakeCentre
from engine.games.miner.entries import Bid, Draw, Stop
from engine.show.entries import CloseEpisode, DeathMatch, FinalGame, Gift, StartFinal
from engine.show.purses import CountPurses, RevealGifts
from engine.show.rulings import RuleGarnets
from tests.screens import desk, phone, put_live, stage
from tests.table import cast, chat, decided, dig, kjg, miner, paired, play, refusal, spoken

CARDS = st.sampled_from(["king", "knight", "slave"])
EVERYTHING = Cues(odds=True)


def views(session, *players):
    own = [player_view(session, EVERYTHING, player) for player in players]
    return public_view(session, EVERYTHING), own


def gifts(amount):
    return [Gift("D", "A", amount, private=True)] if amount else []


@given(
    st.lists(
        st.tuples(st.integers(1, 50), st.integers(1, 50), st.integers(0, 3)), min_size=2, max_size=2
    )
)
def test_miner_secrets_change_no_other_view(secrets):
    one, other = (
        play(
            miner("AB CD", 3),
            *gifts(gift),
            Bid("D", first),
            Bid("D", last),
            Bid("C", 5),
            Draw("gold"),
            Stop(),
            TurnOver(),
        )
        for first, last, gift in secrets
    )
    assert views(one, "B", "C") == views(other, "B", "C")


@given(
    st.lists(st.tuples(CARDS, CARDS, st.integers(0, 2), st.integers(0, 2)), min_size=2, max_size=2)
)
def test_kjg_secrets_change_no_other_view(secrets):
    games = [play(kjg(), *gifts(gift), Buy("D", bought)) for bought, _, _, gift in secrets]
    steps = [
        [
            SeatBid("D", bid),
            TakeCentre("B"),
            PlayCard("D", card),
            PlayCard("A", card),
            *(PlayCard(p, "king") for p in "BC"),
            *(Stake(p, 1) for p in "ABCD"),
            TurnOver(),
        ]
        for _, card, bid, _ in secrets
    ]
    for entries in zip(*steps, strict=True):
        one, other = map(play, games, entries)
        assert views(one, "B", "C") == views(other, "B", "C")


def test_bids_are_turned_over_one_by_one():
    session = play(miner("AB CD"), Bid("C", 5), Bid("D", 6), Stop(), TurnOver())
    assert [s.answer for s in public_view(session, Cues()).contest.board.current.slips] == [5, None]


def public_garnets(session):
    return {row.player: row.garnets for row in public_view(session, Cues()).standings.rows}


@pytest.mark.parametrize("edition", [UNSET, 1, 2])
def test_a_private_gift_stays_private_until_it_is_revealed(edition):
    gift = Gift("A", "B", 3, private=True, edition=edition)
    session = play(decided(), gift, Gift("B", "C", 5), CloseEpisode(edition=edition))
    assert public_garnets(session) == {"A": 3, "B": 0, "C": 8, "D": 3}
    assert player_view(session, Cues(), "A").garnets == 0
    play(session, RuleGarnets("B", 2, reason="a joke"))
    assert public_garnets(session)["B"] == 2
    assert public_garnets(play(session, RevealGifts())) == {"A": 0, "B": 3, "C": 8, "D": 3}
    assert "no private gift" in refusal(session, RevealGifts())


def test_a_count_check_does_not_tell_a_private_gift():
    counts = CountPurses((("A", 3), ("B", 3), ("C", 4)))
    session = play(decided(), Gift("A", "B", 2, private=True), counts)
    assert public_garnets(session) == {"A": 3, "B": 3, "C": 4, "D": 3}


def test_the_champions_prize_is_the_true_one_and_tells_no_more():
    session = play(cast("AB", 3), StartFinal(), Gift("B", "A", 2, private=True, note="hush"))
    play(session, FinalGame("A"), FinalGame("A"))
    recap = export(session, ".html").data.decode()
    assert public_view(session, Cues()).prize == "₩5,000,000"
    assert ("₩5,000,000" in chat(session), "₩5,000,000" in recap) == (True, True)
    assert "Prizes and public gifts" not in recap
    revealed = export(play(session, RevealGifts()), ".html").data.decode()
    assert ("Prizes and public gifts" in revealed, "hush" in revealed) == (True, False)


def test_cues_keep_things_from_the_view():
    session = play(miner(), Draw("gold"))
    assert public_view(session, Cues()).contest.shows_odds is False
    assert public_view(session, Cues(standings=False)).standings is None
    assert public_view(session, Cues(scene="title")).contest is None


@pytest.mark.parametrize(
    ("session", "entry", "words"),
    [
        (miner(), Bid("E", 1), "Only the dealer"),
        (miner(), Settle(), "Only the dealer"),
        (miner(), Bid("D", 1, team=3), "cannot be entered now"),
        (miner(), Gift("D", "A", 1), "Only the dealer"),
        (kjg(), Stake("D", 1), "Only the dealer"),
        (play(miner(), Draw("gold")), Bid("D", 1), "locked at the first draw"),
        (play(kjg(), CloseCards()), PlayCard("D", "king"), "cards are locked"),
    ],
)
def test_what_a_phone_may_not_send(session, entry, words):
    with pytest.raises(Refusal, match=words):
        admit(session, Cues(), "D", entry, session.show.moment, 0)


def test_a_phones_entry_does_not_outlive_its_dig():
    with pytest.raises(Refusal, match="moved on"):
        admit(miner(), Cues(), "D", Bid("D", 1), "an earlier dig", 0)


def test_the_timer():
    running = Timer().plus(60, now=100)
    paused = running.toggled(now=110).plus(30, now=500)
    assert (running.left(110), running.left(999), paused.left(999)) == (50, 0, 80)
    assert paused.toggled(now=1000).left(1005) == 75


def test_team_garnets_that_a_round_pays_are_announced_unless_the_standings_are_hidden(store):
    session = miner("AB CD", team_award="round")
    dig(session, 8, 9, 2)
    dig(session, 20, 6, 6)
    put_live(store, session)
    told = "Team 1 is level at the top, so nobody is paid. Top of team 2: 3 garnets to D."
    assert all(told in tab.text for tab in (stage(store), desk(store), phone(store, "A")))
    store.cue(session.info.id, Cues(standings=False))
    assert "Top of team" not in stage(store).text + phone(store, "A").text


def test_the_stage_honours_a_leaver_with_what_the_room_knows_that_they_held():
    session = play(paired(), Gift("A", "C", 2, private=True), DeathMatch("D"))

    def honours(cues):
        return spoken(session, [part for it in public_view(session, cues).honours for part in it])

    assert honours(Cues()) == "Place 4 Garnets at the end 3"
    assert honours(Cues(standings=False)) == "Place 4"
