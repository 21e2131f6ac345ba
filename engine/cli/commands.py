"""The commands and their options."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from .. import api
from ..analysis.results import results
from ..base import limits
from ..base.voice import LANGUAGES, Voice
from ..base.words import Phrase, Refusal
from ..files import exports
from ..files.reading import read_game, read_path
from ..files.sheet_reader import ANY_PRICE
from ..games import GAMES
from ..games.game import Game
from ..games.house_rules import PRESETS, Overrides, read_rule
from ..games.miner.bag import FULL_BAG, read_pile
from ..practice import report
from ..practice.forecast import Forecast
from ..practice.trials import STYLES, USUAL_MATCHES, Trial
from ..store.games import SavedGames
from ..store.library import Library
from ..store.report import paragraph
from ..store.sessions import Store

_FOLDER = click.Path(path_type=Path, readable=False)
_files = click.argument("files", nargs=-1, required=True, type=_FOLDER, metavar="FILE...")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
_data = click.option(
    "--data", type=_FOLDER, metavar="DIR", help="The data folder. Also: GARNET_DESK_DATA."
)
_preset = click.option(
    "--preset", type=click.Choice(PRESETS, case_sensitive=False), help="A set of house rules."
)
_rule = click.option("--rule", "rules", multiple=True, metavar="KEY=VALUE", help="One house rule.")
_game = click.option("--game", type=_FOLDER, metavar="FILE", help="The sheets' own game file.")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        garnet_desk(prog_name="garnet-desk")
    except Refusal as refusal:
        _tell("garnet-desk", *refusal.phrases)
        sys.exit(1)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--port", type=click.IntRange(1, 65535), help="By default 8501, or the next free.")
@_data
@click.option("--no-browser", is_flag=True, help="Only print the desk's address.")
@click.option("--lan", is_flag=True, help="Let phones and screens on this network in.")
@click.option("--host", metavar="ADDRESS", help="With --lan: listen on this address alone.")
@click.version_option(package_name="garnet-desk")
def garnet_desk(
    port: int | None, data: Path | None, no_browser: bool, lan: bool, host: str | None
) -> None:
    """The referee's desk for live tabletop shows. Without a command, opens the desk."""
    context = click.get_current_context()
    context.obj = data
    if host and not lan:
        raise click.UsageError("--host goes with --lan.")
    if context.invoked_subcommand is None:
        from .launch import launch

        launch(port, data, not no_browser, lan, host)


@garnet_desk.command()
@_files
@_json
@_preset
@_rule
@_game
def settle(files: tuple[Path, ...], as_json: bool, **house_rules: Any) -> None:
    """Settle scoresheets or session files. Nothing is stored."""
    overrides = _overrides(**house_rules)

    def settle_one(path: Path) -> None:
        session, is_sheet, notices = read_path(path, overrides, ANY_PRICE)
        _tell(path, *notices)
        if as_json:
            _print_json(results(session.show, with_balances=not is_sheet))
        else:
            from .printing import print_show

            print_show(path.name, session.show, with_balances=not is_sheet)

    _for_each(files, settle_one, as_json)


@garnet_desk.command("import")
@_files
@click.option(
    "--garnets", type=click.IntRange(0, limits.AMOUNT), help="Everybody's opening balance."
)
@_preset
@_rule
@_game
@_data
def import_files(
    files: tuple[Path, ...], garnets: int | None, data: Path | None, **house_rules: Any
) -> None:
    """Make a session of each file, and print its id."""

    def import_one(path: Path) -> None:
        session, _, notices = read_path(path, overrides, garnets)
        notices += Library(store).repeats(session)
        imported = store.import_session(session)
        _tell(path, *[imported.notice] if imported.notice else notices)
        click.echo(f"{imported.info.id}  {imported.info.title}")

    with _store(data) as store:
        overrides = _overrides(**house_rules, saved=SavedGames(store.db).playable_sources())
        _for_each(files, import_one)


@garnet_desk.command()
@_json
@click.option("--check", type=_FOLDER, metavar="FILE", help="List every fault in a game file.")
@_data
def games(as_json: bool, check: Path | None, data: Path | None) -> None:
    """List the games that the desk can referee, or check a game file."""

    def show(game: Game) -> None:
        low, high, name = game.seats[0], game.seats[-1], Voice()(game.name)
        if as_json:
            kind = "duel" if game.is_duel else "match"
            _print_json({"key": game.key, "name": name, "kind": kind, "players": [low, high]})
        else:
            click.echo(f"{game.key:<24} {name}, for {low}{f' to {high}' * (high > low)}")

    if check:
        _for_each((check,), lambda path: show(read_game(path)), as_json)
        return
    with _store(data) as store:
        for game in (*GAMES.values(), *SavedGames(store.db).games()):
            show(game)


@garnet_desk.command("list")
@_json
@_data
def list_sessions(as_json: bool, data: Path | None) -> None:
    """List the stored sessions, latest first."""
    with _store(data) as store:
        listings = Library(store).listings()
    if as_json:
        for listing in listings:
            _print_json(listing.as_json())
    else:
        from .printing import print_listings

        print_listings(listings)


