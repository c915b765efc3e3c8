import csv
import io
import logging
import math
import re
import warnings
import zipfile
from datetime import date, datetime
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from core.refusal import Refusal
from core.tables import read as read_with_doubts
from core.tables import read_table
from core.tables.cells import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from core.tables.choosing import choose, suggest
from core.tables.reading import Reading
from dashboard.visits.linked_table import to_csv

WIND = {"day": [1, 2, 4, 7], "wind": [3.5, 10.25, 8.0, 6.75]}
ROWS = "1,3.5\n2,10.25\n4,8.0\n7,6.75\n"
PLAIN = f"day,wind\n{ROWS}"
EUROPEAN = PLAIN.replace(",", ";").replace(".", ",")


def read(data, **options):
    """The table as {name: values}, with None for a missing value."""
    frame = read_table(data.encode() if isinstance(data, str) else data, **options)
    assert frame.index.equals(pd.RangeIndex(len(frame)))
    return {name: [None if pd.isna(cell) else cell for cell in column] for name, column in frame.items()}


def column(*cells, **options):
    """How these cells read beside a column of counts."""
    return read("n\tv\n" + "".join(f"{i}\t{cell}\n" for i, cell in enumerate(cells)), **options)["v"]


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def rewritten(data, pattern, replacement):
    """A workbook with a change to its first sheet's XML."""
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved := io.BytesIO(), "w", 8) as new:
        for name in old.namelist():
            part = old.read(name)
            if name.endswith("sheet1.xml"):
                part, changes = re.subn(pattern, replacement, part)
                assert changes
            new.writestr(name, part)
    return saved.getvalue()


