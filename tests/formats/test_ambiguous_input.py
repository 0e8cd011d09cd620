"""What a reader would have to drop or guess is refused, with its row and the cause."""

import datetime
import json
import sqlite3
import zipfile

import openpyxl
import pytest
import tilewright
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, VILLAGE, command, record, scored, slow
from support.saves import save_of
from support.sheet_forms import as_book, as_file, as_text, rows_of, saved
from tilewright._spreadsheets.cells import content, guarded, whole_number

BOARD = "id,x,y,rotation,player,figure,spot,score\nD,0,0,0,Ann,follower,ENE,10\nE,0,-1,180,Bo,,,12\n"
TOTALS = "id,game,player,total\n1,Neom,Ann,102\n,,Bo,97\n"
TURNS = "E 0,-1 180 S\nU 1,0 0 E\nA -1,0 270\nend: early\n"


@pytest.fixture(params=[".csv", ".xlsx"])
def sheet(request, tmp_path):
    def sheet(text, **options):
        path = tmp_path / f"sheet{request.param}"
        path.write_bytes(as_file(rows_of(text), request.param))
        return scored(path, **options)

    return sheet


def refusal(results):
    (result,) = results
    return result["error"]["line"], result["error"]["message"]


@pytest.mark.parametrize(
    "top", ["rules: carcassonne+village", "Regeln:,carcassonne + village,,", "\n" * 30 + "rules: carcassonne+village"]
)
def test_a_sheet_names_its_rules(sheet, top):
    assert sheet(f"{top}\n{BOARD}")[0]["scores"] == [12, 12]


@pytest.mark.parametrize(
    ("top", "row", "cause"),
    [
        ("rules: carcassonne, village", 1, "`rules: carcassonne+village`"),
        ('"rules: carcassonne; village"', 1, "`rules: carcassonne+village`"),
        ("rules:,carcassonne,+village", 1, "`rules: carcassonne+village`"),
        ("rules: carcassonne\nrules: carcassonne+village", 2, "Another line names the rules"),
    ],
)
def test_no_part_of_a_sheets_rules_is_dropped(sheet, top, row, cause):
    line, message = refusal(sheet(f"{top}\n{BOARD}"))
    assert line == row and cause in message


@pytest.mark.parametrize("word", ["Total", "TOTALS:", "Summe", "Gesamt", "Grand total", "Average", "\u03a3"])
def test_a_row_that_sums_up_is_no_player(sheet, word):
    for text, options in ((f"{TOTALS},,{word},199", {}), (f"{BOARD},,,,{word},,,22", {"rules": "carcassonne"})):
        line, message = refusal(sheet(text, **options))
        assert line == 4 and f"`{word}` looks like a row that sums up" in message


def test_totals_by_player_beneath_the_games_are_no_game(sheet):
    first, last = sheet(f"{TOTALS}\nTotal,,Ann,102\n,,Bo,97")
    assert first["scores"] == [102, 97] and "sums up" in last["error"]["message"]


def test_names_that_only_resemble_such_a_row_are_players(sheet):
    assert sheet(f"{TOTALS},,Max,199\n,,Total Recall,3\n,,Summer,1")[0]["winners"] == [2]


@pytest.mark.parametrize("between", ["", ",,,", "id,game,player,total"])
def test_a_second_table_without_an_id_does_not_join_the_first(sheet, between):
    line, message = refusal(sheet(f"{TOTALS}{between}\n,,Cy,120\n,,Di,80"))
    assert line == 5 and "this row has no id" in message
    assert [own["scores"] for own in sheet(f"{TOTALS}{between}\n2,,Cy,120\n,,Di,80")] == [[102, 97], [120, 80]]


def test_an_empty_row_after_every_row_sets_nothing_apart(sheet):
    assert sheet(TOTALS.replace("\n", "\n\n"))[0]["scores"] == [102, 97]


def test_rows_that_sorting_has_put_above_the_header_are_not_a_title(sheet):
    line, message = refusal(sheet(f"2,Neom,Al,50\n{TOTALS}"))
    assert line == 1 and "the header is in row 2" in message
    assert sheet(f"Club evening,2026\n{TOTALS}")[0]["scores"] == [102, 97]


