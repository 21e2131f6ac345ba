"""The shelf's worked figures, and each of its rulings."""

from collections import Counter

import pytest
from msgspec.structs import asdict, replace

from engine.audience import player_view, public_view
from engine.audience.cues import Cues
from engine.audience.phones import phone_offers
from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.charts import show_charts
from engine.games import GAMES
from engine.games.gamefile import SHELF
from engine.games.gamefile.entries import DrawLots
from engine.games.gamefile.reading import read_script
from engine.games.gamefile.script import Tell, Working
from engine.log.session import Session
from engine.show.entries import Gift, Join
from engine.show.ledger import as_gift
from engine.show.purses import RevealGifts
from engine.show.rulings import RuleScore
from tests.contract.player import every_hold
from tests.gamefile.playing import (
    begun,
    changes,
    close,
    fill,
    match_of,
    priced,
    stalls,
    told,
)
from tests.table import bars, cast, chat, play, recap, spoken

ELEVEN, THIRTEEN = "ABCDEFGHIJK", "ABCDEFGHIJKLM"


def held(session):
    return [session.show.ledger.held(player) for player in session.show.names]


def result(session):
    outcome = session.show.episodes[-1].result
    return "".join(outcome.winners), "".join(outcome.candidates)


def seen_by_others(session, *knowing):
    others = [player for player in session.show.names if player not in knowing]
    scenes = [public_view(session, cues) for cues in every_hold(session)]
    phones = [player_view(session, Cues(), player) for player in others]
    return scenes, phones, chat(session), recap(session)


@pytest.mark.parametrize("game", SHELF, ids=lambda game: game.key)
def test_it_is_in_both_languages(game):
    script = read_script(game.source)
    steps = [step for step in script.steps if isinstance(step, Working)]
    tells = [part.sentence for step in steps for part in step.parts if isinstance(part, Tell)]
    assert all(it.templates.keys() == {"en", "ko"} for it in (*script.teaching, *tells))
    named = {name for name, it in script.columns.items() if not it.is_fixed} | {*script.defaults}
    named.update(*script.choices.values())
    assert [name for name in named if "ko" not in script.labels.get(name, {})] == []
    assert Voice("ko")(game.name) != Voice()(game.name)


# Today's Menu


def dine(session, dishes, guesses):
    return close(fill(close(fill(session, "dish", *dishes)), "guess", *guesses))


def test_the_broadcast_round_of_todays_menu():
    session = dine(begun("todays-menu", ELEVEN), ["noodles"] + ["rice"] * 10, [1, 7] + [11] * 9)
    assert changes(session) == [5, 1] + [0] * 9


@pytest.mark.parametrize(
    ("players", "pays"),
    [
        (11, [5, 3, 3, 2, 2, 2, 1, 1, 1, 1, 4]),
        (13, [5, 3, 3, 3, 2, 2, 2, 1, 1, 1, 1, 1, 4]),
        (7, [5, 3, 2, 2, 1, 1, 4]),
        (3, [5, 3, 4]),
    ],
)
def test_the_bands_follow_the_table(players, pays):
    def right(same):
        dishes = ["soup"] * same + ["rice"] * (players - same)
        return changes(dine(begun("todays-menu", THIRTEEN[:players]), dishes, [same] * players))[0]

    assert [right(same) for same in range(1, players + 1)] == pays


def test_a_dish_is_final_and_a_guess_can_be_moved():
    session = close(fill(begun("todays-menu", "ABC"), "dish", "soup", "soup", "rice"))
    with pytest.raises(Refusal, match="A is not asked for this now: dish"):
        session.record(replace(session.applied[-2].entry, player="A"))
    assert changes(close(fill(fill(session, "guess", 1, 1, 1), "guess", 2))) == [3, 0, 5]


def test_points_pay_a_garnet_for_four_and_one_each_above_sixteen():
    session = begun("todays-menu", garnets=0, rounds=1)
    for player, points in zip("ABCDE", (3, 7, 16, 17, 20), strict=True):
        session.record(RuleScore(player, points, reason="So far"))
    assert held(dine(session, ["soup"] * 5, [1] * 5)) == [0, 1, 4, 5, 8]
    assert result(session) == ("E", "A")


# Garnet Thief