WIND_ROWS = [list(WIND), *zip(*WIND.values(), strict=True)]
SAME_TABLE = {
    "plain": PLAIN,
    "semicolons": EUROPEAN,
    "tabs": PLAIN.replace(",", "\t"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "spaces": PLAIN.replace(",", "    ").replace("\n", " \n  "),
    "spaces and decimal commas": EUROPEAN.replace(";", "  "),
    "spaces under a title": "Wind at the pier in 2024\n" + PLAIN.replace(",", " "),
    "numpy": "# " + PLAIN.replace(",", " "),
    "markdown": "```\n| day | wind |\n|--:|---|\n"
    + "".join(f"| {r.replace(',', ' | ')} |\n" for r in ROWS.split())
    + "```",
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "utf-16 unmarked": PLAIN.encode("utf-16-le"),
    "quoted": re.sub(r"[\w.]+", r'"\g<0>"', PLAIN).replace(",", ", "),
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', PLAIN),
    "stray spaces": PLAIN.replace(",", " , "),
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators in the body": "day,wind\n" + ROWS.replace("\n", ",\n"),
    "hint": f"sep=;\n{EUROPEAN}",
    "title": f"Wind at the pier\n{PLAIN}",
    "title with a comma": f"Wind, at the pier\n{PLAIN}",
    "title with commas": f"Wind, at the pier, in knots\n\n{PLAIN}",
    "title with a comma over semicolons": f"Wind, at the pier\n{EUROPEAN}",
    "details": f"Station,42\nExported,2024-05-01\nBy,Ann\n\n{PLAIN}",
    "comments": f"# Wind\n# Measured by hand\n{PLAIN}",
    "many comments": "# Measured by hand, at 10, 20 and 30 m\n#\n" * 80 + PLAIN,
    "units": f"day,wind\ndays,km/h\n{ROWS}",
    "dashes for units": f"day,wind\n,-\n{ROWS}",
    "units in brackets": f"day,wind\n,(knots)\n{ROWS}",
    "details just above a header with units": f"By,Ann\nday,wind\ndays,km/h\n{ROWS}",
    "group names": f",Weather\n{PLAIN}",
    "gaps": PLAIN.replace("\n", "\n,\n  \n"),
    "total and source": f"{PLAIN}Total,28.5\nMean,7.125\n\nSource: the harbour office\n",
    "row numbers": ",day,wind\n" + "".join(f"{i},{row}\n" for i, row in enumerate(ROWS.split())),
    "percent comments": f"% Wind\n%  4.1  9.3\n%\n{PLAIN}",
    "a comment among the rows": PLAIN.replace("4,8.0", "# a new gauge\n4,8.0"),
    "spaces and tabs": PLAIN.replace(",", "  ").replace("2  ", "2\t"),
    "R": '"day" "wind"\n' + "".join(f'"{i}" {row.replace(",", " ")}\n' for i, row in enumerate(ROWS.split(), 1)),
    "a survey": f'day,wind\nWhich day?,How strong?\n"{{""Id"":1}}","{{""Id"":2}}"\n{ROWS}',
    "xlsx units": workbook([WIND_ROWS[0], ["of May", "knots"], *WIND_ROWS[1:]]),
    "xlsx that claims too much": rewritten(workbook(WIND_ROWS), b'ref="A1:B5"', b'ref="A1:XFD1048576"'),
    "xlsx": workbook(WIND_ROWS),
    "xlsx offset": workbook([["Wind"], [], *([None, *row] for row in WIND_ROWS)]),
    "xlsx between notes": workbook([["Read me"], ["Version", 2]], WIND_ROWS, [["The end"]]),
    "xlsx numbers as text": workbook([list(map(str, row)) for row in WIND_ROWS]),
    "xlsx that claims too little": rewritten(workbook(WIND_ROWS), rb'ref="A1:B5"', b'ref="A1"'),
}


@pytest.mark.parametrize("data", SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_same_table_however_it_is_saved(data):
    assert read(data) == WIND


@pytest.mark.parametrize("name", ["Regenhöhe", "Größe", "année", "São Paulo", "niño", "°C", "µm (€)", "Ærø"])
@pytest.mark.filterwarnings("ignore:The file is not Unicode")
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_accents_in_a_tiny_file(name, encoding):
    assert read(f"x;{name}\r\n1;2,5\r\n".encode(encoding)) == {"x": [1], name: [2.5]}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_every_form_of_unicode(encoding, mark):
    assert read(f"{mark}x,Осадки\r\n1,2.5\r\n".encode(encoding)) == {"x": [1], "Осадки": [2.5]}


def test_an_encoding_is_never_guessed():
    with pytest.raises(Refusal, match="not text in the encoding “cp1252”"):
        read("名前、年齢,点数\n山田、太郎,1\n".encode("cp932"))


@pytest.mark.parametrize("name", ["雨量", "Осадки", "👨‍🎨 ✅", "<i>a</i>", "=SUM(A1) $x$", "Na", "# of rooms"])
def test_names_stay_as_typed(name):
    assert list(read(f"{name},y\n1,2.5\n2,3\n")) == [name, "y"]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("1,2.5\n3,4.5\n", {"Column 1": [1, 3], "Column 2": [2.5, 4.5]}),
        ("1;2,5\n3;4,5\n", {"Column 1": [1, 3], "Column 2": [2.5, 4.5]}),
        ("  1.5e+01  -2.0e-01\n  2.5e+01   3.0e-01\n", {"Column 1": [15, 25], "Column 2": [-0.2, 0.3]}),
        ("A title\n1,2.5\n3,4.5\n", {"Column 1": [1, 3], "Column 2": [2.5, 4.5]}),
        ("a,NA\nb,2\nc,3\n", {"Column 1": ["a", "b", "c"], "Column 2": [None, 2, 3]}),
        ("1,\n2,5.5\n3,6.5\n", {"Column 1": [1, 2, 3], "Column 2": [None, 5.5, 6.5]}),
        ("By,Ann\n\nday,min\n1,2.5\n2,3\n", {"day": [1, 2], "min": [2.5, 3]}),
        ("x,NA\nkg,kg\n1,2.5\n2,3\n", {"x": [1, 2], "NA": [2.5, 3]}),
        ("rank,v\n#1,2.5\n#2,\n#3,4\n", {"rank": ["#1", "#2", "#3"], "v": [2.5, None, 4]}),
        ("3\n4\n", {"Column 1": [3, 4]}),
        ("12,5\n13\n", {"Column 1": [12.5, 13]}),
        ("wind speed\n3.5\n4\n", {"wind speed": [3.5, 4]}),
        ("wind\n12,5\n13,25\n", {"wind": [12.5, 13.25]}),
        ("x,y\n12,5\n13,25\n", {"x": [12, 13], "y": [5, 25]}),
        ("x y\n12 500\n13 250\n", {"x": [12, 13], "y": [500, 250]}),
        ("price\n12 500\n13 250\n", {"price": [12500, 13250]}),
        ("town\nNew York\nSan José\n", {"town": ["New York", "San José"]}),
        ("due on\n2024-01-02 10:30\n", {"due on": [datetime(2024, 1, 2, 10, 30)]}),
        ("pet,size\ncat,small\ndog,large\n", {"pet": ["cat", "dog"], "size": ["small", "large"]}),
        ("town,2019,2020\nBath,3.5,4\nEly,5,6\n", {"town": ["Bath", "Ely"], "2019": [3.5, 5], "2020": [4, 6]}),
        (",0,1\n0,3,4\n1,5,6\n", {"0": [3, 5], "1": [4, 6]}),
        (",v\n0,3.5\n1,5\n", {"Unnamed column 1": [0, 1], "v": [3.5, 5]}),
        ("a,a,a (2),\n1,2,3,4\n", {"a": [1], "a (3)": [2], "a (2)": [3], "Unnamed column 4": [4]}),
        ("a,b,c\n1,2\n3,4,5\n", {"a": [1, 3], "b": [2, 4], "c": [None, 5]}),
        ('a,"b\nc"\n1,"x, ""y""\nz"\n2,w\n', {"a": [1, 2], "b c": ['x, "y"\nz', "w"]}),
        ("grade,n\ngood,1\naverage,2\n", {"grade": ["good", "average"], "n": [1, 2]}),
        ("tags,n\na;b,1\nc;d,2\n", {"tags": ["a;b", "c;d"], "n": [1, 2]}),
        ("a;b\n1,5;2\n2,5\n3,5;4\n", {"a": [1.5, 2.5, 3.5], "b": [2, None, 4]}),
        ("a;b\n1.234;0,5\n2.345;1,5\n", {"a": [1234, 2345], "b": [0.5, 1.5]}),
        ("a;b\n1.234;0.5\n2.345;1.5\n", {"a": [1.234, 2.345], "b": [0.5, 1.5]}),
        ("a,b\n1.234,2\n", {"a": [1.234], "b": [2]}),
        ('a,b\n0.5,"1,234"\n', {"a": [0.5], "b": [1234]}),
        (
            '1.5   2\t"a red boat"\n2.5   3\t"an old boat"\n',
            {"Column 1": [1.5, 2.5], "Column 2": [2, 3], "Column 3": ["a red boat", "an old boat"]},
        ),
    ],
)
def test_shapes_of_table(text, table):
    assert read(text) == table


