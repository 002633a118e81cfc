"""One class's marks, kept in many ways. Each gives the marks alone, or a refusal whose way out works."""

import random
import re
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import pca_symbolic
from pca_symbolic.errors import InputError
from pca_symbolic.tables.reading import read_dataset

NAMES = ["Hana", "Omar", "Priya", "Luis", "Mei", "Jonas", "Tariq"]
MARKS = [(47, 58, 71), (83, 66, 59), (62, 91, 77), (75, 49, 84), (56, 73, 42), (90, 81, 68), (68, 55, 85)]
SUMS = [176, 208, 230, 208, 171, 239, 208]
ROWS = [f"{name},{a},{b},{c}" for name, (a, b, c) in zip(NAMES, MARKS, strict=True)]
HEADER = "name,art,music,sport"
TOTAL, MEAN = "481,473,486", "68.7,67.6,69.4"
CODES = [48213377, 51900412, 47755120, 50031986, 49118204, 52670031, 46302759]
COUNT = range(1, 8)


def below(*rows):
    return "\n".join([HEADER, *ROWS, *rows])


def above(*rows):
    return "\n".join([HEADER, *rows, *ROWS])


def before(heading, cells):
    return "\n".join(
        [f"{heading},art,music,sport", *(f"{x},{a},{b},{c}" for x, (a, b, c) in zip(cells, MARKS, strict=True))]
    )


def after(heading, cells):
    return "\n".join([f"{HEADER},{heading}", *(f"{row},{x}" for row, x in zip(ROWS, cells, strict=True))])


def grouped(first, second, *rows):
    return "\n".join([HEADER, *ROWS[:3], first, *ROWS[3:], second, *rows])


def rows(data):
    return [data.row(i) for i in range(data.n)]