@garnet_desk.command()
@click.argument("id")
@click.option("--out", required=True, type=_FOLDER, help="Ends in .json, .csv, .xlsx or .html.")
@click.option("--match", type=int, help="For a scoresheet: which match, counted from 1.")
@click.option("--duel", type=int, help="For a scoresheet: which duel, counted from 1.")
@click.option("--private", is_flag=True, help="Add what the room has not seen, for the host.")
@click.option("--language", type=click.Choice(list(LANGUAGES)), default="en")
@_data
def export(id: str, out: Path, data: Path | None, **options: Any) -> None:
    """Write a session as a session file, a scoresheet, a workbook or a recap."""
    if out.suffix.lower() not in exports.ENDINGS:
        endings = ", ".join(exports.ENDINGS)
        raise click.BadParameter(f"{out} must end in {endings}.", param_hint="--out")
    if options["match"] is not None and options["duel"] is not None:
        raise click.UsageError("Give --match or --duel, not both.")
    with _store(data) as store:
        session, cues = store.load(id), store.cues(id)
    made = exports.export(session, out.suffix, cues=cues, **options)
    exports.save(made.data, out)
    _tell(out, *made.notices)


@garnet_desk.command()
@click.option("--draw", required=True, type=int, help="How many more pieces are drawn.")
@click.option("--drawn", default="", metavar="gold=5,bomb=2", help="What is out of the bag.")
@click.option("--bombs-to-bust", type=click.IntRange(1, FULL_BAG.bomb), default=3)
@_json
def odds(draw: int, drawn: str, bombs_to_bust: int, as_json: bool) -> None:
    """The exact chance of a bust and the expected haul in the Miner Game."""
    pile = read_pile([part.partition("=")[::2] for part in drawn.split(",") if part.strip()])
    bust, haul = api.odds(draw, pile._asdict(), bombs_to_bust=bombs_to_bust)
    if as_json:
        _print_json({"bust": str(bust), "expected_haul": str(haul)})
    else:
        click.echo(f"Chance of a bust  {float(bust):.2%}  ({bust})")
        click.echo(f"Expected haul     {float(haul):.2f}  ({haul})")


@garnet_desk.command()
@click.argument("game")
@click.option("--players", required=True, type=int, help="How many play.")
@click.option(
    "--matches",
    type=click.IntRange(1, limits.FORECAST_MATCHES),
    default=USUAL_MATCHES,
    show_default=True,
    help="How many matches are played.",
)
@click.option(
    "--garnets",
    type=click.IntRange(0, limits.AMOUNT),
    default=1,
    show_default=True,
    help="What each player brings.",
)
@click.option(
    "--style",
    type=click.Choice(list(STYLES.options), case_sensitive=False),
    help="How the stand-ins play. By default sensible, where the game has that.",
)
@click.option("--seed", type=int, default=0, help="The same seed gives the same figures.")
@_rule
@_json
@_data
def forecast(
    game: str, matches: int, rules: tuple[str, ...], as_json: bool, data: Path | None, **given: Any
) -> None:
    """Have stand-ins play a game, by its key or its file, and say what its rules do."""

    def forecast_one(name: Path) -> None:
        with _store(data) as store:
            found = api.find_game(game, store)
        typed = _typed_rules(rules)
        try:
            for key, text in typed.items():
                read_rule(found, key, text)
        except Refusal as refusal:
            raise click.BadParameter(str(refusal), param_hint="--rule") from None
        made = Forecast.run(Trial.of(found, rules=typed, **given), matches)
        if as_json:
            _print_json(report.as_json(made))
        else:
            from .printing import print_forecast

            print_forecast(made)
        _tell(name, *(report.fault_line(made, fault) for fault in made.faults))
        if made.faults:
            sys.exit(1)

    _for_each((Path(game),), forecast_one, as_json)


def _typed_rules(rules: tuple[str, ...]) -> dict[str, str]:
    for rule in rules:
        if "=" not in rule:
            raise click.BadParameter(f"{rule!r} is not KEY=VALUE.", param_hint="--rule")
    return dict(rule.partition("=")[::2] for rule in rules)


def _overrides(
    preset: str | None, rules: tuple[str, ...], game: Path | None, saved: tuple[str, ...] = ()
) -> Overrides:
    given: list[Game] = []
    _for_each((game,) if game else (), lambda path: given.append(read_game(path)))
    try:
        return Overrides(preset, _typed_rules(rules), given[0].source if given else None, saved)
    except Refusal as refusal:
        raise click.BadParameter(str(refusal), param_hint="--rule") from None


@contextmanager
def _store(data: Path | None) -> Iterator[Store]:
    store = Store(data or click.get_current_context().obj)
    with closing(store.db):
        try:
            yield store
        finally:  # Last, since the command itself may be what finds the damage.
            with suppress(Refusal):
                # A store that the command has not opened is left unopened.
                if store.db.checks and (recovery := store.db.report()):
                    _tell(store.db.folder, paragraph(recovery.lines()))


def _for_each(files: tuple[Path, ...], act: Callable[[Path], None], as_json: bool = False) -> None:
    """A refused file does not stop the files after it."""
    refused = False
    for path in files:
        try:
            act(path)
        except Refusal as refusal:
            refused = True
            _tell(path, *refusal.phrases)
            if as_json:
                _print_json({"error": "\n".join(Voice().refusal(refusal))})
    if refused:
        sys.exit(1)


def _tell(subject: object, *phrases: Phrase) -> None:
    for phrase in phrases:
        click.echo(f"{click.format_filename(str(subject))}: {Voice()(phrase)}", err=True)


def _print_json(value: Any) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))
