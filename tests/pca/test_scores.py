import numpy
import pytest

from pca_symbolic import solve
from pca_symbolic.pca.analysis import analyse
from pca_symbolic.pca.scores import rounded_scores
from pca_symbolic.tables.reading import read_dataset

RANDOM = numpy.random.default_rng(0).integers(-999, 999, (150, 4))


@pytest.mark.parametrize("digits", [1, 2, 6, 30])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "table", [RANDOM / 100, RANDOM + 10**15, RANDOM[:3], RANDOM[:, :1] / 8, [["1e200", "1/3"], [1, 2], ["1e-90", 5]]]
)
def test_fixed_point_gives_the_digits_of_ball_arithmetic(table, standardize, digits):
    analysis = analyse(read_dataset(table), standardize=standardize)
    wanted = [[x.rounded(digits) for x in analysis.scores(i, analysis.p)] for i in range(analysis.n)]
    assert list(rounded_scores(analysis, analysis.p, digits)) == wanted


def test_ties_round_away_from_zero_and_progress_is_told(tmp_path):
    calls = []
    solution = solve([[-0.25], [0.25], [0], [0.96], [-0.96], [0.094], [-0.094]], digits=1)
    solution.save(scores=tmp_path / "s.csv", progress=lambda *call: calls.append(call))
    scores = [line.split(",")[1] for line in (tmp_path / "s.csv").read_text().split()[1:]]
    assert (scores, calls) == (["-0.3", "0.3", "0", "1", "-1", "0.09", "-0.09"], [(7, 7)])