CLEAN = [
    *(
        before(h, CODES)
        for h in ["StudentID", "学号", "학번", "Matr.-Nr.", "N° étudiant", "受験番号", "Roll No", "pupil"]
    ),
    *(before(h, COUNT) for h in ["#", "Nr.", "序号", "№", "Lp.", "出席番号", "Unnamed: 0", "Obs", "S/N"]),
    before("No", [1, 2, 4, 5, 6, 8, 9]),
    before("No.", [6, 3, 2, 4, 7, 1, 5]),
    before("Kennung", ["0041", "0007", "0113", "0250", "0018", "0932", "0404"]),
    before("ID", [11, 12, "13a", 14, 15, 16, 17]),
    before("Year", range(2011, 2018)),
    before("年月", range(202401, 202408)),
    before("when", [f"{k}/2023" for k in COUNT]),
    before("when", [f"2023/{k:02}" for k in COUNT]),
    before("日付", [f"4/{k}" for k in COUNT]),
    before("model", ["Clio", 208, "Astra", 500, "Yaris", 911, "Ibiza"]),
    before("年,組,番号,氏名", [f"2,{1 + k // 4},{1 + k % 4},{name}" for k, name in enumerate(NAMES)]),
    after("Student number", CODES),
    *(after(h, SUMS) for h in ["Sum", "合計点", "总分", "Gesamtpunktzahl", "Total (300)", "Итого"]),
    after("Average", [round(s / 3, 1) for s in SUMS]),
    after("平均", [s // 3 for s in SUMS]),
    after("Moyenne", [s / 3 for s in SUMS]),
    after("Weighted average", [round(0.5 * a + 0.3 * b + 0.2 * c) for a, b, c in MARKS]),
    after("Total %", [f"{s / 3:.1f}%" for s in SUMS]),
    after("Final grade", [round(0.5 * a + 0.3 * b + 0.2 * c, 1) for a, b, c in MARKS]),
    after("偏差値", [round(50 + (s - 205.7) / 2.3, 1) for s in SUMS]),
    after("体育偏差値", [round(50 + (c - 69.4) / 1.4, 1) for _, _, c in MARKS]),
    after("2科合計,3科合計", [f"{a + c},{a + b + c}" for a, b, c in MARKS]),
    after("Score,Out of", [f"{s},300" for s in SUMS]),
    after("Last downloaded from this course", [1718000000] * 7),
    before("Session", [f"{2010 + k}/{11 + k}" for k in COUNT]),
    before("学籍番号を入力してください", CODES),
    *(before(heading, COUNT) for heading in ["整理No", "Stu #", "Pos"]),
    before("Subject", [3, 7, 12, 15, 22, 23, 40]),
    above("Maximum,100,100,90"),
    above("Possible,100,100,90"),
    below(f"Mean (n=7),{MEAN}"),
    "\n".join(["shop,1/2024,2/2024,3/2024", *ROWS]),
    "a,b,c\n°C,m/s^2,knots\n" + "\n".join(",".join(map(str, row)) for row in MARKS),
    above("-,-,-,-"),
    above("Date,9/5,9/12,9/19"),
    grouped(HEADER, ""),
    below("n = 7,,,"),
    below(f"Keskmine,{MEAN}"),
    below(f"平均分,{MEAN}", "及格率,71%,71%,86%"),
    after("Rank", [6, 3, 2, 3, 7, 1, 3]),
    after("順位", [4, 3, 2, 3, 5, 1, 3]),
    after("Rang", [6, 4, 2, 4, 7, 1, 4]),
    after("Position", [7, 2, 5, 3, 6, 1, 4]),
    after("年级排名", [161, 73, 22, 73, 187, 9, 73]),
    after("合計,平均,順位", [f"{s},{s / 3:.2f},{r}" for s, r in zip(SUMS, [6, 3, 2, 3, 7, 1, 3], strict=True)]),
    *(below(f"{label},{TOTAL}") for label in ["TOTAL:", "Summe", "总计", "合　計", "Yhteensä", "", "Kokku", "All"]),
    *(below(f"{label},{MEAN}") for label in ["Class average", "平均点", "Ø", "Promedio", "Media", "", "全体"]),
    below("Mean,69,68,69"),
    below("Weighted mean,70.2,66.1,71.0"),
    below("National average,61,64,70"),
    below("Average,68.7,,69.4"),
    below("Average,#DIV/0!,#DIV/0!,#DIV/0!"),
    below(
        "",
        f"Total,{TOTAL}",
        f"Mean,{MEAN}",
        "Max,90,91,85",
        "Min,47,49,42",
        "Median,68,66,71",
        "SD,15.2,14.9,15.1",
        "n,7,7,7",
    ),
    below("最高点,90,91,85", "最低点,47,49,42", "標準偏差,14.1,13.8,14.0"),
    above(f"Total,{TOTAL}"),
    grouped("Subtotal,192,215,207", "Subtotal,289,258,279", f"Grand total,{TOTAL}"),
    grouped("1組計,192,215,207", "2組計,289,258,279"),
    grouped("Group A mean,64,71.7,69", "Group B mean,72.3,64.5,69.8"),
    grouped(",192,215,207", ",289,258,279"),
    grouped("小計,192,215,207\n平均,64,71.7,69", "小計,289,258,279\n平均,72.3,64.5,69.8"),
    before("No.", COUNT) + f"\n合計,{TOTAL}",
    before("Student ID", CODES) + f"\n,{TOTAL}",
    after("Total", SUMS) + f"\nTotal,{TOTAL},1440",
    after("Rank", [6, 3, 2, 3, 7, 1, 3]) + f"\nAverage,{MEAN},",
    *(above(f"{label},100,100,90") for label in ["Points Possible", "満点", "Max. Punkte", "Out of", "Barème"]),
    below("配点,100,100,100"),
    *(
        above(row)
        for row in [",pts,pts,pts", "単位,点,点,点", ",(0-100),(0-100),%", ",/100,/100,/100", ",Noten,Noten,"]
    ),
    "art,music,sport\n[cm],[kg],[s]\n" + "\n".join(",".join(map(str, row)) for row in MARKS),
    above(",Manual Posting,,", "    Points Possible,100.00,100.00,100.00"),
    *(below(row) for row in ["Source: office, 2024", "出典：教務課,,,", "※欠席者を除く", "Note:,two were absent,,"]),
    below(f"Mean,{MEAN}", "", "Checked by the head", "Printed: 2024-05-01"),
    "0,1,2\n" + "\n".join(",".join(f"{x}.0" for x in row) for row in MARKS),
]


@pytest.mark.parametrize("text", CLEAN, ids=range(len(CLEAN)))
def test_the_marks_alone_are_read_and_a_notice_says_so(read, text):
    data = read(text)
    assert rows(data) == MARKS
    assert data.notices


DOUBTFUL_COLUMNS = [
    *(before("Tunnus", cells) for cells in [CODES, COUNT, range(101, 108), [3041, 3017, 3088, 3002, 3065, 3029, 3054]]),
    before("Sorszám", [6, 3, 2, 4, 7, 1, 5]),
    before("held", [f"4/{k}" for k in COUNT]),
    after("Kokku", SUMS),
    after("Keskmine", [round(s / 3, 1) for s in SUMS]),
    after("排名", [f"{k}/45" for k in (40, 21, 3, 21, 44, 1, 21)]),
    after("Koht", [6, 3, 2, 3, 7, 1, 3]),
    after("Total", [*SUMS[:-1], 218]),
    after("Term grade", [round(0.5 * a + 0.3 * b + 0.2 * c, 1) for a, b, c in MARKS]),
    after("Tunnus", [20240000 + code % 1000 for code in CODES]),
    before("Tunnus", [1043, 2207, 3112, 1501, 2934, 3066, 1780]),
    before("held", [f"2024.{k:02}" for k in COUNT]),
    before("held", ["9/23", "10/23", "11/23", "12/23", "1/24", "2/24", "3/24"]),
    "\n".join(before("", COUNT).splitlines()[1:]),
]


@pytest.mark.parametrize("text", DOUBTFUL_COLUMNS, ids=range(len(DOUBTFUL_COLUMNS)))
def test_a_doubtful_column_is_refused_with_both_ways_out(read, text):
    with pytest.raises(InputError, match=r'line \d, column "') as refusal:
        read(text)
    used, left_out = (names.split(",") for names in re.findall('--columns "(.*?)"', str(refusal.value)))
    assert rows(read(text, columns=left_out)) == MARKS
    assert read(text, columns=used).p == 4


DOUBTFUL_ROWS = [
    below("Total,480,470,490"),
    above("Total points,96,91,88"),
    above("Marks,96,92,88"),
    before("No.,name", [f"{k},{name}" for k, name in enumerate(NAMES, 1)]) + "\n,Upper,80,79,81",
    below("Standard deviation,1,2,3"),
    below("Max,90,91,85"),
    below(f"Total,{TOTAL}", "Passed,6,6,6"),
    above("Max,100,100,100"),
    above(",100,100,100"),
    above("Weight,0.5,0.3,0.2"),
    "\n".join(["a,b,c", *(",".join(map(str, row)) for row in MARKS), TOTAL]),
    "a,b\n1,2\n3,4\n5,1\n9,7",
]


@pytest.mark.parametrize("text", DOUBTFUL_ROWS, ids=range(len(DOUBTFUL_ROWS)))
def test_a_doubtful_row_is_refused_with_a_way_out(read, text):
    with pytest.raises(InputError, match=r'line \d+: ".*--all-rows'):
        read(text)
    assert read(text, all_rows=True).n == text.count("\n")


REAL = [
    *(below(row) for row in ["Zoe,100,100,100", "Max,70,64,81", "Min,52,88,61", "Total,55,90,43", "Meaney,69,68,69"]),
    below("Kim Min-jun,40,41,39"),
    below("会計,70,66,71"),
    below("時計,69,68,50"),
    below("Total Corn Flakes,69,68,50"),
    below("Out of Africa,60,90,50"),
    above("Christopher Alexander,100,100,100"),
    below("SD,61,77,50"),
    above("Alexander,100,100,100"),
    above("Max,88,93,90"),
    grouped("Media,66,70,68", "Retail,80,52,77"),
    *(before(heading, COUNT) for heading in ["x", "t", "x_1", "hours", "Dose", "Länge (cm)", "勉強時間"]),
    before("Population", [812345, 523311, 690127, 934002, 745518, 601239, 577104]),
    before("Pressure", [1013, 1009, 1021, 1017, 1003, 1011, 1025]),
    before("Students", [312, 287, 450, 198, 523, 341, 276]),
    before("No. of rooms", [3, 5, 2, 4, 7, 1, 6]),
    before("Lines of code", [12033, 8410, 45120, 977, 20318, 5402, 31007]),
    before("Period", [1.42, 1.55, 1.68, 1.8, 1.91, 2.02, 2.11]),
    after("Group", [70, 70, 85, 85, 62, 62, 62]),
    after("Ranking points", [1100, 1300, 1500, 1300, 1000, 1600, 1300]),
    "Judge 1,Judge 2,Judge 3\n1,2,1\n2,1,3\n3,4,2\n4,3,5\n5,5,4",
    after("NO", [31, 28, 45, 19, 52, 34, 27]),
    after("Total cholesterol", [182, 240, 199, 171, 225, 210, 164]),
    after("Average income", [31, 28, 45, 19, 52, 34, 27]),
    after("Final", [64, 71, 80, 59, 66, 92, 70]),
    after("Year", [2015, 2009, 2019, 2015, 2012, 2021, 2017]),
    after("Index", [101.2, 99.4, 103.0, 98.1, 100.0, 104.4, 97.3]),
    "x,y,z\n1,4,5\n2,9,11\n7,3,10\n5,5,10\n8,1,9",
    "a,b\n1,3\n1,3\n2,6\n4,12\n8,24\n16,48",
    "a,b\n1,1\n5,5\n2,4\n4,2\n3,3",
    "0,1\n2,3\n1,1\n4,2\n3,5",
    "1,2,3\n4,5,6\n7,8,10\n2,9,4\n3,3,1",
    "wine,rank A,rank B,rank C\nP,1,2,1\nQ,2,1,3\nR,3,4,2\nS,4,3,4",
    "who,q1,q2\nP,7/10,3/10\nQ,8/10,6/10\nR,9/10,4/10",
    "a\tb\n1.234\t2.871\n3.019\t1.442\n2.500\t7.316",
]


@pytest.mark.parametrize("text", REAL, ids=range(len(REAL)))
def test_data_that_only_looks_suspicious_is_read_whole(read, text):
    cells = [re.split("[,\t]", line) for line in text.splitlines()]
    numbers = [tuple(F(cell) for cell in row if re.fullmatch("[0-9./]+", cell)) for row in cells]
    assert rows(read(text)) == [row for row in numbers if row]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1\n47,58\n83,66\n62,91\n75,49", "names of the columns or a sample"),
        ("400,450,500\n0.12,0.3,0.8\n0.2,0.41,0.7\n0.16,0.35,0.9\n0.3,0.2,0.6", "names of the columns or a sample"),
        ("a\tb\n840\t5\n1.300\t7\n2.150\t4", '"1.300" is ambiguous'),
        ("a\tb\n1.425\t5\n1.300\t7\n2.150\t4", '"1.425" is ambiguous'),
        ("ID,art\n7,1\n9,4\n3,2", '--columns "art"'),
        (after("Total", SUMS).replace("47", "(47)"), 'column "art": "(47)"'),
        (below("Zoe,,,"), 'line 9, column "art": the cell is empty'),
        (above("Zoe,absent,absent,absent"), '"absent" is not a number'),
        (after("quiz", ["absent"] * 5 + [3, 4]), '"absent" is not a number'),
        (after("quiz", ["#REF!"] * 7), "spreadsheet's error"),
        (",Hana,Omar,Mei\nheight,150,171,162\nweight,44,68,51", "add --variables-in-rows"),
        (",1,2,3,4\nx,2,4,1,3\ny,5,3,8,1", "add --variables-in-rows"),
    ],
    ids=range(12),
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)


