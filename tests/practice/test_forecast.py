"""Forecasts against figures that can be worked out exactly."""

import json
import re
from collections import Counter
from random import Random
from statistics import fmean

import pytest
from click.testing import CliRunner

import garnet_desk
from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.cli.commands import garnet_desk as command
from engine.files.reading import read_bytes
from engine.games import GAMES
from engine.games.gamefile import checked_game
from engine.games.house_rules import Overrides
from engine.games.miner.bag import FULL_BAG, PIECES, Pile
from engine.games.miner.odds import drawing_on
from engine.practice import report
from engine.practice.forecast import Forecast, Share
from engine.practice.trials import Trial, play_out
from engine.store.games import SavedGames
from tests.gamefile.playing import STARTER, game

COIN = 'ask.coin = { from = 0, to = 1 }\nset.points = "points + coin"'


def forecast(source, players, matches=1000, rules=None, **more):
    trial = Trial.of(GAMES.get(source) or checked_game(source), players, rules or {}, **more)
    return report.as_json(Forecast.run(trial, matches))


def covers(share, exact):
    return share["low"] <= exact <= share["high"] and share["high"] - share["low"] < 0.1


def test_a_minority_of_three_comes_up_three_times_in_four():
    made = forecast(STARTER, 3, rules={"rounds": "1"})
    assert made["rounds"] == dict.fromkeys(("mean", "low", "high", "usual_low", "usual_high"), 1)
    assert made["garnets"]["mean"] == pytest.approx(3 / 4, abs=0.04)
    assert (made["garnets"]["low"], made["garnets"]["high"], made["matches"]) == (0, 1, 1000)
    assert covers(made["tie_for_first"], 1 / 4)
    assert (made["tie_for_last"]["share"], made["no_winner"]["share"]) == (1, 0)
    assert [(covers(seat, 1 / 3), seat["edge"]) for seat in made["seats"]] == [(True, 0)] * 3


def test_a_game_that_ends_by_chance_has_a_geometric_length():
    made = forecast(game(COIN, when="sum(coin) == 2"), 2, 2000)
    assert made["rounds"]["mean"] == pytest.approx(4, abs=0.25)
    # 19 in 20 have ended by round 11, since (3/4)^11 is 0.042.
    assert (made["rounds"]["usual_low"], made["rounds"]["usual_high"]) in ((1, 10), (1, 11))


@pytest.mark.parametrize(
    ("step", "mean"),
    [
        ('ask.a = { from = 0, to = 1000000, step = 500000 }\npay = "a / 500000"', 1),
        ('ask.a = { one_of = ["x", "y"], optional = true }\npay = "not blank(a)"', 2 / 3),
        ('ask.a = { from = 1, to = 9, optional = true }\npay = "a"', 4.5),
        ('budget = 2\nask.a = { from = 0 }\nask.b = { from = 0 }\npay = "a + b"', 1.5),
        ('ask.a = { from = 1, to = 6, by = "dealer" }\npay = "a"', 3.5),
        ('ask.a = { from = 0, to = 3 }\ncharge = "a"', -3 / 4),
        ('deal.a = { from = ["x", "y"], how_many.x = 1 }\npay = "a == \'x\'"', 1 / 4),
    ],
)
def test_random_stand_ins_pick_evenly_among_what_is_on_offer(step, mean):
    made = forecast(game(step, when="round == 1"), 4, 600, style="random")
    assert made["garnets"]["mean"] / 4 == pytest.approx(mean, rel=0.05)


def test_an_edge_is_named_with_its_seat():
    ties_to_the_last = 'winners = "points * 2 + seat == max(points * 2 + seat)"'
    made = forecast(game(COIN, when="round == 1", end=ties_to_the_last), 2)
    assert [
        (covers(it, exact), it["edge"])
        for it, exact in zip(made["seats"], (1 / 4, 3 / 4), strict=True)
    ] == [(True, -1), (True, 1)]


def test_unequal_purses_are_kept_whole_and_favour_no_seat():
    source = game(COIN, when="round == 1", end='winners = "garnets == 9"\nprize = "garnets"')
    made = forecast(source, 3, garnets=[9, 2, 0])
    assert (made["brought"], made["garnets"]["low"], made["garnets"]["high"]) == (11, 11, 11)
    assert [covers(seat, 1 / 3) for seat in made["seats"]] == [True] * 3