def steal(session, roles, claims=None):
    return close(fill(fill(session, "role", *roles), "claim", *(claims or roles)))


@pytest.mark.parametrize(
    ("counts", "each"),
    [
        ((3, 0, 2, 1), (1, 0, 0, 1)),
        ((2, 2, 3, 1), (0, 0, 1, 1)),
        ((5, 1, 1, 1), (0, 0, 0, 4)),
        ((0, 0, 2, 2), (0, 0, 2, 0)),
        ((1, 1, 0, 3), (0, 0, 0, 1)),
    ],
)
def test_the_pot_is_shared(counts, each):
    table = list(zip(("mafia", "cartel", "police", "beggar"), counts, each, strict=True))
    roles = [role for role, count, _ in table for _ in range(count)]
    session = steal(begun("garnet-thief", THIRTEEN[: len(roles)]), roles)
    assert changes(session) == [share for _, count, share in table for _ in range(count)]


def test_a_liar_who_got_nothing_pays_if_they_can():
    session = play(begun("garnet-thief", "ABCD"), Gift("D", "C", 1))
    steal(session, ["mafia", "police", "police", "police"], ["police", "police", "mafia", "mafia"])
    assert (changes(session), held(session)) == ([4, 0, -1, 0], [5, 1, 1, 0])
    assert told(session).endswith("Fined for an empty-handed lie: C and D.")
    assert bars(session, show_charts(session)["flow"])["Episode 1"][:2] == [4, -1]


def test_the_score_is_the_garnets_held_and_a_private_gift_counts_only_at_the_end():
    session = play(cast("BCD", 3), Join("A", "A", 9))
    play(session, begun("garnet-thief", "ABCD", rounds=1).records[-1].entry, Gift("A", "B", 1))
    play(session, Gift("A", "C", 6, private=True))
    assert match_of(session).scores == {"A": 2, "B": 4, "C": 9, "D": 3}
    rows = public_view(session, Cues()).standings.rows
    assert {row.player: row.score for row in rows} == {"A": 8, "B": 4, "C": 3, "D": 3}
    assert result(steal(session, ["police"] * 4)) == ("C", "A")


def test_a_phone_does_not_pass_the_rooms_figure_off_as_its_players_own_score():
    session = play(cast("BCD", 3), Join("A", "A", 9))
    play(session, begun("garnet-thief", "ABCD").records[-1].entry, Gift("A", "C", 6, private=True))
    hidden = {p: player_view(session, Cues(standings=False), p).score[1] for p in "ABC"}
    assert hidden == {"A": 3, "B": 3, "C": 9}
    places = [player_view(session, Cues(), p).situation.standing for p in "AB"]
    assert [spoken(session, [place]) for place in places] == [
        "The room has you in place 1 of 4. Your true score is 3.",
        "You share place 2 of 4. Score: 3.",
    ]


def test_the_lead_goes_round_and_phones_wait_their_turn():
    def free(session):
        return {it.player for it in phone_offers(session.show, Cues()) if not it.locked}

    session = begun("garnet-thief", "ABCD")
    assert (match_of(session).rules.rounds, free(session)) == (4, {"A"})
    assert free(steal(session, ["police"] * 4)) == {"B"}
    assert free(fill(fill(session, "role", B="mafia"), "claim", B="mafia")) == {"C"}


# Investment and Donation


def spend(session, invest, donate):
    fill(session, "invest", *(1000 * it for it in invest))
    return close(fill(session, "donate", *(1000 * it for it in donate)))


def test_the_worked_round_of_investment_and_donation():
    session = spend(begun("investment-and-donation", "ABCD"), (0, 8, 2, 3), (3, 0, 4, 6))
    assert told(session) == (
        "The shareholder is B. In all, 13000 was invested and 13000 donated. "
        "A miser badge goes to A."
    )
    own = player_view(session, Cues(), "B").own.holdings
    assert {Voice()(label): it for label, it in own.items()}["money left"] == 142_000


@pytest.mark.parametrize(
    ("invest", "badges"),
    [((9, 9, 2, 1), [0, 0, 1, 0]), ((9, 9, 0, 9), [0] * 4), ((5, 5, 2, 2), [0] * 4)],
)
def test_a_shared_sum_is_passed_over(invest, badges):
    assert changes(spend(begun("investment-and-donation", "ABCD"), invest, (1,) * 4)) == badges