@pytest.mark.filterwarnings("ignore:.*may have gaps")
@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1\u00a0234,5", "1\u202f000", "2 000"], [1234.5, 1000, 2000]),
        (["1'234.50", "1,23,456"], [1234.5, 123456]),
        (["1,234,567", "1,000"], [1234567, 1000]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1.2340", "2.345"], [1.234, 2.345]),
        (["−3", "(4.5)", "5-", "+6", "-.5", "１２"], [-3, -4.5, -5, 6, -0.5, 12]),
        (["1,5E-3", "-2e+2"], [0.0015, -200]),
        (["$1,200.50", "-$3", "($4)", "5"], [1200.5, -3, -4, 5]),
        (["12 m2", "3.5 m2"], [12, 3.5]),
        (["50%", "12.5 %"], [0.5, 0.125]),
        (["1", "NA", "n/a", "-", "#DIV/0!", "None", "", "?", "***"], [1, *[None] * 8]),
        (["inf", "-Infinity", "0.1"], [math.inf, -math.inf, 0.1]),
        (["0.30000000000000004", "123456789.12345679"], [0.1 + 0.2, 123456789.12345679]),
        (["NA", "None", "EU", "null", "nan", ""], ["NA", "None", "EU", "null", "nan", None]),
        (["NA", "None"], ["NA", "None"]),
        (["1st", "2nd", "10²", "٣"], ["1st", "2nd", "10²", "٣"]),
        (["0", "1", "3+", "0", "1", "3+"], ["0", "1", "3+", "0", "1", "3+"]),
        (["Zu\u0308rich", "Zürich"], ["Zürich", "Zürich"]),
    ],
)
def test_spellings_of_cells(cells, values):
    assert column(*cells) == values