def test_every_seat_with_an_edge_is_named():
    trial = Trial.of(checked_game(game(COIN, end='winners = "seat == 3"')), 3, {})
    *_, edges = map(Voice(), report.figures(Forecast.run(trial, 50)).values())
    assert re.findall(r"(\w+): seat (\d)", edges) == [
        ("Better", "3"),
        ("Worse", "1"),
        ("Worse", "2"),
    ]


def test_rules_that_name_nobody():
    made = forecast(game(COIN, when="round == 1", end='winners = "points == 1"'), 2)
    assert covers(made["no_winner"], 1 / 4)


def test_a_small_team_has_an_edge_and_no_seat_in_it_has():
    made = forecast("miner", 5, 300)
    assert [(it["size"], it["edge"]) for it in made["team_sizes"]] == [(2, 1), (3, -1)]
    assert {seat["edge"] for seat in made["seats"]} == {0}
    assert forecast("miner", 6, 5)["team_sizes"] == []


def test_sensible_miners_get_the_best_haul_that_the_odds_allow_from_a_fair_bag():
    opening, style = Trial.of(GAMES["miner"], 4, {"rounds": "750"}).opening(), GAMES["miner"].styles
    digs = [
        step.dig
        for step in play_out(opening, dict.fromkeys("ABCD", 1), style["sensible"], Random(0))[
            0
        ].steps
    ]
    assert fmean(dig.haul for dig in digs) == pytest.approx(float(drawing_on(Pile())), rel=0.06)
    first = Counter(dig.draws[0][1] for dig in digs)
    for piece in PIECES:
        assert first[piece] / len(digs) == pytest.approx(FULL_BAG.of(piece) / 49, abs=0.03)


@pytest.mark.parametrize(("cap", "paid"), [("none", 60), ("3", 9)])
def test_kjg_without_stakes_pays_all_but_the_last_their_reserve(cap, paid):
    made = forecast("kjg", 4, 20, {"max_stake": "0", "conversion_cap": cap}, garnets=0)
    assert (made["garnets"]["low"], made["garnets"]["high"]) == (paid, paid)
    assert made["to_winner"]["mean"] == paid / 3


def test_a_share_has_wilsons_range():
    assert Share.of(50, 100) == (0.5, 0.4038, 0.5962)
    assert Share.of(0, 100) == (0, 0, 0.037)


def test_the_same_seed_gives_the_same_figures():
    one, again, other = (forecast("fruit-stand", 4, 15, seed=seed) for seed in (1, 1, 2))
    assert one == again
    assert one["seats"] != other["seats"]


def test_the_hosts_own_pace_gives_the_time():
    made = Forecast.run(Trial.of(GAMES["miner"], 4, {}), 3)
    said = {
        Voice()(label): Voice()(it) for label, it in report.figures(made, [600, 1200], 9).items()
    }
    assert said["Time, at your pace"].startswith("about 45 min, from 30 min to 1 h 0 min, by 2")
    assert (said["Garnets that the players bring"], said["Garnets that your cast holds"]) == (
        "4",
        "9",
    )


# Files with faults


def test_a_game_that_does_not_end_is_named_with_a_match():
    source = game(COIN, when="min(points) < 0")
    made = forecast(source, 2)
    (fault,) = made["faults"]
    assert (made["matches"], made["rounds"], fault["matches"], fault["round"]) == (0, None, 10, 100)
    assert made["error"].startswith("A test, in 10 of 10 matches: The game does not end.")
    replayed = read_bytes(fault["sheet"].encode(), "it.csv", Overrides(game=source)).session
    assert len(replayed.show.episodes[0].match.steps) == 100


def test_a_game_of_exactly_a_hundred_rounds_has_no_fault():
    assert forecast(game(COIN, when="round == 100"), 2, 2)["faults"] == []


HUGE = "coin * 999999 * 999999"