@pytest.mark.parametrize(
    ("marks", "winners"),
    [(("no", "no"), []), (("0", "0"), []), (("", ""), [0]), (("-", "-"), [0]), (("", "no"), [0]), (("", "yes"), [1])],
)
def test_the_column_wins_is_believed(sheet, marks, winners):
    assert sheet("id,game,player,total,wins\n1,quest,Ann,4,{}\n1,quest,Bo,3,{}".format(*marks))[0]["winners"] == winners


def test_a_leader_who_does_not_win_needs_somebody_who_does(sheet):
    assert refusal(sheet("id,game,player,total,wins\n1,quest,Ann,4,no\n1,quest,Bo,3,"))[0] == 2


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("40+12", "is a sum"),
        ("1.200", "mark for thousands"),
        ("3.5", "decimals"),
        ("1.08E+03", "scientific"),
        ("many", "digits"),
    ],
)
def test_a_total_that_is_no_number_is_refused_for_what_it_is(sheet, cell, cause):
    line, message = refusal(sheet(TOTALS.replace("102", cell)))
    assert line == 2 and cause in message


def test_totals_may_be_headed_in_german(write):
    (result,) = scored(write("Datum;Nr;Spiel;Spieler;Punkte\n02.01.2026;1;Neom;Ann;102\n;;;Bo;97\n", "a.csv"))
    assert (result["id"], result["scores"], result["winners"]) == ("02.01.2026 1", [102, 97], [0])


@pytest.mark.parametrize("rules", [None, "neom"])
def test_another_kind_of_table_is_told_the_columns_of_totals(sheet, rules):
    results = sheet("round,board,player A,player B,points A,points B\n1,1,Ann,Bo,90,75", rules=rules)
    assert "`id`, `game`, `player` and `total`" in refusal(results)[1]


@pytest.mark.parametrize("column", ["type", "roads", "points", "produces", "pollutes", "power"])
def test_a_city_sheet_lacks_no_column_that_scores(sheet, column):
    rows = rows_of((DATA / "format-1/cities.csv").read_text("utf-8"))
    at = rows[0].index(column)
    line, message = refusal(sheet(as_text([row[:at] + row[at + 1 :] for row in rows]), rules="neom"))
    assert line == 1 and f"no column `{column}`" in message


def test_a_workbook_and_its_csv_are_one_game(tmp_path, write):
    book = openpyxl.Workbook()
    day = datetime.date(2026, 3, 6)
    for row in (["date", "id", "game", "player", "total"], [day, 1, "Neom", "Ann", 110], [None] * 3 + ["Bo", 97]):
        book.active.append(row)
    with zipfile.ZipFile(tmp_path / "club.xlsx", "w") as target:
        (tmp_path / "clean.zip").write_bytes(saved(book))
        with zipfile.ZipFile(tmp_path / "clean.zip") as source:
            for name in source.namelist():
                target.writestr(name, source.read(name).replace(b"<v>110</v>", b"<v>110.00000000000001</v>"))
    (result,) = scored(tmp_path / "club.xlsx")
    assert (result["id"], result["scores"]) == ("2026-03-06 1", [110, 97])
    for number, date in enumerate(("2026-03-06", "06.03.2026", "3/6/26", "2026-03-06 00:00:00")):
        write(f"date,id,game,player,total\n{date},1,Neom,Ann,109.99999999999999\n,,,Bo,97\n", f"{number}.csv")
    assert [row["games"] for row in tilewright.score_files(tmp_path).standings()] == [1, 1]


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("Ann, Team #2, Cy", "`#`"),
        ("Ann, Cy, Team # 2", "`#`"),
        ("Ann, #1 Fan, Cy", "`#`"),
        ("Ann, Bo and Cy", "could be two players"),
        ("Ann, Bo & Cy", "could be two players"),
        ("Smith, Ann; Cy", "comma"),
        ('"Smith, Ann", Cy', "comma"),
    ],
)
def test_a_line_of_players_that_reads_in_two_ways_is_refused(write, players, cause):
    line, message = refusal(scored(write(f"rules: carcassonne\nplayers: {players}\n{TURNS}", "a.txt")))
    assert line == 2 and cause in message


