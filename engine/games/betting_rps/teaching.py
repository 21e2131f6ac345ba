"""The briefing and the kit of Betting Rock-Paper-Scissors."""

from ...base.words import say
from ..contest.teaching import Blank, Cutout, Figure, Kit, Slide, Slips, Teaching, numbered
from .duel import RpsDuel
from .entries import Bet, Throw
from .rules import read_rewards
from .schedule import PlannedRound
from .settlement import settle
from .signs import BEATS, GUESSES, SIGNS, chips


def slides(duel: RpsDuel) -> list[Slide]:
    rewards, opening = read_rewards(duel.rules.rewards), chips(duel.rules.chips)
    signs = [
        Figure(sign, name, say("beats {other}", other=SIGNS[BEATS[sign]]))
        for sign, name in SIGNS.items()
    ]
    setting = [
        say("Each round has a sign, handed in by an onlooker in secret, or else public."),
        say("The leader chooses to play or to bet, and the other takes the other part."),
        say("The lead alternates."),
    ]
    play = [
        say("A player who beats the round's sign gets its reward in chips."),
        say("The rewards, round by round: {rewards}.", rewards=" · ".join(map(str, rewards))),
        say("The bettor stakes 1 chip or more on the player winning or losing."),
        say("A right bet gains the stake, and a wrong one loses it. A draw leaves it."),
    ]
    winning = [
        say("Each starts with {chips}. With none, you cannot bet.", chips=opening),
        say("More chips after round {rounds} wins.", rounds=len(rewards)),
        say("If it is level, it is played again from the start, with all signs public."),
    ]
    return [
        Slide(say("The signs"), setting, signs),
        Slide(say("Play or bet"), play, [Figure("chip", say("Chips"))]),
        Slide(say("How to win"), winning, [Figure("crown")]),
    ]


def example(duel: RpsDuel) -> Slide:
    reward = read_rewards(duel.rules.rewards)[0]
    plan = PlannedRound(1, reward, onlooker=None, public=True, sign="rock")
    bet = Bet("B", 1, "lose") if duel.rules.chips else None
    step = settle(plan, Throw("A", "paper"), "B", bet)
    figures = [Figure("paper", "A", SIGNS["paper"]), Figure("rock", step.label, SIGNS["rock"])]
    figures += [Figure("chip", "B", GUESSES[bet.on], bet.stake)] if bet else []
    staked = [say("{sentence}.", sentence=bet.describe())] if bet else []
    return Slide.example([*staked, *step.explain()], figures)


def kit(duel: RpsDuel) -> Kit:
    rewards, rounds = read_rewards(duel.rules.rewards), duel.schedule.values()
    columns = [say("round"), say("sign"), say("player"), say("throw")]
    # A set for each duellist, and one for the round's sign.
    cards = [Cutout(Figure(sign, name), 3, is_card=True) for sign, name in SIGNS.items()]
    onlookers = sorted(plan.onlooker for plan in rounds if plan.onlooker)
    return Kit(
        Blank(
            [*columns, say("bettor"), say("stake"), say("on")],
            numbered(2 * len(rewards)),
            say(
                "{what} The rows after round {last} are for a tie-break.",
                what=say("Under “on”, write win or lose."),
                last=len(rewards),
            ),
        ),
        [*cards, Cutout(Figure("chip", say("Chip")), 2 * (duel.rules.chips + sum(rewards)))],
        [Slips(say("Rock, paper or scissors"), onlookers, each=1)],
        [say("Paper thick enough that no card shows through")],
    )


TEACHING = Teaching(slides, kit, example)