@pytest.mark.parametrize(
    "parts",
    [
        {"round": f'{COIN}\nset.big = "{HUGE}"'},
        {"round": COIN, "end": f'prize = "{HUGE}"'},
        {
            "round": COIN,
            "end": f'[stand_ins]\nhabits = "x"\nanswer.coin = "{HUGE.replace("coin", "2")}"',
        },
        {"round": COIN, "end": f'[actions.go]\n[[go]]\nset.big = "{HUGE.replace("coin", "2")}"'},
        *(
            {
                "round": COIN,
                "end": f"[actions.go]\n{lines}".replace("HUGE", HUGE.replace("coin", "2")),
            }
            for lines in (
                'when = "HUGE > 0"\n[[go]]\nset.big = "1"',
                '[[go]]\nask.size = { to = "min(3, HUGE)" }',
            )
        ),
    ],
)
def test_a_formula_that_fails_is_named_with_its_line(parts):
    source = game(**parts, when="round == 1")
    line = next(at for at, text in enumerate(source.split("\n"), 1) if "999999" in text)
    (fault,) = forecast(source, 2, 40)["faults"]
    assert fault["reason"].startswith(f"A formula has failed, in line {line}: A number in")


def test_a_match_with_a_fault_is_left_out_and_its_answers_are_shown():
    made = forecast(game(f'{COIN}\nset.big = "{HUGE}"', when="round == 1"), 2, 400)
    (fault,) = made["faults"]
    assert made["matches"] + fault["matches"] == 400
    assert made["matches"] == pytest.approx(100, abs=30)
    assert "1" in {row.split(",")[2] for row in fault["sheet"].splitlines()[-2:]}


# The command, and Python


def run(*arguments):
    return CliRunner().invoke(command, ["forecast", *map(str, arguments)])


def test_the_command_and_python_agree_on_a_key_a_file_and_a_saved_game(tmp_path, store):
    (path := tmp_path / "odd.toml").write_text(STARTER)
    SavedGames(store.db).save(STARTER)
    options = "--players", 5, "--matches", 20, "--garnets", 3, "--seed", 4, "--rule", "Rounds=2"
    for name in ("miner", path, "odd-one-out"):
        done = run(name, *options, "--style", "random", "--json")
        given = {"matches": 20, "garnets": 3, "seed": 4, "style": "random", "rules": {"rounds": 2}}
        assert json.loads(done.stdout) == garnet_desk.forecast(name, 5, **given)
        assert json.loads(done.stdout)["rounds"]["high"] == 2
    assert "People will play differently" in run("miner", *options).stdout


def test_only_a_saved_game_opens_the_store_and_so_tells_of_a_recovery(store):
    options = "--players", 5, "--matches", 1
    assert (run("miner", *options).exit_code, store.db.folder.exists()) == (0, False)
    SavedGames(store.db).save(STARTER)
    store.db.close()
    store.db.path.unlink()
    assert "has been rebuilt" in run("odd-one-out", *options).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["minor", "--players", 4], 1, "Is it “miner”?"),
        (["gone.toml", "--players", 4], 1, "The file cannot be read"),
        (["miner", "--players", 3], 1, "takes 4 to 13 players, not 3"),
        (["other", "--players", 4], 1, "does not know the rules"),
        (["black-and-white", "--players", 2, "--style", "sensible"], 1, "only random stand-ins"),
        (["miner", "--players", 4, "--rule", "reserve=3"], 2, "no house rule “reserve”"),
        (["miner", "--players", 4, "--rule", "rounds=0"], 2, "below the limit of 1"),
        (["miner", "--players", 4, "--matches", 100_001], 2, "100000"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, status, cause):
    done = run(*arguments)
    assert (done.exit_code, cause in done.stderr) == (status, True), done.stderr


def test_a_fault_is_told_and_fails_the_command(tmp_path):
    (path := tmp_path / "endless.toml").write_text(game(COIN, when="min(points) < 0"))
    done = run(path, "--players", 2)
    assert (done.exit_code, "Match 1 shows it, in round 100" in done.stderr) == (1, True)
    assert "Match 1, as it ended" in done.stdout


def test_teams_must_add_up():
    with pytest.raises(Refusal, match="Teams of 3, 3 are not 7 players"):
        Trial.of(GAMES["miner"], 7, {}, sizes=(3, 3))