@pytest.mark.parametrize("text", ["1,rho\nrho,1", "1,a,b\na,1,0\nb,0,1", "s,r\nr,1", "2,1,r\n1,2,r", "r,1", "1,r\nr,s"])
def test_a_parameter_in_a_matrix_is_no_header_and_no_label(read, text):
    with pytest.raises(InputError, match="is not a number"):
        read(text, covariance=True)


def test_what_is_left_out_can_be_asked_for(read):
    assert read(after("Total", SUMS), columns=["total", "art"]).row(0) == (176, 47)
    assert read(below(f"Total,{TOTAL}"), all_rows=True).row(7) == (481, 473, 486)
    assert read(before("Student ID", CODES)).labels == tuple(map(str, CODES))


def test_a_transposed_table(read):
    text = after("Total", SUMS) + f"\nMean,{MEAN},205.7"
    turned = "\n".join(map(",".join, zip(*(line.split(",") for line in text.splitlines()), strict=True)))
    assert rows(read(turned, variables_in_rows=True)) == MARKS


def test_frames_and_arrays():
    frame = pd.DataFrame(MARKS, index=NAMES, columns=["art", "music", "sport"], dtype=float)
    frame["total"] = frame.sum(axis=1)
    frame["rank"] = frame["total"].rank(ascending=False)
    frame.loc["mean"] = frame.mean()
    assert rows(read_dataset(frame)) == MARKS
    for table in np.vstack([MARKS, np.sum(MARKS, axis=0)]), np.column_stack([COUNT, MARKS]):
        with pytest.raises(InputError, match=r"--all-rows|--columns"):
            read_dataset(table)


