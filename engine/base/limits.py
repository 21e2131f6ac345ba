"""Every size limit, each far above a real show."""

from .words import Phrase, Refusal, refuse

MEGABYTE = 1024 * 1024

FILE_MEGABYTES = 32
UNPACKED_MEGABYTES = 32
SHEET_ROWS = 20_000
#: Empty rows count here. A spreadsheet has 1,048,576.
SHEET_LINES = 1_100_000
SHEET_COLUMNS = 200
SHEET_CELLS = 2_000_000
#: In characters. Excel may pad a row of text with 16,383 separators.
ROW_LENGTH = 1_000_000
WORKBOOK_SHEETS = 200
XML_ELEMENTS = 3_000_000
NESTING = 16
JSON_OBJECTS = 1_000_000
JSON_VALUES = 3_000_000
SESSION_ENTRIES = 100_000
NAME_LENGTH = 60
TEXT_LENGTH = 200
NOTE_LENGTH = 2_000
CAST = 60
TABLE = 13
TEAMS = 6
OPTIONS = 12
OPTION_LENGTH = 40
QUESTIONS = 1_000
PASTED_LENGTH = 30_000
PASTED_LINES = 300
#: How many of the latest shows are searched for the host's own games, to offer them again.
SHOWS_RECALLED = 50
HAND = 200
DUEL_STEPS = 2_000
AMOUNT = 1_000_000
PHONE_ENTRIES = 20
PHONE_SECONDS = 10
#: How many phones may be asking to join, and for how long.
APPLICANTS_A_NAME = 2
APPLICANTS_AN_ADDRESS = 3
APPLICATION_SECONDS = 600
#: A game file. Lengths are in characters.
GAME_LENGTH = 20_000
GAME_LINE = 1_000
FORMULA_LENGTH = 300
FORMULA_DEPTH = 30
FORMULA_NUMBER = 1_000_000_000
GAME_ROUNDS = 100
GAME_NAMES = 100
#: How many kinds of action a file may have, and how many may be taken in one round.
GAME_ACTIONS = 6
ROUND_ACTIONS = 1_000
#: How many cells one step may ask a player for.
ASKED_CELLS = 24
#: In operations on a cell, at a full table: for one round, and for all that one file plays.
ROUND_WORK = 200_000
FILE_WORK = 10_000_000
FORECAST_MATCHES = 100_000


def past_limit(what: Phrase, limit: int) -> Refusal:
    return refuse("{what} is above the limit of {limit}.", what=what, limit=f"{limit:,}")


def check_limit(what: Phrase, amount: float, limit: int) -> None:
    if amount > limit:
        raise past_limit(what, limit)