@pytest.mark.parametrize(
    ("players", "names"),
    [
        ("Ann, Team#2, Cy  # Di left, and #3 too", ["Ann", "Team#2", "Cy"]),
        ("Al & Bo, Cy & Di, Ed & Flo", ["Al & Bo", "Cy & Di", "Ed & Flo"]),
        ("Ann, Bo, Cy and Di,", ["Ann", "Bo", "Cy and Di"]),
    ],
)
def test_a_clear_line_of_players_is_read(write, players, names):
    assert scored(write(f"rules: carcassonne\nplayers: {players}\n{TURNS}", "a.txt"))[0]["players"] == names


def test_the_table_names_the_line_of_a_wrong_move(write, tmp_path):
    write("rules: carcassonne\nplayers: Ann, Bo\nE 0,-1 180 S\nU 1,0 0\nU 2,0 90\n", "a.txt")
    done = command("score", "a.txt", "--backend", "python", cwd=tmp_path)
    assert "a.txt:5 " in done.stdout and done.stderr.startswith("a.txt:5: ")


def test_a_name_in_an_unknown_encoding_is_refused(tmp_path):
    (tmp_path / "a.csv").write_bytes(TOTALS.replace("Bo", "Müller").encode("cp850"))
    assert "unknown encoding" in refusal(scored(tmp_path / "a.csv"))[1]


def test_names_that_differ_in_typography_are_one_player_and_near_ones_are_pointed_out(write):
    pairs = ["José,Bo", "Jose,Bo", "JOSÉ,bo", "Müller,Bo", "Mueller,Bo.", "O\u2019Neil,Weiß", "O'Neil,Weiss"]
    pairs += ["Anna,Anne", "Christina,Team 1", "Cristina,Team 2"]
    games = "".join("{},Neom,{},2\n,,{},1\n".format(n, *pair.split(",")) for n, pair in enumerate(pairs))
    done = command("score", write(f"id,game,player,total\n{games}", "a.csv"), "--standings", "--json")
    rows = {row["player"]: row for row in map(json.loads, done.stdout.splitlines())}
    assert [rows[name]["games"] for name in ("O\u2019Neil", "José", "Bo")] == [2, 2, 4]
    assert {frozenset([name, *row["similar_to"]]) for name, row in rows.items() if "similar_to" in row} == {
        frozenset(pair) for pair in (("José", "Jose"), ("Müller", "Mueller"), ("Bo", "Bo."), ("Christina", "Cristina"))
    }
    assert "`Jose` and `José` count as different" in done.stderr and "`Weiß` and `Weiss` count as one" in done.stderr


SAMPLES = {
    "records": (json.dumps(record(VILLAGE)).encode(), [4, 0]),
    "typed": (b"Rules: carcassonne\nPlayers: Ann, Player, Cy\ndraw E; place 0,-1 180; follower S\n", [4, 0, 0]),
    "totals": (TOTALS.encode(), [102, 97]),
    "totals with tabs": (TOTALS.replace(",", "\t").encode("utf-16"), [102, 97]),
    "board": (f"Players: Ann, Bo\nrules: carcassonne\n{BOARD}".encode(), [13, 12]),
    "workbook": (saved(as_book(rows_of(TOTALS))), [102, 97]),
}


@pytest.mark.parametrize("name", ["a", "a.txt", "a.csv", "a.json", "a.xlsx", "a.jcz", "a.gz"])
@pytest.mark.parametrize("kind", [*SAMPLES, "save"])
def test_a_file_is_known_by_its_content_whatever_its_name(tmp_path, kind, name):
    data, scores = SAMPLES.get(kind) or (json.dumps(save_of(record(VILLAGE)), indent=1).encode(), [4, 0])
    (tmp_path / name).write_bytes(data)
    assert [result.get("scores", result) for result in scored(tmp_path / name)] == [scores]


def test_a_sheet_can_come_through_a_pipe():
    assert json.loads(command("score", "-", "--json", stdin=TOTALS).stdout)["scores"] == [102, 97]


def database(path):
    with sqlite3.connect(path) as connection:
        connection.executescript("CREATE TABLE plays (a); INSERT INTO plays VALUES ('one\ntwo\nthree')")
    connection.close()


def archive(*names):
    def archive(path):
        with zipfile.ZipFile(path, "w") as target:
            for name in names:
                target.writestr(name, "application/vnd.oasis.opendocument.spreadsheet\n" * 9)

    return archive