@pytest.mark.parametrize("n", [100, 3000])
@pytest.mark.parametrize("foot", ["", "Total", "Source: office"])
def test_long_tables(read, n, foot):
    draw = random.Random(n)
    marks = [(draw.randrange(100), draw.randrange(100)) for _ in range(n)]
    lines = ["ID,art,music,Total", *(f"{7000 + 3 * i},{a},{b},{a + b}" for i, (a, b) in enumerate(marks))]
    a, b = np.sum(marks, axis=0)
    assert rows(read("\n".join([*lines, f"Total,{a},{b},{a + b}" if foot == "Total" else foot]))) == marks


def test_random_marks_are_read_whole(read):
    draw = random.Random(0)
    for _ in range(300):
        top, n, p = draw.choice([10, 100]), draw.randint(4, 7), draw.randint(2, 4)
        marks = [tuple(draw.randint(1, top) for _ in range(p)) for _ in range(n)]
        lines = [["name", "art", "music", "sport", "drama"][: p + 1], *([NAMES[i], *marks[i]] for i in range(n))]
        assert rows(read("\n".join(",".join(map(str, line)) for line in lines))) == marks


def test_every_function_reads_the_same_table(tmp_path):
    (data := tmp_path / "marks.csv").write_text(after("Total", SUMS) + f"\nTotal,{TOTAL},1440")
    (answers := tmp_path / "answers.csv").write_text('student,mean\nP,"481/7, 473/7, 486/7"\nAverage,\nSource: a form,')
    assert pca_symbolic.solve(data).variables == ["art", "music", "sport"]
    assert pca_symbolic.derive("variance", data=data).render("text") == pca_symbolic.derive(
        "variance", data=[["art", "music", "sport"], *MARKS]
    ).render("text")
    marks = pca_symbolic.grade(data, answers).marks
    assert {student: items["mean"].verdict for student, items in marks.items()} == {"P": "correct"}


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ('Student,Section\n    Points Possible,\n"Lee, Ann",A\n"Kim, Bo",A', ["Lee, Ann", "Kim, Bo"]),
        ("First name,Last name\nMean,Sok\nMax,Roth\nAverage,", ["Mean Sok", "Max Roth"]),
        ("番号,氏名\n1,青木\n2,石井\n合計,\n出典：教務課,", ["青木", "石井"]),
        ("Max\nMin\nMeans\nTotal", ["Max", "Min", "Means"]),
    ],
    ids=range(4),
)
def test_a_class_list_holds_only_students(tmp_path, text, students):
    (path := tmp_path / "class.csv").write_text(text, encoding="utf-8")
    assert pca_symbolic.exercise(students=path).students == students