@pytest.mark.parametrize(
    ("donate", "reason"), [(51_000, "more than the 50000 left"), (1500, "not in steps of 1000")]
)
def test_both_sums_come_from_one_purse(donate, reason):
    session = fill(begun("investment-and-donation", "ABC"), "invest", 100_000)
    with pytest.raises(Refusal, match=reason):
        fill(session, "donate", donate)


def test_the_misers_are_the_candidates_and_go_unpaid():
    session = begun("investment-and-donation", "ABC", garnets=0, rounds=5)
    for invest, donate in [((9, 0, 0), (0, 1, 2)), ((9, 0, 0), (0, 2, 1))]:
        spend(session, invest, donate)
    for invest in (0, 9, 0), (0, 0, 0), (0, 0, 0):
        spend(session, invest, (0, 1, 1))
    assert (result(session), held(session)) == (("B", "A"), [0, 1, 0])
    assert session.show.episodes[0].result.ranks == {"B": 1, "C": 2, "A": 3}


def test_if_all_are_misers_all_are_winners_and_candidates():
    session = begun("investment-and-donation", "ABC", garnets=0, rounds=3)
    for invest in (1, 0, 0), (0, 1, 0), (0, 0, 1):
        spend(session, invest, (0, 0, 0))
    assert (result(session), held(session)) == (("ABC", "ABC"), [0, 0, 0])


# Abundance and Famine


def sow(session, abundance, famine):
    padded = [[*it, *[0] * 13] for it in (abundance, famine)]
    return close(fill(fill(session, "spent abundance", *padded[0]), "spent famine", *padded[1]))


def test_the_worked_round_of_abundance_and_famine():
    session = sow(begun("abundance-and-famine", ELEVEN, rounds=1), (2, 1, 1), (0, 0, 0, 1))
    assert changes(session)[:5] == [2, 1, 1, 3, 0]
    assert told(session) == "Tickets: 4 to Abundance, 1 to Famine."
    assert held(session)[:5] == [1, 1, 1, 2, 1]


@pytest.mark.parametrize(
    ("players", "loaves"), [(5, (2, 1)), (6, (3, 1)), (11, (6, 3)), (13, (7, 4))]
)
def test_the_loaves_follow_the_table(players, loaves):
    rules = asdict(match_of(begun("abundance-and-famine", THIRTEEN[:players])).rules)
    assert (rules["abundance_loaves"], rules["famine_loaves"]) == loaves


def test_tickets_are_bought_with_the_garnets_that_one_has():
    session = fill(begun("abundance-and-famine", garnets=2), "spent abundance", 6)
    with pytest.raises(Refusal, match="more than the 1 left"):
        fill(session, "spent famine", 2)
    with pytest.raises(Refusal, match="A needs those garnets"):
        session.record(Gift("A", "B", 2))
    assert held(sow(play(session, Gift("A", "B", 1)), [6], [])) == [0, 3, 2, 2, 2]


def test_who_spent_the_tickets_and_what_they_cost_stay_private():
    twins = [begun("abundance-and-famine", garnets=2, rounds=2) for _ in range(2)]
    twins[1].info = twins[0].info
    sow(twins[0], (7, 0), (0, 1))
    sow(twins[1], (4, 3), (1, 0))
    assert held(twins[0]) != held(twins[1])
    assert seen_by_others(twins[0], "A", "B") == seen_by_others(twins[1], "A", "B")
    sow(twins[0], (), ())
    seen = twins[0].show.as_seen.episode.result
    assert (seen.garnets["A"], seen.scores["B"], seen.contest.steps[0].changes) == (0, 1, {})
    charged = spoken(twins[0], map(as_gift, twins[0].show.ledger.secrets))
    assert charged == "A gives the bank 2 garnets (Abundance and Famine · Round 1)"
    assert play(twins[0], RevealGifts()).show.as_seen.episode.result.garnets["A"] == -2


# Fruit Stand

HANDS = "apple grape", "apple strawberry", "apple grape", "apple strawberry", "grape strawberry"