DAYS = [datetime(2024, 2, 3), datetime(2023, 9, 25)]
TIMES = [datetime(2024, 2, 3, 14, 5), datetime(2023, 9, 25, 9, 30)]


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%Y.%m.%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%d-%m-%Y",
        "%d %b %Y",
        "%d-%b-%y",
        "%d %B %Y",
        "%B %d, %Y",
        "%b. %d, %Y",
    ],
)
@pytest.mark.parametrize("time", ["", " %H:%M", " %H:%M:%S", " %I:%M %p", "T%H:%M:%S.%fZ"])
def test_spellings_of_dates(form, time):
    moments = TIMES if time else DAYS
    assert column(*(moment.strftime(form + time) for moment in moments), "NA") == [*moments, None]


def test_other_dates():
    assert (
        column("2024-02", "2024-03") == column("Feb 2024", "March 2024") == [datetime(2024, 2, 1), datetime(2024, 3, 1)]
    )
    assert column("01.02.2024", "1.3.2024 8:00") == [datetime(2024, 2, 1), datetime(2024, 3, 1, 8)]
    assert column("2024-02-03T15:05+01:00", "2023-09-25T09:30Z") == TIMES
    assert column("1609-10-04") == [datetime(1609, 10, 4)]


@pytest.mark.parametrize(
    ("cell", "date_order", "moment"),
    [
        ("Sep-22", None, datetime(2022, 9, 1)),
        ("2025/03/10 1:05:09 PM GMT+8", None, datetime(2025, 3, 10, 5, 5, 9)),
        ("2025/3/10 下午 12:05:09", None, datetime(2025, 3, 10, 12, 5, 9)),
        ("2025/3/10 12:05 AM -03:30", None, datetime(2025, 3, 10, 3, 35)),
        ("2024年2月3日", None, DAYS[0]),
        ("113/02/03", None, DAYS[0]),
        ("1130203", "Minguo", DAYS[0]),
        ("99/02/03", "Minguo", datetime(2010, 2, 3)),
        ("20240203", "YMD", DAYS[0]),
        ("24/02/03", "YMD", DAYS[0]),
        ("13/02/55", None, datetime(1955, 2, 13)),
        ("13/02/29", None, datetime(2029, 2, 13)),
    ],
)
def test_dates_of_forms_and_other_calendars(cell, date_order, moment):
    assert column(cell, date_order=date_order) == [moment]


