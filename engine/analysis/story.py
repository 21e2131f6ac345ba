"""A show in a few sentences. The room has heard all of it, so it may be sent to the players."""

from typing import NamedTuple

from ..audience.disclosure import Disclosure
from ..base.voice import Voice, isolated
from ..base.words import Phrase, PlayerId, Value, Who, everyone, per_player, say
from ..games.contest.duelling import score_line
from ..games.contest.ranking import candidates_label
from ..log.contest_refs import ContestRef, contest_refs
from ..show.duel import Duel
from ..show.episode import Episode
from ..show.fates import FATES
from ..show.state import Show


class Chapter(NamedTuple):
    """An episode, a duel on its own, or what has come after the last episode."""

    title: Phrase
    sentences: list[Phrase]
    #: The episode's number, if it is an episode.
    number: int | None = None
    #: The indices of its duels at the desk.
    duels: tuple[int, ...] = ()


def status(show: Show) -> Phrase:
    if show.champion:
        return say("Finished, with {who} as champion", who=Who(show.champion))
    if show.on_the_table or show.in_final:
        return show.place
    if show.is_only_duels:
        return duel_sentence(show.duels[-1], show)
    if not show.past:
        return say("Nothing has been played yet")
    last = show.past[-1]
    if last.called_off:
        return say("Episode {number} was called off", number=last.number)
    return say("After episode {number}", number=last.number)


def chapters(show: Show, standings: bool = True) -> list[Chapter]:
    """Without `standings`, the chapters do not say who leads."""
    told = [
        chapter_of(show, ref, standings)
        for ref in contest_refs(show)
        if not ref.is_duel or show.duels[ref.index].role == "alone"
    ]
    if ending := _ending(show):
        games = tuple(index for index, duel in enumerate(show.duels) if duel.role == "final")
        title = say("The final") if show.final else say("Afterwards")
        told.append(Chapter(title, ending, duels=games))
    return told


def chapter_of(show: Show, ref: ContestRef, standings: bool = True) -> Chapter:
    at, title = ref.index, ref.title(show)
    if ref.is_duel:
        sentence = say("{sentence}.", sentence=duel_sentence(show.duels[at], show))
        return Chapter(title, [sentence], duels=(at,))
    episode = show.episodes[at]
    duels = tuple(i for i, d in enumerate(show.duels) if (d.role, d.at) == ("death_match", at))
    sentences = [*_course(episode, standings), *_cast(show, at)]
    return Chapter(title, sentences, episode.number, duels)


def duel_sentence(duel: Duel, show: Show) -> Phrase:
    if duel.winner:
        return (duel.verdict or duel.verdict_for(duel.winner)).describe()
    score = score_line(duel.contest.scores)
    if duel is show.duel:
        return say("Being played: {score}", score=score)
    return say("Broken off at {score}", score=score)


def _course(episode: Episode, standings: bool) -> list[Phrase]:
    match, result = episode.match, episode.result
    told = [say("Won by {who}.", who=everyone(result.winners))] if result.winners else []
    if match.finished:
        told = [*(told or [say("No winner.")]), *_death_match(episode)]
    elif not episode.called_off:
        told = [say("Being played: {progress}.", progress=match.progress)]
        if result.winners:
            told.append(_labelled(say("Won so far"), everyone(result.winners)))
        elif result.has_scores and standings:
            told.append(_labelled(say("In the lead"), everyone(result.leaders)))
    return [*told, say("Called off.")] if episode.called_off else told


def _death_match(episode: Episode) -> list[Phrase]:
    duels: list[Value] = [verdict.describe() for verdict in episode.verdicts]
    if episode.opponent:
        duels.append(episode.pairing)
    if duels or episode.missions or not episode.nominated:
        missions = [say("{sentence}.", sentence=tried.describe()) for tried in episode.missions]
        return [*missions, *(_labelled(say("Death match"), duel) for duel in duels)]
    return [_labelled(candidates_label(episode.nominated), everyone(episode.nominated))]


def _cast(show: Show, at: int) -> list[Phrase]:
    """Who left or came back. Only each player's latest change counts."""
    changes = {c.player: c.change for c in show.cast_changes if c.at == at}
    return [
        _labelled(FATES[kind], everyone(player for player in changes if changes[player] == kind))
        for kind in dict.fromkeys(changes.values())
    ]


def _ending(show: Show) -> list[Phrase]:
    told = []
    if final := show.final:
        one, other = map(Who, final.players)
        told.append(say("{one} against {other}.", one=one, other=other))
        told += [
            _labelled(say("Game {number}", number=number), verdict.describe())
            for number, verdict in enumerate(final.verdicts, 1)
        ]
    if not (final and final.decided):
        told += _cast(show, len(show.episodes))
    if show.champion:
        who, prize = Who(show.champion), show.prize
        told.append(say("{who} is the champion, with a prize of {prize}.", who=who, prize=prize))
    return told


def _labelled(label: Phrase, value: Value) -> Phrase:
    return say("{label}: {value}.", label=label, value=value)


# For a group chat


def season_text(told: Disclosure, voice: Voice) -> str:
    info, show = told.session.info, told.session.show
    lines = [
        f"{voice(chapter.title)} — {' '.join(map(voice, chapter.sentences))}"
        for chapter in chapters(show, told.standings)
    ]
    purses = _purses(show, voice) if told.standings and not show.champion else []
    return "\n".join([f"{isolated(info.title)} · {voice(status(show))}", *lines, *purses])


def contest_text(told: Disclosure, ref: ContestRef, voice: Voice) -> str:
    session = told.session
    chapter, result = chapter_of(session.show, ref, told.standings), ref.result(session.show)
    heading = f"{isolated(session.info.title)} · {voice(chapter.title)}"
    lines = [heading, *map(voice, chapter.sentences)]
    if result.has_scores and (told.standings or ref.is_duel):
        scores = {player: result.scores[player] for player in result.ranks}
        lines.append(_figures(result.contest.score_name, scores, voice))
    purses = _purses(ref.applied(session)[-1].after, voice) if told.standings else []
    return "\n".join([*lines, *purses])


def _purses(show: Show, voice: Voice) -> list[str]:
    held = show.ledger.held
    purses = {player: held(player) for player in sorted(show.active, key=held, reverse=True)}
    return [_figures(say("Garnets"), purses, voice)] if purses else []


def _figures(label: Phrase, figures: dict[PlayerId, int], voice: Voice) -> str:
    return voice(_labelled(label, ", ".join(map(voice, per_player(figures.items())))))
