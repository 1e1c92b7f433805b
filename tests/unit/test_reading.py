"""One table, saved in the many ways that people save it."""

import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons_lib import read_predictions, roc_auc
from lessons_lib.reading import files

CLEAN = "label,score\n1,0.9\n0,0.6\n1,0.4\n0,0.1\n"
EUROPEAN = "label;score\r\n1;0,9\r\n0;0,6\r\n1;0,4\r\n0;0,1\r\n"


@pytest.fixture
def read(tmp_path):
    def saved_and_read(content, **options):
        path = tmp_path / "predictions"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_predictions(path, **options)

    return saved_and_read


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def coloured(content):
    book, file = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    book.worksheets[-1]["XFD1000000"].fill = openpyxl.styles.PatternFill("solid", "FFFF00")
    book.save(file)
    return file.getvalue()


def zipped(name, text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


ROWS = [["label", "score"], [1, 0.9], [0, 0.6], [1, 0.4], [0, 0.1]]
SAVED = {
    "clean": CLEAN,
    "semicolons, BOM and CRLF": EUROPEAN.encode("utf-8-sig"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and commas, UTF-16": EUROPEAN.replace(";", "\t").encode("utf-16"),
    "bars": CLEAN.replace(",", "|"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "title": "My model, second try\n\n" + CLEAN,
    "padded title": "Résultats;\r\nVersion;1,2\r\n;\r\n" + EUROPEAN,
    "title, unknown names": "Results\n\n" + CLEAN.replace("label,score", "sick,risk"),
    "separator line": "sep=;\n" + EUROPEAN,
    "empty rows": "\n" + CLEAN.replace("\n0", "\n\n,\n  \n0") + "\n\n",
    "index": pd.read_csv(io.StringIO(CLEAN)).to_csv(),
    "index saved twice": ",Unnamed: 0,label,score\n0,0,1,.9\n1,1,0,.6\n2,2,1,.4\n3,3,0,.1",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "quotes": '"label","score"\n"1","0,9"\n"0","0,6"\n"1","0,4"\n"0","0,1"\n',
    "spaces and case": ' Label , SCORE\n Yes , 0.9\nNO, "0.6"\nyes\u00a0,0.4 \nno,0.1\n',
    "floats": "label,score\n1.0,9e-1\n0.0,6E-01\n1,.4\n0,+0.10\n",
    "booleans": "label,score\nTRUE,0.9\nFALSE,0.6\nTrue,0.4\nfalse,0.1\n",
    "signs": CLEAN.replace("\n0,", "\n-1,"),
    "percent": "label;score\n1;90%\n0;60 %\n1;40,0%\n0;10%\n",
    "other columns": "id,age,score,note,label\n"
    '7,50,.9,"a,\nb",1\n8,61,.6,x;y,0\n9,,.4,,1\n5,9,.1,z,0',
    "plus and minus": "label,score\n+,.9\n-,.6\n+,.4\n-,.1",
    "percent in the header": "label,Probability (%)\n1,90\n0,60\n1,40\n0,10",
    "np.savetxt": "# " + CLEAN.replace(",", " "),
    "np.savetxt, commas": "# " + CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "R's write.table": '"label" "score"\n"1" 1 0.9\n"2" 0 0.6\n"3" 1 0.4\n"4" 0 0.1\n',
    "R's cbind, with the scores unnamed": '"","label",""\n"1",1,.9\n"2",0,.6\n"3",1,.4\n"4",0,.1',
    "R's, with commas": "label,score\n1,1,0.9\n2,0,0.6\n3,1,0.4\n4,0,0.1\n",
    "stray quotes": 'text\tlabel\tscore\n"a\t1\t.9\nb\t0\t.6\n"c\t1\t.4\nd"\t0\t.1\n',
    "stray quotes, commas": 'label,score,text\n1,.9,"a\n0,.6,5"\n1,.4,c\n0,.1,d\n',
    "a very long cell": f"label,score,text\n1,.9,{'a' * 200_000}\n0,.6,\n1,.4,\n0,.1,",
    "xlsx": workbook(ROWS),
    "xlsx, cells formatted as percentages": workbook([["label", "prob (%)"], *ROWS[1:]]),
    "xlsx, coloured far away": coloured(workbook(ROWS)),
    "xlsx, with a title and notes": workbook(
        [["Read me"]], [["Title"], [], *([None, *r] for r in ROWS)]
    ),
    "xlsx of text and Booleans": workbook(
        [ROWS[0], *([bool(y), f"{s}".replace(".", ",")] for y, s in ROWS[1:])]
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_gives_the_clean_result(read, way):
    truth, scores = read(SAVED[way])
    assert truth.tolist() == [True, False, True, False]
    assert scores.to_numpy().tolist() == [[0.9], [0.6], [0.4], [0.1]]
    assert roc_auc(truth, scores) == 0.75


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["modèle", "Größe", "año €", "<script>", "$a_b$"])
def test_names_survive_each_encoding(read, encoding, name):
    assert read(CLEAN.replace("score", name).encode(encoding))[1].columns.tolist() == [name]


@given(
    st.lists(st.floats(-1e6, 1e6), min_size=4, max_size=20),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ",")]),
)
def test_what_pandas_writes_comes_back_exactly(tmp_path_factory, values, marks):
    table = pd.DataFrame({"label": np.arange(len(values) + 1) % 2, "score": [2.5, *values]})
    path = tmp_path_factory.getbasetemp() / "round_trip.csv"
    table.to_csv(path, sep=marks[0], decimal=marks[1])
    assert read_predictions(path, label="label", scores="score")[1].score.equals(table.score)


REFUSED = [
    (CLEAN + "1,\n", "Line 6: column 'score' has no value"),
    (CLEAN + "\n\n1\n", "Line 8: column 'score' has no value"),
    (CLEAN + ",0.5\nNA,0.5\n", r"Line 6: column 'label' has no value \(1 more"),
    (CLEAN + "1,high\n", "Line 6: column 'score' has 'high', which is not a number"),
    (CLEAN + "1,inf\n", "Line 6.*'inf'"),
    (CLEAN + "1,1e999\n", "Line 6.*too large"),
    (CLEAN + "Total,2\n", "Line 6.*'Total'"),
    ("y_true,y_pred\n1,1\n0,1\n" * 2, "Line 4.*repeats the header"),
    ("y,pred\n1,1\n1,0\n0,0\n1,1\n3,2", "Line 6.*the total"),
    ("y_true,y_pred\n1,0\n2,1\n3,2\n1,0", "counts its classes from 0"),
    ("1,spam,ham\n2,ham,ham\n3,ham,spam\n4,spam,spam", "no header"),
    (",0\n0,spam\n1,ham\n2,ham\n3,spam\n4,ham", "no column of scores or predictions beside .0."),
    ("label,score,\n1,0,9\n0,0,6\n1,0,4\n0,0,1", "no name to .column 3.*decimal commas"),
    ("y_true,y_pred\n1,1\n0,0\n1,2", "Line 4.*neither of the two"),
    (CLEAN + "0.5,0.5\n", "Line 6.*a fraction"),
    (workbook([*ROWS, ["#N/A", "#N/A"], ROWS[1]]), "Line 6.*'#N/A'"),
    ("id,label,score\n1,1,0,9\n2,0,0,6", "Line 2 has more cells"),
    (b"PAR1\x15\x04", "is Parquet"),
    ('[{"label": 1, "score": 0.9}]', "is JSON"),
    (zipped("a.csv", CLEAN), "a zip archive"),
    (gzip.compress(CLEAN.encode())[:30], "damaged"),
    ("Title\n\nlabel,score\n1,oops\n0,.2\n1,.3", "Line 4.*'oops'"),
    ('label,score,note\n1,.9,"a\nb"\n0,.2,c\n0,?,d', "Line 5"),
    (workbook([["a\nb"], *ROWS, [1, None]]), "Line 7: column 'score' has no value"),
    ("label,score\n1,0,9\n0,0,6", "Line 2 has more cells.*decimal commas"),
    (CLEAN + "1,0.5\n" * 300 + "1,2,3,4,5\n", "Line 306 has more cells"),
    ("label;score\n1;1,200\n0;950", "Line 2.*decimal or thousands"),
    ("label,score\n1,87%\n0,60", "Line 3.*no percent sign"),
    ('label,score\n1,"0.9\n0,0.2', "Line 2"),
    ("1,0.9\n0,0.6\n1,0.4", "no header"),
    ("y,0.9\nn,0.6\ny,0.3", "no header"),
    ("fraud,0.9\nok,0.6\nok,0.3", "no header"),
    ("a,yes,0.9\nb,no,0.6", "no header"),
    ("label\n1\n0", "only one column"),
    ("label,score\n", "at least one row"),
    (" \n", "empty"),
    (b"", "empty"),
    (bytes(range(256)) * 4, "not a table"),
    (workbook(ROWS)[:900], "damaged"),
    (workbook(ROWS, ROWS), "several sheets"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[m for _, m in REFUSED])
def test_an_unclear_file_names_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_limits_are_checked_before_reading(read, tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(501_000_000)
    with pytest.raises(ValueError, match="over the limit of 500 MB"):
        read_predictions(tmp_path / "huge.csv")
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "label", 1
    book.save(file)
    with pytest.raises(ValueError, match="column XFD and row 1048576"):
        read(file.getvalue())
    monkeypatch.setattr(files, "MOST_BYTES", 2_000_000)
    for packed in (zipped("xl/workbook.xml", "0" * 3_000_000), gzip.compress(b"0" * 3_000_000)):
        with pytest.raises(ValueError, match="2 MB when unpacked"):
            read(packed)
    wide = ",".join(f"prob_m{at}" for at in range(1000))
    with pytest.raises(ValueError, match="1,000 columns could be models"):
        read(f"label,{wide}\n" + f"1{',.7' * 1000}\n0{',.2' * 1000}\n")
