import csv

import pytest


@pytest.fixture
def table(tmp_path):
    def write(*rows, name="answers.csv"):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(rows)
        return tmp_path / name

    return write