@pytest.mark.parametrize(
    ("made", "advice"),
    [
        (b'<plays>\n<play date="2024-03-01">\n<player name="Ann" score="80"/>\n</play>\n</plays>\n', "as CSV"),
        (b'{"status": 1, "data": {"data": []}}', "no record"),
        (b'{"event": "login", "players": 3}\n' * 3000, "no record"),
        (json.dumps([{"a": number} for number in range(50)], indent=1).encode(), "no record"),
        (b"Bring the expansions.\nAnd cake.\n" * 30, "no record"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + b"\n\0" * 99, "xlsx or CSV"),
        (bytes(range(256)) * 9, "not text"),
        (b"variant mine for carcassonne\n  add city_value.more: 1\n", "--with"),
        (archive("mimetype", "content.xml"), "xlsx or CSV"),
        (archive("games/a.json"), "Unpack it"),
        (database, "as CSV"),
    ],
    ids=range(11),
)
def test_a_foreign_file_gets_one_message(tmp_path, made, advice):
    made(tmp_path / "a") if callable(made) else (tmp_path / "a").write_bytes(made)
    message = refusal(scored(tmp_path / "a"))[1]
    assert advice in message and "wrote" not in message


def test_a_result_is_known_as_one(write):
    results = (json.dumps(tilewright.score(one, backend="python")) for one in (record(VILLAGE), 5))
    assert "results that tilewright wrote" in refusal(scored(write("\n".join(results), "a.jsonl")))[1]


@given(
    st.text('ab,\n"{}ëü\u2019ß€ŸÄ李\U0001f600'),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
)
def test_text_is_decoded_as_it_was_encoded(text, encoding):
    assert tilewright.decode(f"a{text}".encode(encoding)) == f"a{text}"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("end", [slow("\n"), "\r\n", slow("\r")])
def test_an_accent_far_into_a_long_file_is_read(tmp_path, encoding, end):
    games = [
        {"format": 1, "rules": "neom", "players": [name], "totals": [1]} for name in ["Bo"] * 3000 + ["Zoë"] * 3000
    ]
    text = end.join(json.dumps(game, ensure_ascii=False) for game in games)
    (tmp_path / "a").write_bytes((text + end + "{oops").encode(encoding))
    *results, last = scored(tmp_path / "a")
    assert [own["players"] for own in results] == [own["players"] for own in games] and last["error"]["line"] == 6001


def test_joined_files_may_differ_in_their_encoding(tmp_path):
    line = json.dumps(record(players=["Zoë", "Bo"]), ensure_ascii=False) + "\n"
    (tmp_path / "a").write_bytes(b"".join(map(line.encode, ("utf-8", "cp1252", "utf-8-sig"))))
    assert [result["players"][0] for result in scored(tmp_path / "a")] == ["Zoë"] * 3


@given(st.text("a1'=+-@;\t\n\" ,", max_size=8).filter(lambda text: text == text.strip()))
def test_guarded_text_is_no_formula_however_it_is_split_and_reads_as_it_was(text):
    cells = guarded(text).replace("\t", ";").replace("\n", ";").split(";")
    assert content(guarded(text)) == text and not [c for c in cells if c.lstrip('" ').startswith(tuple("=+-@"))]


@given(st.integers(-99_999, 99_999), st.sampled_from([0, 1e-11, -1e-11]))
def test_a_number_that_is_a_hair_off_is_whole(number, noise):
    assert whole_number(f"{number + noise:.13f}") == number and whole_number(f"{number}.001") is None


def test_a_sheet_of_tiles_is_guarded_like_the_results(variant, tmp_path):
    rules = f"neom+{variant('tile hill ' + json.dumps('Hill;=2+2') + ': deck anchor; type public', game='neom')}"
    assert command("tiles", rules, "-o", tmp_path / "tiles.csv").returncode == 0
    assert "Hill;'=2+2" in (tmp_path / "tiles.csv").read_text("utf-8")
    assert '"name": "Hill;=2+2"' in command("tiles", f"neom+neom.tiles={tmp_path / 'tiles.csv'}", "--json").stdout


@pytest.mark.parametrize("word", ["Gesamtergebnis", "Summe Partie 11", "Table total", "Sous-total", "All of us"])
def test_a_subtotal_by_another_name_is_no_player(sheet, word):
    assert "sums up" in refusal(sheet(f"{TOTALS},,{word},199"))[1]


