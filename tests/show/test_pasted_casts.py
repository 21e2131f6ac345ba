"""Casts as people paste them. In these cases → is a tab, and | parts the lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.files.new_show import Opening, open_session
from engine.files.pasted_cast import read_cast
from engine.show.entries import Join, Reseat, Terms
from tests.table import AWKWARD_NAMES, cast, play


def pasted(text):
    return text.replace("→", "\t").replace("|", "\n").replace("¦", "|")


def seated(text, **answers):
    """Each player as `name/garnets/black`, where 9 is what the form gives everybody."""
    show = open_session(Opening(title="T", cast=pasted(text), garnets="9", answers=answers)).show
    held = show.ledger.held
    return "; ".join(
        f"{name}/{held(p)}/{held(p, 'black')}".removesuffix("/0").removesuffix("/9")
        + " (guest)" * (p in show.guests)
        for p, name in show.names.items()
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ann|Bo||지훈|",
        " Ann, Bo ,지훈",
        "Ann→Bo→지훈",
        "1. Ann\r|2) Bo\r|(3) 지훈",
        "1→Ann|2→Bo|3→지훈",
        "1 Ann|2 Bo|3 지훈",
        "- Ann|- Bo|- 지훈",
        "Ann,|Bo,|지훈",
        "Ann, Bo and 지훈",
        "Ann, Bo, and 지훈.",
        "Ann and Bo & 지훈",
        "Ann, Bo 그리고 지훈",
        "Players: Ann; Bo; 지훈",
        "Name|Ann|Bo|지훈",
        "Tonight's cast:|Ann|Bo|지훈",
        "Ann→|Bo→|지훈→",
        "Name→Email|Ann→a@example.org|Bo→b@example.org|지훈→",
        "Ann→a@example.org|Bo→b@example.org|지훈→j@example.org",
        "Name,Email|Ann,a@example.org|Bo,b@example.org|지훈,j@example.org",
        "sep=,|Sign-up, autumn||Name,Email|Ann,a@example.org|Bo,|지훈",
        "```csv\r|Name,Email|Ann,a@example.org|Bo,|지훈,|```",
        "```|Ann|Bo|지훈|```",
        "Name,Note|Ann,late→maybe|Bo,|지훈,",
        "Names: Ann, Bo,|지훈",
        "Tonight: Ann, Bo & 지훈",
        "Team A: Ann, Bo|Team B: 지훈,",
        "1조: Ann, Bo, 지훈",
        "Name→Blackjack wins|Ann→3|Bo→1|지훈→0",
        "참가자 명단|1. Ann|2 - Bo|3.지훈|4.|총 3명",
        "Ann <a@example.org>, Bo <b@example.org>; 지훈 <j@example.org>",
        "Ann 010-0000-0001|Bo (555) 000-0002|지훈",
        "Ann→010-0000-0001|Bo→01000000002|지훈→+82 10 0000 0003",
        "Sign-up|Timestamp→What is your name?→Age→Team name→Diet|1/2/2030 19:01:02→Ann→31→Red→none"
        '|1/2/2030 19:02:02→Bo→28→Red→"no\nnuts"|1/2/2030 19:03:02→지훈→40→Blue→',
        "번호→이름→연락처|1→Ann→010-0000-0001|2→Bo→|3→지훈→",
        "¦ Name ¦ Notes ¦|¦---¦---¦|¦ Ann ¦ late ¦|¦ Bo ¦ ¦|¦ 지훈 ¦ ¦",
    ],
)
def test_names(text):
    assert seated(text) == "Ann; Bo; 지훈"


@pytest.mark.parametrize(
    "text",
    [
        "Ann→7|Bo→0|Cy→12",
        "Ann: 7|Bo: 0|Cy:12",
        "Ann = 7|Bo=0|Cy = 12",
        "Ann - 7|Bo – 0|Cy — 12",
        "Ann (7)|Bo(0)|Cy [12 garnets]",
        "Ann, 7|Bo, 0|Cy, 12",
        "Ann;7|Bo;0|Cy;12",
        "Ann 7|Bo 0|Cy 12",
        "Ann    7|Bo     0|Cy    12",
        "Ann 7 garnets|Bo 가넷 0개|Cy １２개",
        "Ann→Bo→Cy|7→0→12",
        "Name→Ann→Bo→Cy|Garnets→7→0→12",
        "Ann: 7, Bo: 0 and Cy: 12.",
        "Ann (7), Bo (0), Cy (12)",
        "1. Ann: 7|2. Bo: 0|3. Cy: 12",
        "1→Ann→7|2→Bo→0|3→Cy→12.0",
        "Garnets→Player|7→Ann|0→Bo|12→Cy|19→Total",
        "Candidate name→Garnets|Ann→7|Bo→0|Cy→12",
        "Name→Garnets (updated)|Ann→7|Bo→0|Cy→12",
        "Ann,a@example.org,7|Bo,b@example.org,0|Cy,c@example.org,12",
        "→Garnets|Ann→7|Bo→0|Cy→12",
        "Name→Age→Garnets|Ann→31→7|Bo→28→0|Cy→40→12",
        "Ann→a@example.org→7|Bo→b@example.org→0|Cy→c@example.org→12",
    ],
)
def test_balances(text):
    assert seated(text) == "Ann/7; Bo/0; Cy/12"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lee, Ann|007|**Z**", "Lee, Ann; 007; **Z**"),
        ("Lee, Ann|Kim, J.", "Lee, Ann; Kim, J."),
        ("Ann|50 Cent", "Ann; 50 Cent"),
        ("Ann→7|50 Cent→3", "Ann/7; 50 Cent/3"),
        ("1 - Ann|2 - Bo", "Ann; Bo"),
        ("Ann|007", "Ann; 007"),
        ("Tom and Jerry|R2-D2|=1+1", "Tom and Jerry; R2-D2; =1+1"),
        ("Player 1|Player 2", "Player 1; Player 2"),
        ("Lee, Ann: 7|Bo", "Lee, Ann/7; Bo"),
        ("Lee, Ann→7|007→3", "Lee, Ann/7; 007/3"),
        ("Name;Garnets|Lee, Ann;7|Bo;3", "Lee, Ann/7; Bo/3"),
        ("Lee, Ann;7|Bo;3", "Lee, Ann/7; Bo/3"),
        ("Ann: 7|Bo|Cy: 0|Total: 7", "Ann/7; Bo; Cy/0"),
        ("Ann: 2 (+1 black)|지훈 7 (블랙 2)", "Ann/2/1; 지훈/7/2"),
        ("Players:|Ann|Bo - guest||Guests:|Di: 2", "Ann; Bo (guest); Di/2 (guest)"),
        ("Team A: Ann, Bo|Team B: Cy, Di", "Ann; Bo; Cy; Di"),
        ("1조: 민수, 지연, 철수", "민수; 지연; 철수"),
        ("Ann: 1,500|Bo: 2,500", "Ann/1500; Bo/2500"),
        ("Ann Lee, Bo van Kim|Cy", "Ann Lee, Bo van Kim; Cy"),
        ('"Lee, Ann" <a@example.org>, bo kim <b@example.org>', "Lee, Ann; bo kim"),
        ("Lee, Ann <a@example.org>; Kim, Bo <b@example.org>", "Lee, Ann; Kim, Bo"),
        ("a@example.org, b@example.org", "a@example.org; b@example.org"),
        ("Ann, a@example.org, Bo, b@example.org", "Ann; Bo"),
        ("Candidate name|Ann|Go", "Ann; Go"),
        ("1. Ann→7|2. Bo→3", "Ann/7; Bo/3"),
        ("Name    Garnets|Ann Lee   7|Bo        3", "Ann Lee/7; Bo/3"),
        ("Ann→7|Bo→", "Ann/7; Bo"),
        ("Ann: 1,500|Bo: 2 000", "Ann/1500; Bo/2000"),
        ("Ann = 7 + 1|Bo (3 garnets, 2 black)", "Ann/7/1; Bo/3/2"),
        ("이름→가넷→블랙가넷|지훈→7→1|서연→3→", "지훈/7/1; 서연/3"),
        ("Last name→First name|Lee→Ann|Black→Jack", "Ann Lee; Jack Black"),
        ("성→이름→가넷|김→지훈→3|박→서연→4", "김지훈/3; 박서연/4"),
        ("Ann|Bo (guest): 3", "Ann; Bo/3 (guest)"),
        ("Ann|Guest: Ed", "Ann; Ed (guest)"),
        ("Team A|Ann|Bo ❌|Cy|Bank: 40", "Ann; Cy"),
        ('"Ann: 7"|"Bo" = 2', "Ann: 7; Bo/2"),
    ],
)
def test_other_casts(text, expected):
    assert seated(text) == expected


def with_roles(text, *roles):
    columns = read_cast(pasted(text)).columns
    return {column.key: role for column, role in zip(columns, roles, strict=True)}


@pytest.mark.parametrize(
    ("text", "proposed", "roles", "expected"),
    [
        ("Ann→Lee|Bo→Kim", "name other", "name family", "Ann Lee; Bo Kim"),
        ("Ann→Lee|Bo→Kim", "name other", "name name", "Ann; Lee; Bo; Kim"),
        ("Name→Nickname|Ann→Ace|Bo→Bee", "name other", "other name", "Ace; Bee"),
        ("Name→Coins|Ann→7|Bo→3", "name other", "name garnets", "Ann/7; Bo/3"),
        ("Ann→7→1|Bo→3→0", "name  ", "name garnets black", "Ann/7/1; Bo/3"),
        ("Name,Garnets then,Garnets now|A,1,7|B,2,3", "name  ", "name other garnets", "A/7; B/3"),
        ("Name→Vegan?|Ann→yes|Bo→no", "name coming", "name other", "Ann; Bo"),
    ],
)
def test_columns_are_proposed_and_can_be_changed(text, proposed, roles, expected):
    assert [column.proposed for column in read_cast(pasted(text)).columns] == proposed.split(" ")
    assert seated(text, **with_roles(text, *roles.split())) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann→7→1|Bo→3→0", "Choose what each column of numbers holds"),
        ("7→1|3→0|5→5", "Choose the column that holds the names"),
        ("Ann and Bo are coming, Cy too", "does not read as names"),
        ("Hey all! Playing tonight are Ann, Bo and Cy.", "does not read as names"),
        ("민수랑 지연이 오고, 철수도 와요", "does not read as names"),
        ("[7:01 PM] Ann: I'm in|[Bo] [오후 7:01] 저요", "does not read as names"),
        ("Ann|7|Bo|0", "“7” does not read as names"),
        ("Ann→7 or 8|Bo→3|Cy→1", "Ann: garnets “7 or 8” is not"),
        ("Ann|Bo|Cy - 7:30", "does not read as names"),
        ("Ann Bo Cy", "Put one name on each line"),
    ],
)
def test_what_cannot_be_read_seats_nobody_and_says_why(text, cause):
    with pytest.raises(Refusal, match=cause):
        seated(text)


@pytest.mark.parametrize(
    ("text", "ticked", "expected"),
    [
        ("Name→Attending|Ann→Yes|Di→X|Ed→Not going|Flo→No, sorry|Bo→yes", ["yes"], "Ann; Bo"),
        ("Name→Friday|Ann→X|Di→|Bo→X", ["x"], "Ann; Bo"),
        ("Name→Can you make it|Ann→Sure|Di→Away|Bo→Sure", ["sure"], "Ann; Bo"),
        ("Name→Coming|Ann→yes|Bo→yes", ["yes"], "Ann; Bo"),
        ("이름→참석|민수→X|지연→O|철수→|지훈→O", ["o", ""], "지연; 철수; 지훈"),
        ("이름→게스트|민수→X|지연→O", ["o"], "민수; 지연 (guest)"),
        ("Going (2)|Ann|✅ Bo|Can't go (1)|Di", ["going (2)"], "Ann; Bo"),
        ("In: Ann, Bo|Out: Cy, Di", ["in"], "Ann; Bo"),
        ("참석: 민수, 지연|불참: 철수", ["참석"], "민수; 지연"),
        ("Ann|Bo||Waitlist:|Di", [""], "Ann; Bo"),
        ("Ann, yes|Di, no|Bo, yes", ["yes"], "Ann; Bo"),
        ("Ann|Agent 47", "name", "Ann; Agent 47"),
        ("Ann|Agent 47", "garnets", "Ann; Agent/47"),
    ],
)
def test_what_only_the_host_can_tell_is_asked(text, ticked, expected):
    with pytest.raises(Refusal, match="Answer this first"):
        seated(text)
    (question,) = read_cast(pasted(text)).questions
    assert seated(text, **{question.key: ticked}) == expected


def test_each_row_has_a_tick_and_its_other_cells():
    text = "Name→Diet|Ann→none|Bo→nuts|Cy→|Total→"
    people = read_cast(pasted(text)).people
    assert [(it.cells[1], it.tick.proposed) for it in people] == [
        *(("none", True), ("nuts", True), ("", True), ("", False))
    ]
    assert seated(text, **{people[1].tick.key: False, people[3].tick.key: True}) == "Ann; Cy; Total"


def test_a_row_that_was_taken_for_headings_can_be_a_player():
    text = "Ann→none|Bo→3|Cy→4"
    heading = read_cast(pasted(text)).heading
    assert heading.proposed
    assert read_cast(pasted(text), {heading.key: False}).names == ["Ann", "Bo", "Cy"]


def test_no_answer_passes_to_another_paste():
    answers = with_roles("Name→Coins|Ann→7|Bo→3", "name", "garnets")
    assert seated("Name→Age|Ann→31|Bo→28", **answers) == "Ann; Bo"


def test_a_purse_in_words_is_refused():
    with pytest.raises(Refusal, match="Cy: garnets “seven” is not a whole number"):
        seated("Ann: 7|Cy: seven")


def test_all_that_is_wrong_with_a_cast_is_said_at_once():
    with pytest.raises(Refusal) as caught:
        seated("Ann|ann|Bo = x|Cy: -3|Di: 1.000")
    twice, number, negative, pointed = Voice().refusal(caught.value)
    assert "Two players are called “ann”" in twice
    assert number.startswith("Bo: garnets “x” is not a whole number")
    assert negative == "Cy: garnets −3 is below the limit of 0"
    assert "could be 1 or 1000" in pointed


@pytest.mark.parametrize("first", ["Name", "Ann: 7", "1. Bo", 'Al "Ace" Day', "A, B and C", "7"])
def test_a_new_show_takes_an_earlier_cast_and_its_terms(first):
    names = [first, *AWKWARD_NAMES, "Agent 47", "Cy (guest)", "12"]
    earlier = play(cast([]), Terms(3, "winner", 5, "€", False), *(Join("", n, 4) for n in names))
    play(earlier, Join("", "Visitor", guest=True), Reseat((("p1", 1), ("p3", 2))))
    like = Opening.like(earlier)
    show = open_session(replace(like, title="T")).show
    assert list(show.names.values()) == [names[0], names[2], names[1], *names[3:]]
    assert (show.terms, show.ledger.held("p1")) == (Terms(1, "winner", 5, "€", False), 4)
    assert Opening.like(play(earlier, Join("", "Richer", 9))).garnets == "1"


def test_an_empty_column_beside_a_cast_in_two_rows_is_passed_over():
    assert seated("→Name→Ann→→Bo|→→7→→3") == "Ann/7; Bo/3"


@given(st.text('Aa7 0,;:=+-()"|.@\t\n김', max_size=60))
def test_any_text_is_read_without_a_fault(text):
    assert all(isinstance(name, str) for name in read_cast(text).names)


@pytest.mark.parametrize("text", ["a," * 300, "a\n" * 400, "a" * 40_000])
def test_a_paste_that_is_no_cast_is_refused_for_its_size(text):
    with pytest.raises(Refusal, match="above the limit"):
        read_cast(text)


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
def test_any_space_that_a_spreadsheet_puts_between_thousands_is_read(space):
    assert seated(f"Ann→1{space}200|Bo→3") == "Ann/1200; Bo/3"
