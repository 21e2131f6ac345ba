"""Worked cases of Betting Rock-Paper-Scissors, and its scoresheet."""

import pytest

from engine.analysis.results import results
from engine.files.exports import export
from engine.games.betting_rps.entries import Bet, HandIn, MarkPublic, StartRps, TakePart, Throw
from engine.games.betting_rps.rules import RpsRules
from engine.games.contest.rounds import Settle, TurnOver
from engine.games.house_rules import Overrides
from engine.show.rulings import RuleScore, Withdraw
from tests.screens import desk, phone, put_live, stage
from tests.table import AWKWARD_NAMES, cast, play, problems, read, refusal, spoken
from tools import invent

SHEET = """game,Betting Rock-Paper-Scissors
rules,rewards=1+1+2
round,sign,player,throw,bettor,stake,on
1,scissors,Ann,rock,Bo,1,lose
2,paper,Ann,paper,Bo,,
3,rock,Bo,paper,Ann,2,win
"""
RESULT = {
    "game": "betting-rps",
    "finished": True,
    "winner": "Ann",
    "steps": [{"Ann": 1, "Bo": -1}, {"Ann": 0, "Bo": 0}, {"Ann": 2, "Bo": 2}],
    "scores": {"Ann": 4, "Bo": 2},
}


def rps(onlookers="", lot=0, **rules):
    start = StartRps("A", "B", RpsRules(**rules), tuple(onlookers), lot, role="alone")
    return play(cast(f"AB{onlookers}"), start)


def laid(session, sign, player, throw, *bet):
    duel = session.show.contest
    part = TakePart(duel.leader, "play" if duel.leader == player else "bet")
    play(session, HandIn(duel.round, sign, duel.plan.onlooker), part, Throw(player, throw))
    return play(session, Bet(duel.rival(player), *bet)) if bet else session


def round_of(session, *moves):
    return play(laid(session, *moves), Settle()).show.duel.contest


@pytest.mark.parametrize(
    ("throw", "on", "chips"),
    [
        ("paper", "win", {"A": 7, "B": 8}),
        ("paper", "lose", {"A": 7, "B": 2}),
        ("scissors", "win", {"A": 5, "B": 2}),
        ("scissors", "lose", {"A": 5, "B": 8}),
        ("rock", "win", {"A": 5, "B": 5}),
        ("rock", "lose", {"A": 5, "B": 5}),
    ],
)
def test_the_reward_and_the_bet(throw, on, chips):
    assert round_of(rps(chips=5, rewards="2+1"), "rock", "A", throw, 3, on).scores == chips


def test_the_lead_alternates_and_a_bettor_without_chips_makes_no_bet():
    duel = round_of(session := rps(), "rock", "A", "paper", 1, "lose")
    assert (duel.leader, duel.scores, len(duel.schedule)) == ("B", {"A": 2, "B": 0}, 12)
    laid(session, "rock", "A", "rock")
    assert refusal(session, Bet("B", 1, "win")) == "B has no chips."
    assert spoken(session, session.show.contest.call()) == "B has no chips, and makes no bet."
    assert play(session, Settle()).show.contest.leader == "A"


def test_level_it_is_played_again_from_the_opening_chips_with_all_signs_public():
    session = rps("CD", rewards="1+1+1")
    round_of(session, "rock", "A", "paper", 1, "win")
    round_of(session, "paper", "A", "paper", 1, "win")
    duel = round_of(session, "scissors", "A", "scissors", 1, "win")
    assert (duel.finished, duel.scores, duel.leader) == (False, {"A": 2, "B": 2}, "B")
    assert duel.public().chips == {"A": 1, "B": 1}
    seen = [(r.round, r.reward, r.sign, r.onlooker) for r in duel.public().rounds]
    assert seen == [(4, 1, "rock", None), (5, 1, "paper", None), (6, 1, "scissors", None)]
    assert refusal(session, MarkPublic(5, False)) == "In a tie-break, all signs are public."
    laid(session, "rock", "A", "rock")
    assert refusal(session, Bet("B", 2, "win")) == "B holds only 1 chip."
    play(session, Bet("B", 1, "win"), Settle())
    round_of(session, "paper", "A", "paper", 1, "win")
    assert round_of(session, "rock", "A", "rock", 1, "win").round == 7  # Level again.
    round_of(session, "rock", "B", "paper", 1, "lose")
    round_of(session, "rock", "B", "rock")
    round_of(session, "rock", "B", "rock")
    (found,) = results(session.show)["duels"]
    assert (found["winner"], found["scores"]) == ("B", {"A": 0, "B": 2})
    assert found["steps"][6] == {"A": -1, "B": 1}
    assert results(read(export(session, ".csv").data).session.show)["duels"] == [found]


def test_each_onlooker_has_one_round_by_lot_and_the_other_signs_are_public():
    def drawn(lot, **rules):
        return rps("CDE", lot, **rules).show.contest.schedule.values()

    assert sorted(fixed.onlooker for fixed in drawn(1) if not fixed.public) == list("CDE")
    assert {fixed.round for lot in range(30) for fixed in drawn(lot) if fixed.onlooker == "C"} > {
        1,
        12,
    }
    assert len({fixed.onlooker for fixed in drawn(1, rewards="1+1")} - {None}) == 2
    # A stored duel must draw the same rounds in every release.
    assert {f.onlooker: f.round for f in drawn(7) if f.onlooker} == {"C": 4, "D": 7, "E": 12}