@pytest.mark.parametrize(
    "rows",
    [
        "3.10.26,1,Neom,Ann,10|,2,,Bo,9|,3,,Cy,8",
        "3.10.26,1,Neom,Ann,10|4.10.26,1,Neom,Bo,9|5.10.26,1,Neom,Cy,8",
        "3.10.26,A1,Neom,Ann,10|3.10.26,a1,Neom,Bo,9|2026-10-03,a1,Neom,Cy,8",
    ],
)
def test_a_game_is_not_split_into_games_that_each_player_wins_alone(sheet, rows):
    results = sheet("date,Nr,game,player,total\n" + rows.replace("|", "\n"))
    assert all("a game of one player" in result["error"]["message"] for result in results)


def test_games_that_were_played_alone_count_and_ditto_marks_repeat(sheet):
    results = sheet('id,game,player,total\n1,Neom,Ann,1\n2,,Ann,2\n3,Neom,Bo,3\n4,Neom,Ann,4\n"""","""",Bo,5')
    assert [result["scores"] for result in results] == [[1], [2], [3], [4, 5]]


def with_page(tmp_path, *rows):
    book = as_book(rows_of(TOTALS))
    page = book.create_sheet("Nov")
    for row in rows:
        page.append(row)
    (tmp_path / "a.xlsx").write_bytes(saved(book))
    return scored(tmp_path / "a.xlsx")


def test_no_page_of_a_workbook_is_dropped_in_silence(tmp_path, caplog):
    game = [2, "Neom", "Cy", 50]
    assert "its header lacks `total`" in refusal(with_page(tmp_path, ["id", "game", "player", "Pts"], game))[1]
    assert "no such header" in refusal(with_page(tmp_path, game))[1]
    assert with_page(tmp_path, ["player", "total", "wins"], ["Ann", 102, 1])[0]["scores"] == [102, 97]
    assert "the page `Nov`" in caplog.text


def test_a_merged_cell_counts_in_each_of_its_rows(tmp_path):
    book = as_book(rows_of("id,game,player,total,wins\n,,,,\n1,Neom,Ann,10,yes\n,,Bo,10,\n,,Cy,10,"))
    for cells in ("A1:A2", "A3:A5", "E3:E4"):
        book.active.merge_cells(cells)
    (tmp_path / "a.xlsx").write_bytes(saved(book))
    assert scored(tmp_path / "a.xlsx")[0]["winners"] == [0, 1]


def test_a_stray_quote_swallows_no_rows(write):
    head = "id,game,player,total,notes\n"
    line, message = refusal(scored(write(f'{head}1,Neom,Ann,10,"good\n,,Bo,19,\n2,Neom,Ann,3,so"\n,,Cy,4,', "a.csv")))
    assert line == 2 and "double quote" in message
    assert scored(write(f'{head}1,Neom,Ann,10,"good\ngame, 2 hours"\n,,Bo,19,', "a.csv"))[0]["scores"] == [10, 19]


def test_a_copy_without_an_id_is_pointed_out_and_two_days_stay_two(write, tmp_path, caplog):
    for name in ("a.txt", "a (1).txt"):
        write(f"rules: carcassonne\nplayers: Ann, Bo, Cy\n{TURNS}", name)
    write("date,id,game,player,total\n03.04.2026,1,Neom,Di,1\n04.03.2026,1,Neom,Di,1", "b.csv")
    write("Name;Email\nAnn;ann@example.org", "members.csv")
    assert [row["games"] for row in tilewright.score_files(tmp_path, backend="python").standings()] == [2] * 4
    assert "If one file is a copy" in caplog.text and "as no records: members.csv" in caplog.text


def test_a_row_that_sums_up_a_sheet_of_tiles_is_no_tile(variant, write):
    rules = [DATA / "purse.rules", variant('include "more.csv"', game="purse")]
    write("id,points\na,1\nb,2\nTotal,3", "more.csv")
    with pytest.raises(tilewright.RulesError, match="row 4, column id: `Total` looks like a row that sums up"):
        tilewright.load(rules, "python")
    write("id,points\na,1\nb,2\nTotal,7", "more.csv")
    assert len(tilewright.load(rules, "python").new_game(manual_chance=True).chance_moves()) == 9