@pytest.mark.parametrize(
    ("text", "keyword", "readings", "unanswered"),
    [
        ("a;b\n1;1.234\n", "decimal", {".": 1.234, ",": 1234}, "1.234"),
        ("a\tb\n1\t$12,500\n", "decimal", {".": 12500, ",": 12.5}, "$12,500"),
        ('a,b\n1,"1,250"\n', "decimal", {".": 1250, ",": 1.25}, 1250),
        ("a,b\n1,12.500 €\n", "decimal", {".": 12.5, ",": 12500}, 12.5),
        ("a,b\n1,2/1/2022\n", "date_order", {"DMY": datetime(2022, 1, 2), "MDY": datetime(2022, 2, 1)}, "2/1/2022"),
        ("a,b\n1,1130203\n", "date_order", {"Minguo": DAYS[0], "numbers": 1130203}, 1130203),
    ],
)
def test_an_ambiguity_is_a_question_that_blocks_no_other_column(text, keyword, readings, unanswered):
    (question,) = read_with_doubts(text.encode()).questions
    assert (question.keyword, question.column, list(question.readings)) == (keyword, "b", list(readings))
    with pytest.warns(UserWarning, match=f"in column “b” can be read in two ways. Pass {keyword}="):
        assert read(text) == {"a": [1], "b": [unanswered]}
    for answer, value in readings.items():
        assert read(text, **{keyword: answer}) == {"a": [1], "b": [value]}


def test_a_minguo_date_settles_neither_digits_nor_the_order_of_day_and_month():
    questions = read_with_doubts(b"a,b,c\n113/02/03,1130203,2/1/2022\n").questions
    assert [(each.column, *each.readings) for each in questions] == [("b", "Minguo", "numbers"), ("c", "DMY", "MDY")]


def test_a_missing_value_among_digits_leaves_them_dates():
    assert column("20240203", "-999", "20230925", date_order="YMD", missing=[-999.0]) == [DAYS[0], None, DAYS[1]]


def test_a_question_shows_both_readings_of_cells_that_differ():
    (question,) = read_with_doubts(b"a,b\n1,1/1/2022\n2,2/1/2022\n").questions
    assert (question.cells, question.readings) == (
        "“2/1/2022” in column “b”",
        {"DMY": "2 January 2022", "MDY": "1 February 2022"},
    )


@pytest.mark.parametrize(
    ("cells", "mark", "values"),
    [
        (["40.5", "-99.99", "41.5"], "-99.99", [40.5, None, 41.5]),
        (["3", "9999", "5"], "9999", [3, None, 5]),
        (["f", "NA", "m"], "NA", ["f", None, "m"]),
        (["2.5", "about 3", "4"], "about 3", [2.5, None, 4]),
        (["1.5", "3,5", "2.5"], "3,5", [1.5, None, 2.5]),
        (["2 kg", "300 g", "4 kg"], "300 g", [2, None, 4]),
        (["20%", "0.3", "40%"], "0.3", [0.2, None, 0.4]),
        (["2024-02-03", "2024-02-30", "2023-09-25"], "2024-02-30", [DAYS[0], None, DAYS[1]]),
    ],
)
def test_a_suspect_is_pointed_out_and_can_be_left_out(cells, mark, values):
    with pytest.warns(UserWarning, match=re.escape(f"missing={[mark]}")):
        assert None not in column(*cells)
    assert column(*cells, missing=[mark]) == values


def test_of_two_rows_of_names_the_lower_is_used_unless_the_upper_is_chosen():
    assert read(f"When,Weather\n{PLAIN}") == WIND
    assert list(read(f"When,Weather\n{PLAIN}", header_row=1).items()) == [
        ("When", WIND["day"]),
        ("Weather", WIND["wind"]),
    ]


def test_nines_among_their_like_are_numbers():
    assert column("899", "999", "1200") == [899, 999, 1200]
    assert column("1", "-999.0", "2", missing=[-999]) == [1, None, 2]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("a,b\n1,2.5\n2,1,234.5\n3,4.5\n", {"a": [1, None, 3], "b": [2.5, None, 4.5]}),
        ("a b\n1 2.5\n4\n3 4.5\n5 6\n", {"a": [1, None, 3, 5], "b": [2.5, None, 4.5, 6]}),
        ("a\t\tb\n1\t\t2\n1000\t3\n4\t\t5\n", {"a": [1, None, 4], "b": [2, None, 5]}),
    ],
)
def test_a_row_that_does_not_fit_never_lands_in_the_wrong_columns(text, table):
    with pytest.warns(UserWarning, match="line 3 do not fit"):
        assert read(text) == table