def test_the_dealer_turns_the_signs_over_one_at_a_time(store):
    put_live(store, session := laid(rps("C", rewards="1"), "scissors", "A", "paper", 1, "win"))
    shown = []
    for entry in TurnOver(), TurnOver(), Settle():
        handset, _ = phone(store, "B").text.split("How to play")
        words = stage(store).text + handset + desk(store).text
        shown.append([sign for sign in ("scissors", "paper") if sign in words])
        store.record(session.info.id, entry)
    assert shown == [[], ["scissors"], ["scissors", "paper"]]
    assert (
        "A loses with paper against scissors. B bet wrong, and loses 1 chip." in stage(store).text
    )


def test_an_onlooker_sends_their_own_sign_until_their_round_has_begun(store):
    put_live(store, rps("CD", rewards="1+1"))
    mine = {fixed.onlooker: fixed.round for fixed in store.live().show.contest.to_come}
    first, second = sorted(mine, key=mine.get)
    handset = phone(store, first)
    sent = [HandIn(1, "rock", first), HandIn(1, "paper", first), HandIn(2, "rock", first)]
    assert [bool(told) for told in handset.send(*map(handset.tap, sent))] == [False, False, True]
    assert "paper" not in stage(store).html and "Your sign" not in phone(store, second).text
    phone(store, "A").do(TakePart("A", "play"))
    assert handset.send(handset.tap(sent[0])) == ["Your sign is locked."]
    desk(store).do(Withdraw(second, reason="last train"))
    desk(store).do(HandIn(2, "rock", second))
    assert [fixed.sign for fixed in store.live().show.contest.to_come] == ["paper", "rock"]


def test_the_desk_asks_before_it_shows_a_secret_sign(store):
    put_live(store, play(rps("C", rewards="1"), HandIn(1, "rock", "C")))
    (tab := desk(store)).do(MarkPublic(1))
    assert "Are you sure?" in tab.text and "rock" not in stage(store).text


def test_slips_get_a_sentence_and_lose_nothing(store):
    put_live(store, rps())
    assert (
        refusal(store.live(), TakePart("A", "play"))
        == "The sign of this round has not been entered."
    )
    desk(store).do(MarkPublic(1, False))
    tab = desk(store)
    moves = [TakePart("B", "play"), TakePart("A", "bet"), Bet("A", 1, "win"), Throw("A", "rock")]
    moves += [Throw("B", "rock"), Bet("A", 2, "win"), Bet("A", 1, "win"), Settle()]
    assert tab.send(*map(tab.tap, moves)) == [
        "It is A's turn.",
        "",
        "It is B's turn.",
        "A has the other part in this round.",
        "",
        "A holds only 1 chip.",
        "",
        "The sign of this round has not been entered.",
    ]


def test_a_ruling_takes_no_chips_that_are_staked_or_not_there():
    session = laid(rps(chips=3), "rock", "A", "rock", 2, "win")
    assert "staked those chips" in refusal(session, RuleScore("B", -2, reason="late"))
    assert refusal(session, RuleScore("A", -4, reason="late")) == "A holds only 3 chips."
    assert play(session, RuleScore("B", -1, reason="late")).show.contest.scores == {"A": 3, "B": 2}


# The scoresheet


def duel_in(content, **options):
    return results(read(content, **options).session.show)["duels"][0]


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        SHEET.upper().replace("ANN", "Ann").replace("BO", "Bo").replace(",", ";"),
        SHEET.replace("Bo,,", ",-,-").replace("Betting Rock-Paper-Scissors", "betting-rps"),
        "규칙,rewards = 1 + 1 + 2\n게임,베팅 가위바위보\n"
        "라운드,상대 손,참가자,낸 손,베팅자,베팅,예측\n"
        "1,가위,Ann,바위,Bo,1,패\n2,보,Ann,보,Bo,0,\n3,바위,Bo,보,Ann,2,승\n4,,,,,,\n합계,,,,,3,\n",
    ],
)
def test_the_sheet_as_people_save_it(content):
    assert duel_in(content) == RESULT


def test_a_rule_on_the_command_line_overrides_the_sheets():
    found = duel_in(SHEET, overrides=Overrides(rules={"rewards": "1+1+9+1"}))
    assert (found["finished"], found["scores"]) == (False, {"Ann": 4, "Bo": 9})


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (SHEET + "4,rock,Bo,rock,Ann,1,win", "row 7, column round: round 4 comes after the end"),
        (SHEET.replace("Bo,1,lose", "Bo,,"), "row 4, column stake: Bo holds 1 chip, and must bet"),
        (SHEET.replace("Bo,,", "Bo,1,win"), "row 5, column stake: Bo has no chips."),
        (SHEET.replace("Ann,2", "Ann,3"), "row 6, column stake: Ann holds only 2 chips."),
        (SHEET.replace("2,win", "2,"), "row 6, column on: it is empty; expected one of: win, lose"),
        (SHEET.replace("3,rock", "3,well"), "row 6, column sign: “well” is not one of"),
        (SHEET.replace("Ann,2", "Cy,2"), "“Cy” is neither Ann nor Bo"),
        (SHEET.replace("Ann,2", "Bo,2"), "Bo is both player and bettor"),
        (SHEET.replace("1+1+2", "1+x"), "row 2: rewards: reward “x” is not a whole number"),
        (SHEET.replace("1+1+2", "+".join("1" * 31)), "above the limit of 30"),
    ],
)
def test_what_is_impossible_is_refused_with_its_place(content, told):
    assert told in " ".join(problems(content))


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_export_reads_back_with_the_signs_to_come_kept_secret(name, ending):
    session = play(invent.seated([name, "Bo"]), StartRps("p2", "p1", role="alone"))
    round_of(play(session, HandIn(3, "paper")), "rock", "p1", "paper", 1, "win")
    back = read(export(session, ending).data).session.show
    assert results(back)["duels"] == results(session.show)["duels"]
    assert (back.contest.schedule[3].sign, back.contest.public().rounds[2].sign) == ("paper", None)
