import csv
import io
import re

import pytest
from starlette.requests import Request

from hearts.web.spreadsheet import csv_response


def download(rows, accepts="en", name="x"):
    headers = [(b"accept-language", accepts.encode())]
    return csv_response(
        Request({"type": "http", "query_string": b"", "headers": headers}), name, rows
    )


def cells(response, delimiter=","):
    return list(csv.reader(io.StringIO(response.body.decode("utf-8-sig")), delimiter=delimiter))


@pytest.mark.parametrize(
    ("accepts", "line"),
    [
        ("en-GB,en", '"Íñigo","-1.5","1200",""'),
        ("es", '"Íñigo";"-1,5";"1200";""'),
        ("es-AR,es;q=0.9", '"Íñigo";"-1,5";"1200";""'),
        ("es-MX,es;q=0.9", '"Íñigo","-1.5","1200",""'),
        ("es-QQ", '"Íñigo";"-1,5";"1200";""'),
    ],
)
def test_columns_and_decimals_follow_the_reader_s_region(accepts, line):
    assert download([["Íñigo", -1.5, 1200, None]], accepts).body.decode() == f"\ufeff{line}\r\n"


@pytest.mark.parametrize("accepts", ["en", "es"])
def test_cells_stay_whole_in_a_spreadsheet_that_splits_at_every_separator(accepts):
    line = download([["a;b", "c,d", "e\tf", 1.5]], accepts).body.decode("utf-8-sig")
    [row] = csv.reader([re.sub(r"[;\t]", ",", line)])
    assert row == ["a,b", "c,d", "e,f", "1.5" if accepts == "en" else "1,5"]


def test_text_that_could_pass_for_something_else_gets_an_apostrophe():
    risky = [
        "=1+1",
        "+34",
        "-x",
        "@a",
        "＝1",
        " 1",
        "007",
        "1/2",
        "1e5",
        "May 5",
        "dic-25",
        "TRUE",
    ]
    plain = ["Ana", "May", "Guest 1234", 'O"Neil, Jr; II', "李", "🂡"]
    assert cells(download([risky, plain])) == [[f"'{each}" for each in risky], plain]


@pytest.mark.parametrize(("accepts", "wrong"), [("en", ";"), ("es", ",")])
def test_no_formula_appears_when_opened_with_the_other_separator(accepts, wrong):
    [row] = cells(download([[1, 'a,=1;=2,"=3; @4']], accepts), wrong)
    assert len(row) > 1
    assert not [cell for cell in row if cell.strip(' "').startswith(("=", "@"))]


def test_any_name_makes_a_safe_file_name():
    assert download([], name='李 "ñ"\r\n/x').headers["content-disposition"] == (
        "attachment; filename=\"n-x.csv\"; filename*=UTF-8''%E6%9D%8E-%C3%B1-x.csv"
    )