def test_each_choice_is_reported_and_can_be_changed():
    data = "雨量\n年;價格\n2010;1,5\n2011;2,5\n".encode("big5")
    found = read_with_doubts(data, code_page="cp950")
    assert (found.encoding, found.separator, found.header_row, found.decimal) == ("cp950", ";", 2, ",")
    assert read(data, encoding="big5") == {"年": [2010, 2011], "價格": [1.5, 2.5]}
    with pytest.warns(UserWarning, match="not Unicode"):
        read("Größe\n1\n".encode("cp1252"))
    assert read("12,5\n13,25\n", separator=",") == {"Column 1": [12, 13], "Column 2": [5, 25]}
    assert read("12,5\n13,25\n", separator="") == {"Column 1": [12.5, 13.25]}
    assert read("x:y\n1:2\n", separator=":") == {"x": [1], "y": [2]}
    assert read("x,y\n10,20\n1,2\n", header_row=2) == {"10": [1], "20": [2]}
    assert read("cat,small\ndog,large\n", header_row=0) == {"Column 1": ["cat", "dog"], "Column 2": ["small", "large"]}
    assert read(workbook(WIND_ROWS, [["z"], [7]]), sheet="Sheet1") == {"z": [7]}


@pytest.mark.parametrize(
    "options",
    [{"encoding": "ascii"}, {"encoding": "nonesuch"}, {"separator": ";;"}, {"decimal": ";"}, {"date_order": "YDM"}],
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(Refusal, match=next(iter(options)).replace("_", " ")):
        read("é,b\n1,2\n", **options)


@pytest.mark.filterwarnings("ignore:.*may have gaps")
def test_sums_beside_a_table_leave_its_columns_alone():
    rows = [[*row, None, *side] for row, side in zip(WIND_ROWS, [[], ["Mean", 7.1], ["SD", 2.8], [], []], strict=True)]
    assert read(workbook(rows)).items() >= WIND.items()


def test_a_shared_text_is_read_as_openpyxl_reads_it():
    """Excel keeps texts apart from the sheet. One may be in runs of different type, and may carry its pronunciation."""
    texts = [
        "<t>a_x005F_x0031_</t>",
        "<r><t>wi</t></r><r><rPr><b/></rPr><t>nd</t></r><rPh sb='0' eb='1'><t>kaze</t></rPh>",
    ]
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    header = b'<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>'
    old, file = (
        zipfile.ZipFile(io.BytesIO(rewritten(workbook(WIND_ROWS), rb'<row r="1".*?</row>', header))),
        io.BytesIO(),
    )
    with zipfile.ZipFile(file, "w") as new:
        new.writestr("xl/texts.xml", f"<sst xmlns='{main}'>{''.join(f'<si>{text}</si>' for text in texts)}</sst>")
        for name in old.namelist():
            listed = f'<Override PartName="/xl/texts.xml" ContentType="{kind}"/><Override'.encode()
            new.writestr(name, old.read(name).replace(b"<Override", listed, 1))
    expected = [cell.value for cell in load_workbook(file).active[1]]
    assert list(read_table(file.getvalue()).columns) == expected == ["a_x0031_", "wind"]


@pytest.mark.filterwarnings("ignore:.*may have gaps")
def test_cells_of_a_workbook_keep_their_kinds():
    data = workbook([["when", "x", "ok"], [DAYS[0], 1.234, True], [TIMES[1], 2.345, False], [None, "#N/A", "NA"]])
    assert read(data) == {"when": [DAYS[0], TIMES[1], None], "x": [1.234, 2.345, None], "ok": ["True", "False", "NA"]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("12,5\n13,25\n", "“12,5” can be read in two ways. Pass separator="),
        ("a,b\n1,2,5\n2,3,5\n", "lines 2, 3 do not fit the 2 columns"),
        ('a,b\n1,"x\n2,y\n3,z\n', "Line 2 opens a quotation mark"),
        ("a,b\n1," + "x" * 200_000, "Line 2 starts a very long cell"),
        ("", "no rows"),
        (" \n,,\n", "no rows"),
        ("a,b\n", "no rows"),
        (workbook([]), "no rows"),
        (workbook(WIND_ROWS)[:-50], "not a workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(200), "Save the table as"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "Save the table as"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_refusals_name_the_cause(data, message):
    with pytest.raises(ValueError, match=message):
        read(data)


def test_limits_are_exact():
    assert (MAX_BYTES, MAX_ROWS, MAX_COLUMNS) == (20 * 1024 * 1024, 200_000, 200)
    assert len(read_table(b"Title\nx\n" + b"1\n" * MAX_ROWS)) == MAX_ROWS
    assert len(read(";".join(["1"] * MAX_COLUMNS) + ";\n")) == MAX_COLUMNS
    for data, message in [
        (b"x\n" + b"1\n" * (MAX_ROWS + 1), "200,000 rows"),
        (b"1\n" * (MAX_ROWS + 1000), "200,000 rows"),
        (b'"1"\n' * 1_000_000, "200,000 rows"),
        (b"1;" * (MAX_COLUMNS + 1), "200 columns"),
        (b"1," * 1_000_000, "200 columns"),
        (b"1" * (MAX_BYTES + 1), "20 MB"),
        (b"a," * 199 + b"a\n" + b"1,2.5\n" * 150_000, "differ greatly in length"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_table(data)


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        (b"<sheetData>", lambda _: b"<sheetData>" + b" " * (4 * MAX_BYTES), "unpacks to more than"),
        (b'r="B5"', b'r="XFD5"', "200 columns"),
        (b'<row r="5"', b'<row r="900000000"', "too large"),
    ],
    ids=["padding", "far column", "far row"],
)
def test_a_small_workbook_that_stands_for_a_huge_one(pattern, replacement, message):
    data = rewritten(workbook(WIND_ROWS), pattern, replacement)
    assert len(data) < 200_000
    with pytest.raises(ValueError, match=message):
        read_table(data)


def test_a_workbook_that_repeats_one_long_text():
    with pytest.raises(ValueError, match="too large"):
        read_table(workbook([["a" * 30_000] * 10] * 80))


@pytest.mark.filterwarnings("ignore:.*may have gaps")
def test_a_very_large_table_is_kept_compact_and_gives_the_same_values(monkeypatch):
    text = "n;gaps;day;label;late\n" + "".join(
        f"{i % 7};{'' if i % 3 else '0,5'};2024-01-{i:02};{'ab'[i % 2]};{i}.250\n" for i in range(1, 29)
    )
    plain = read_with_doubts(text.encode()).frame
    monkeypatch.setattr("core.tables.cells.MAX_PLAIN_CELLS", 0)
    compact = read_with_doubts(text.encode()).frame
    assert compact["gaps"].nbytes < 0.6 * plain["gaps"].nbytes
    pd.testing.assert_frame_equal(read_table(text.encode()), plain)
    assert to_csv(compact, list(plain)) == to_csv(plain, list(plain))
    for need in ("curve", "classes", "column", "pair"):
        names = suggest(plain, need)
        assert suggest(compact, need) == names
        for got, wanted in zip(choose(compact, names, need).columns, choose(plain, names, need).columns, strict=True):
            assert (list(got.values), got.labels, got.dates) == (list(wanted.values), wanted.labels, wanted.dates)


@pytest.mark.parametrize("save", [lambda rows: "\n".join(f"{a},{b}" for a, b in rows).encode(), workbook])
def test_progress_rises_while_rows_and_then_columns_are_read(save):
    seen = []

    class Watched(Reading):
        def __setattr__(self, name, value):
            seen.extend([value] if name == "progress" else [])
            super().__setattr__(name, value)

    read_with_doubts(save([(i, i / 7) for i in range(1500)]), Watched())
    assert seen == sorted(seen)
    assert any(0 < share < 0.5 for share in seen)
    assert 0.5 < seen[-1] <= 1


def test_no_cell_reaches_a_log(caplog):
    caplog.set_level(logging.NOTSET + 1)
    read_with_doubts("secret;Größe\nsecret;1,5\n".encode("cp1252"))
    assert "secret" not in caplog.text


@settings(max_examples=150)
@given(st.binary(max_size=60) | st.text(alphabet='019.,;-/ \t\n\n"aé%(', max_size=40).map(str.encode))
def test_any_bytes_give_a_table_or_a_sentence(data):
    try:
        frame, message = read_with_doubts(data).frame, None
    except Refusal as refusal:
        frame, message = None, str(refusal)
    if frame is None:
        assert re.fullmatch(r"(?s)(Line \d|The ).*\.|There are no rows.*", message)
    else:
        assert len(frame)
        assert frame.columns.is_unique
        assert all(isinstance(name, str) for name in frame.columns)


KINDS = {
    "count": st.integers(-2_000_000, 2_000_000) | st.integers(0, 3000),
    "amount": st.builds(lambda n, places: n / 10**places, st.integers(-99_999, 9_999_999), st.integers(1, 4)),
    "date": st.dates(date(1900, 1, 1), date(2100, 1, 1)).map(lambda day: datetime(day.year, day.month, day.day)),
    "label": st.sampled_from(["NA", "None", "red", "São Paulo", "a, b", 'the "big" one', "x;y", "Köln"]),
}


@st.composite
def saved_tables(draw):
    """A table, and a file of it as someone might save it."""
    kinds = draw(st.permutations(["amount", *draw(st.lists(st.sampled_from(list(KINDS)), max_size=3))]))
    # A lone column named "price, net" above 1,5 is the very same file as two columns.
    names = draw(st.permutations(["year", "Höhe (m)", "price, net" if len(kinds) > 1 else "price", "<b>x</b>"]))
    count = draw(st.integers(3, 8))
    table = {
        name: draw(st.lists(KINDS[kind], min_size=count, max_size=count))
        for name, kind in zip(names, kinds, strict=False)
    }
    if len(kinds) > 1 and draw(st.booleans()):
        table[names[0]][draw(st.integers(0, count - 1))] = None

    separator = draw(st.sampled_from(",;\t|"))
    marks = [(".", ""), (".", ","), (".", "'")] + [(",", ""), (",", "."), (",", "\u00a0")] * (separator != ",")
    point, group = draw(st.sampled_from(marks))
    form = draw(st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%b %d, %Y"]))

    def spell(cell):
        if isinstance(cell, int | float):
            return f"{cell:,}".translate({ord(","): group, ord("."): point})
        return cell.strftime(form) if isinstance(cell, datetime) else cell or ""

    rows = [list(table), *([spell(cell) for cell in row] for row in zip(*table.values(), strict=True))]
    if draw(st.booleans()):
        rows.insert(draw(st.integers(1, count)), draw(st.sampled_from([[], [""] * len(kinds)])))
    rows = draw(st.sampled_from([[], [["A report"], []], [["Made by hand", *[""] * (len(kinds) - 1)]]])) + rows
    text = io.StringIO()
    style = {"lineterminator": draw(st.sampled_from(["\n", "\r\n", "\r"])), "quoting": draw(st.sampled_from([0, 1]))}
    csv.writer(text, delimiter=separator, **style).writerows(rows)
    return table, text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))


@settings(max_examples=200)
@given(saved_tables())
def test_a_table_is_right_or_is_one_answer_away(case):
    table, data = case
    answers = [[(each.keyword, answer) for answer in each.readings] for each in read_with_doubts(data).questions]
    with warnings.catch_warnings(action="ignore"):
        assert table in [read(data, **dict(options)) for options in product(*answers)]


def test_a_long_table_keeps_every_digit():
    values = np.random.default_rng(0).standard_normal((5000, 3)) * [1e-9, 1, 1e12]
    frame = read_table(pd.DataFrame(values, columns=list("abc")).to_csv().encode())
    assert np.array_equal(frame.to_numpy(), values)
