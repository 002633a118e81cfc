"""A folder that release 0.1.0 wrote opens whole. Never write it again; add a folder for each later format.

pca-symbolic exercise --variables 3 --samples 6 --ddof 1 --lang ja --seed 7 --students class.csv
    --questions mean,covariance,eigenvalues,v1,v2,v3,ratios,cumulative,scores1
"""

import csv
import shutil
from pathlib import Path

import numpy as np

from pca_symbolic import grade

FOLDER = Path(__file__).parent / "release-0.1.0"
STUDENTS = ["007", "山田 花子", "=b"]


def answers_by_numpy(path, ddof):
    data = np.loadtxt(path, delimiter=",", skiprows=1, encoding="utf-8-sig")
    matrix = np.cov(data.T, ddof=ddof)
    values, vectors = np.linalg.eigh(matrix)
    values, axes = values[::-1], vectors.T[::-1]
    ratios, scores = values / values.sum(), (data - data.mean(0)) @ axes[0]
    answers = data.mean(0), matrix, values, *axes, ratios, ratios.cumsum(), scores
    return [str((answer.round(4) + 0).tolist()) for answer in answers]


def test_the_empty_table_is_graded():
    grades = grade(FOLDER)
    assert (grades.scores, grades.out_of, grades.notices) == (dict.fromkeys(STUDENTS, 0), 9, [])


def test_each_student_is_marked_on_their_own_data_with_the_folders_divisor_and_language(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "week")
    header, *rows = csv.reader((folder / "answers.csv").read_text(encoding="utf-8-sig").splitlines())
    for k, (row, ddof) in enumerate(zip(rows, (1, 1, 0), strict=True), 1):
        row[1:] = answers_by_numpy(folder / f"exercise-0{k}.csv", ddof)
    with (folder / "answers.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([header, *rows])
    grades = grade(folder)
    assert [grades.scores[student] for student in STUDENTS[:2]] == [9, 9]
    assert grades.marks["=b"]["covariance"].diagnosis == ["divisor"]
    assert "正解" in grades.marks["007"]["mean"].feedback
