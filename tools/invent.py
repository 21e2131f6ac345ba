"""Plays invented shows by lot, for the samples, the property tests and the benchmarks."""

from collections.abc import Sequence
from random import Random

from engine.base.entry import Entry
from engine.base.fields import Number
from engine.games import GAMES
from engine.games.betting_rps.entries import StartRps
from engine.games.black_and_white.entries import StartTiles
from engine.games.black_and_white_2 import StartLamps
from engine.games.contest.entries import Role
from engine.games.contest.lineup import suggest_teams
from engine.games.contest.rounds import Settle
from engine.games.gamefile.entries import StartFile
from engine.games.gamefile.match import FileMatch
from engine.games.kjg.cards import CARDS
from engine.games.kjg.entries import (
    Buy,
    CloseAuction,
    PlayCard,
    SeatBid,
    Stake,
    StartKjg,
    TakeCentre,
)
from engine.games.kjg.match import KjgMatch
from engine.games.miner.bag import FULL_BAG, Pile
from engine.games.miner.entries import Bid, Draw, PassBag, PickTeam, StartMiner, Stop
from engine.games.miner.match import MinerMatch
from engine.games.other.entries import Finish, Score, StartOther
from engine.games.other.match import OtherMatch
from engine.log.session import Session, SessionInfo
from engine.show import entries
from engine.show.episode import Episode
from engine.show.offers import offers
from engine.show.state import Show
from tools.autoplay import answer


def seated(names: Sequence[str], garnets: int = 1, title: str = "An invented show") -> Session:
    session = Session(SessionInfo.new(title))
    for name in names:
        session.record(entries.Join("", name, garnets))
    return session


def start(show: Show, game: str, lot: Random) -> Entry:
    players = show.active
    if source := GAMES[game].source:
        return StartFile(source, players, lot=lot.randrange(1000))
    if game == "miner" and len(players) >= 4:
        return StartMiner(suggest_teams(lot.sample(players, len(players))))
    return StartKjg(players) if game == "kjg" else StartOther("Open Auction", players)


def play_episode(session: Session, game: str, lot: Random) -> None:
    session.record(start(session.show, game, lot))
    while session.show.episode:
        session.record(next_entry(session.show, lot))


def played_from_a_file(game: str, names: Sequence[str], garnets: int = 1) -> Session:
    """One whole match, with no gifts."""
    session, lot = seated(names, garnets), Random(1)
    session.record(start(session.show, game, lot))
    while session.show.contest:
        session.record(_answering(session.show, lot))
    return session


def _answering(show: Show, lot: Random) -> Entry:
    return answer([offer for offer in offers(show) if offer.due][-1], lot)


def play_season(session: Session, games: Sequence[str], lot: Random) -> None:
    """These games in turn, and then the final."""
    while len(session.show.active) > 2:
        play_episode(session, games[len(session.show.past) % len(games)], lot)
    if len(session.show.active) == 2:
        session.record(entries.StartFinal())
    while session.show.in_final:
        game = lot.choice(["Indian Poker", "Twelve Janggi", "Number Memory"])
        session.record(entries.FinalGame(lot.choice(session.show.active), game))


def start_duel(show: Show, game: str, lot: Random) -> Entry:
    """Between the pair that is fixed."""
    role: Role = show.duel_role or "alone"
    leader, follower = show.pair
    if game == "betting-rps":
        onlookers = tuple(player for player in show.active if player not in show.pair)
        return StartRps(leader, follower, onlookers=onlookers, lot=lot.randrange(1000), role=role)
    return (StartTiles if game == "black-and-white" else StartLamps)(leader, follower, role=role)


def next_move(show: Show, lot: Random) -> Entry:
    """In a refereed duel, up to the confirmation of its winner. Numbers are kept modest."""
    offer = [offer for offer in offers(show) if offer.due][-1]
    values = {
        name: lot.randint(ask.low, min(ask.high, max(ask.low, ask.high // 3, 2)))
        if isinstance(ask, Number)
        else lot.choice(offer.choices(name))
        for name, ask in offer.asks.items()
    }
    return offer.filled(**values)


def play_duel(session: Session, game: str, lot: Random) -> None:
    session.record(start_duel(session.show, game, lot))
    while session.show.duel:
        session.record(next_move(session.show, lot))


def next_entry(show: Show, lot: Random) -> Entry:
    """A legal entry for the open episode."""
    assert show.episode is not None
    rich = [player for player in show.active if show.ledger.held(player)]
    if rich and len(show.active) > 1 and lot.random() < 0.01:
        giver = lot.choice(rich)
        taker = lot.choice([player for player in show.active if player != giver])
        amount = lot.randint(1, min(3, show.ledger.held(giver)))
        return entries.Gift(giver, taker, amount, private=lot.random() < 0.3)
    match show.contest:
        case MinerMatch() as match:
            return _mining(match, lot)
        case KjgMatch() as match:
            return _playing_cards(match, show, lot)
        case FileMatch():
            return _answering(show, lot)
        case OtherMatch() as match:
            return _scoring(match, lot)
    return _after_the_match(show.episode, lot)


def _mining(match: MinerMatch, lot: Random) -> Entry:
    dig = match.dig
    if dig is None:
        return PickTeam(lot.choice(match.offered))
    if due := [player for player in match.bidders if player not in match.bids]:
        return Bid(due[0], min(match.rules.max_bid, lot.randint(1, lot.choice([8, 14, 30]))))
    if dig.ended:
        return Settle()
    drawn = dig.pile or Pile()
    if drawn.bomb == dig.bombs_to_bust - 1 and lot.random() < drawn.haul / 150:
        return Stop()
    if dig.holder == dig.last_miner and len(dig.miners) > 1 and lot.random() < 0.25:
        return PassBag()
    return Draw(lot.choice(FULL_BAG.minus(drawn).laid_out()))


def _playing_cards(match: KjgMatch, show: Show, lot: Random) -> Entry:
    table, player = match.table, lot.choice(match.playing)
    if not table.seated:
        held, roll = show.ledger.held(player), lot.random()
        if roll < 0.05 and held - table.seat_bids.get(player, 0) >= match.rules.card_price:
            return Buy(player, lot.choice(list(CARDS)))
        if roll < 0.7 and match.turns_left[player]:
            return SeatBid(player, lot.randint(0, min(held, 2)))
        if not (top := table.within(show.ledger.held).top_bidders):
            return TakeCentre(None)
        return CloseAuction(lot.choice(top) if len(top) > 1 else None)
    offered = offers(show)
    if card := offered.due(PlayCard):
        seat = card.player
        return card.filled(card=lot.choice(match.hands[seat] if seat else list(CARDS)))
    if stake := offered.due(Stake):
        return stake.filled(amount=lot.randint(0, match.rules.max_stake))
    return Settle()


def _scoring(match: OtherMatch, lot: Random) -> Entry:
    if len(match.steps) == 3:
        return Finish()
    due = [player for player in match.present if player not in match.entered]
    return Score(due[0], lot.randint(0, 20)) if due else Settle()


def _after_the_match(episode: Episode, lot: Random) -> Entry:
    match episode.phase:
        case "candidate":
            return entries.ChooseCandidate(lot.choice(episode.tied))
        case "token":
            return entries.GiveToken(lot.choice(episode.token_takers or [None]))
        case "opponent":
            return entries.PickOpponent(lot.choice(episode.opponents))
        case "death_match":
            game = lot.choice(["Black and White", "Double-sided Poker", "Same Picture Hunt"])
            return entries.DeathMatch(lot.choice(episode.duellists), game)
    return entries.CloseEpisode(episode.due_out)
