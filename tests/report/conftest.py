import math
import shutil
import subprocess
from random import Random

import pytest

from pca_symbolic.report.document import (
    Bullets,
    Direction,
    Display,
    Document,
    Figure,
    Heading,
    Math,
    Paragraph,
    Scatter,
    Scree,
    Table,
)


def matrix(rows, columns, entry):
    return r"\begin{pmatrix}" + r" \\ ".join([" & ".join([entry] * columns)] * rows) + r"\end{pmatrix}"


@pytest.fixture
def lesson():
    """A short document with every kind of block, for two variables of the given names."""

    def build(first="height", second="weight", lang="en"):
        points = ((1.0, 1.0), (2.0, 3.0), (4.0, 3.0), (5.0, 5.0), (5.0, 5.0))
        axes = (Direction((1, 0.9), "PC1"), Direction((-0.9, 1), "PC2"))
        rows = (
            r"S &= \frac{1}{n} \sum_{i=1}^{n} (\mathbf{x}_i - \bar{\mathbf{x}})(\mathbf{x}_i - \bar{\mathbf{x}})^\top",
            r"&= \begin{pmatrix} \frac{6}{5} & -\frac{1}{\sqrt{2}} \\ \frac{4}{5} & 12 \end{pmatrix}"
            r"\xrightarrow{R_2 - 2R_1} \begin{bmatrix} 1 \\ -1 \\ 0 \end{bmatrix}^\top",
            r"\det(S - \lambda I) &= \begin{vmatrix} 1 - \lambda & 2 \\ 2 & 1 - \lambda \end{vmatrix} \approx -3",
            r"\frac{\partial L}{\partial w} &= \left( \frac{79 + \sqrt{3281}}{25} \right)^2 \lVert w \rVert^2"
            r" + \operatorname{tr} \Lambda \cdot \max_{\|w\| = 1} \hat{z}_1 \quad \text{for } w \in \mathbb{R}^p",
        )
        return Document(
            f"On {first}",
            (
                Heading((f"Variance of {first}",)),
                Paragraph((f"Both {first} and {second} vary, and ", Math(r"\lambda_1 \approx 83.3\,\%"), ".")),
                Display(rows),
                Heading(("Scores ", Math("z_1")), 2),
                Bullets(((first,), (second,))),
                Table(((), (first,), (second,)), (((first,), (Math(r"\frac{1}{\sqrt{2}}"),), (Math("-1.5"),)),) * 2),
                Figure(Scatter(first, second, points, tuple("ABCDE"), (3.4, 3.4), axes), ("The points.",)),
                Figure(Scree("Component", "Variance", "Share", "Total", (0.75, 0.25)), ("The shares.",)),
            ),
            lang,
        )

    return build


@pytest.fixture
def oversized():
    """A document in which everything is too wide or too long for a page."""
    random, name = Random(1), "unbroken_" + "W" * 150
    points = tuple((1e9 + random.gauss(0, 2), random.gauss(0, 1)) for _ in range(2000))
    arrows = tuple(Direction((5 * math.cos(k / 20), 5 * math.sin(k / 20)), f"variable {k}") for k in range(30))

    def table(rows, columns):
        body = tuple(((f"row{i}",), *[(Math("-1234.567"),)] * columns) for i in range(rows))
        return Table((("name",), *((f"c{k}",) for k in range(columns))), body)

    return Document(
        name,
        (
            Heading((name,)),
            Paragraph((name, " ", Math("1234567890" * 20), " ", Math("9" * 68), " ends here.")),
            Display(("S = " + matrix(12, 24, r"\frac{123}{457}"),)),
            Display((matrix(90, 2, "1"),)),
            Display(tuple(f"x_{{{k}}} &= {k}" for k in range(70))),
            Display(tuple(f"y_{{{k}}} &= " + " + ".join(["123"] * 22) for k in range(70))),
            table(90, 3),
            table(90, 10),
            table(3, 40),
            Table(((name,), (name,)), (((name,), ("1",)),)),
            Figure(Scatter(name, "y", points, centre=(1e9, 0), arrows=arrows), (name,)),
            Figure(Scatter("x", "y", ((1e-200, 0), (3e-200, 1e-200))), ()),
            Figure(Scatter("x", "y", ((1e200, 1e200),) * 3, centre=(1e200, 1e200)), ()),
            Figure(Scree("k", "share", name, name, (1 / 200,) * 200), ()),
        ),
    )


@pytest.fixture
def program():
    def find(name):
        return shutil.which(name) or pytest.skip(f"{name} is not installed")

    return find


@pytest.fixture
def pdf_text(program):
    def read(data):
        done = subprocess.run([program("pdftotext"), "-", "-"], input=data, capture_output=True, check=True)
        return done.stdout.decode()

    return read