def test_the_worked_round_of_fruit_stand():
    cheap = {player: {"apple": 4000} for player in "ABC"}
    session = close(priced(stalls(begun("fruit-stand"), *HANDS), **cheap))
    assert changes(session) == [10_333, 10_333, 10_333, 5000, 10_000]
    assert told(session).startswith("The apple sold at 4000, for a share of 5333.")
    assert "share (apple) = lowest * count(price) / " in Voice()(
        match_of(session).steps[0].secrets()[1]
    )
    assert Voice()(match_of(session).steps[0].secrets()[1]).endswith(": 4000 × 4 ÷ 3 → 5333.")


@pytest.mark.parametrize("players", range(3, 14))
def test_the_draw_is_even_and_is_stored(players):
    for lot in range(5):
        start = replace(begun("fruit-stand", THIRTEEN[:players]).records[-1].entry, lot=lot)
        session = play(cast(THIRTEEN[:players]), start, DrawLots())
        hands = [dict(hand).values() for hand in session.records[-1].entry.hands]
        sellers = Counter(fruit for hand in hands for fruit in hand)
        assert [len(set(hand)) for hand in hands] == [2] * players
        assert len(sellers) == max(3, players // 2)
        assert max(sellers.values()) - min(sellers.values()) <= 1
        assert Session(session.info, session.records).show == session.show


def test_a_fruit_is_changed_or_hidden_once_in_the_game():
    session = close(priced(stalls(begun("fruit-stand"), *HANDS)))
    fill(session, "drop", A="apple")
    with pytest.raises(Refusal, match="Waiting for new fruit from A"):
        close(session)
    with pytest.raises(Refusal, match="cannot be grape"):
        fill(session, "take", A="grape")
    close(fill(session, "take", A="strawberry"))
    assert set(match_of(session).form.asked["hide",].limits) == set("BCDE")
    close(priced(fill(session, "hide", E="apple")))
    assert told(session).startswith("A changes from apple to strawberry. The grape sold")
    assert "Somebody has hidden the apple." in told(session) and "apple sold" not in told(session)
    assert changes(session) == [10_000] * 5
    assert set(match_of(session).form.asked["drop",].limits) == set("BCD")


def test_the_room_learns_neither_who_earned_a_share_nor_who_hid_a_fruit():
    twins = [stalls(begun("fruit-stand"), *HANDS) for _ in range(2)]
    twins[1].info = twins[0].info
    for twin, player in zip(twins, "AC", strict=True):
        close(priced(fill(twin, "hide", **{player: "grape"}), **{player: {"apple": 1000}}))
    assert seen_by_others(twins[0], "A", "C") == seen_by_others(twins[1], "A", "C")
    own = player_view(twins[0], Cues(standings=False), "A")
    assert "9000" not in repr(own.own) and own.score is None


def test_the_recap_of_a_finished_match_has_the_totals_and_not_who_earned_when():
    twins = [stalls(begun("fruit-stand", rounds=2), *HANDS) for _ in range(2)]
    twins[1].info = twins[0].info
    for twin, (first, second) in zip(twins, ("AC", "CA"), strict=True):
        close(close(priced(twin, **{first: {"apple": 1000}})))
        close(priced(twin, **{second: {"apple": 1000}}))
    assert seen_by_others(twins[0], "A", "C") == seen_by_others(twins[1], "A", "C")
    assert "14000" in recap(twins[0])


def test_a_level_table_plays_one_more_round_once():
    session = close(priced(stalls(begun("fruit-stand", rounds=1), *HANDS)))
    assert (changes(session), match_of(session).finished) == ([0] * 5, False)
    close(priced(close(session)))
    assert (changes(session), match_of(session).finished) == ([10_000] * 5, True)


def test_the_prizes_of_fruit_stand():
    session = stalls(begun("fruit-stand", garnets=0, rounds=1), *HANDS)
    for player, total in zip("ABCD", (29_999, 30_000, 39_999, 40_000), strict=True):
        session.record(RuleScore(player, total, reason="So far"))
    assert (held(close(priced(session))), result(session)) == ([0, 1, 1, 2, 0], ("D", "E"))


def test_the_keys_are_those_of_the_manual():
    assert [(key, GAMES[key].seats[0]) for key in GAMES if GAMES[key].source] == [
        ("todays-menu", 3),
        ("garnet-thief", 4),
        ("investment-and-donation", 3),
        ("abundance-and-famine", 5),
        ("fruit-stand", 3),
        ("zombie-game", 5),
        ("one-two-three", 3),
    ]
