"""The time and memory of whole commands, at one size and at ten times that size."""

import csv
import random
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from _measure import Cost, process

ROOT = Path(__file__).parent.parent
SYMPY = ("-c", "import sympy")
NUMPY = "import numpy, sys; numpy.linalg.eigh(numpy.cov(numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1).T))"


def report(work: str, command: Sequence[object], peer: Sequence[object] = SYMPY, rounds: int = 3) -> None:
    runs = [(process("-m", "pca_symbolic", *command), process(*peer)) for _ in range(rounds)]
    ours, theirs = (Cost(*map(statistics.median, zip(*side, strict=True))) for side in zip(*runs, strict=True))
    print(
        f"| {work} | {ours.seconds:.3g} s | {ours.mebibytes:.0f} MiB | {'`import sympy`' if peer == SYMPY else 'NumPy'}"
        f" | {ours.seconds / theirs.seconds:.3g} | {ours.mebibytes / theirs.mebibytes:.2g} |",
        flush=True,
    )


def rows(folder: Path, count: int) -> None:
    path, chance = folder / "tall.csv", random.Random(count)
    with path.open("w") as stream:
        print(*"abcdefghij", sep=",", file=stream)
        for _ in range(count):
            print(*(f"{chance.gauss(50, 10):.2f}" for _ in range(10)), sep=",", file=stream)
    report(f"`solve`, {count:,} rows of ten", ["solve", path, "--format", "json"], ["-c", NUMPY, path])


def typed_answers(data: Path, chance: random.Random) -> list[str]:
    """Six answers for two variables, worked in floating point. One student in three divides by n - 1."""
    x, y = zip(*(map(float, row[-2:]) for row in list(csv.reader(data.read_text().splitlines()))[1:]), strict=True)
    scale = chance.choice([1, *[(len(x) - 1) / len(x)] * 2])
    a, b, c = (scale * statistics.covariance(u, v) for u, v in ((x, x), (x, y), (y, y)))
    root, digits = ((a - c) ** 2 + 4 * b * b) ** 0.5, chance.randint(2, 8)
    large, small = (a + c + root) / 2, (a + c - root) / 2
    length = chance.choice([1, -1]) * (b * b + (large - a) ** 2) ** 0.5
    u, v, a, b, c, share, rest, large, small = (
        f"{value:.{digits}f}"
        for value in (b / length, (large - a) / length, a, b, c, large / (a + c), small / (a + c), large, small)
    )
    return [
        rf"\left(\frac{{{sum(x):.0f}}}{{{len(x)}}}, \frac{{{sum(y):.0f}}}{{{len(y)}}}\right)",
        f"[{a} {b}; {b} {c}]",
        f"λ1 = {large}, λ2 = {small}",
        f"({u}, {v})",
        f"({v}, {u})",
        f"{share}, {rest}",
    ]


def working(answers: list[str]) -> str:
    a, b, _, c = answers[1].strip("[]").replace(";", "").split()
    lines = [
        r"L = w^T S w - \lambda (w^T w - 1)",
        r"\frac{\partial L}{\partial w} = 2 S w - 2 \lambda w = 0",
        rf"S = \begin{{pmatrix}} {a} & {b} \\ {b} & {c} \end{{pmatrix}}",
        rf"\det(S - \lambda I) = ({a} - \lambda)({c} - \lambda) - ({b})^2 = 0",
        answers[2],
        f"v_1 = {answers[3]}^T",
        r"S v_1 = \lambda_1 v_1",
    ]
    return "\n".join(f"$${line}$$" for line in lines)


def students(folder: Path, count: int, *, variants: bool, worked: bool = False) -> None:
    data, path, chance = ROOT / "examples/marks.csv", folder / "answers.csv", random.Random(count)
    names, files = [f"s{k}" for k in range(count)], [data] * count
    if variants:
        data = folder / "week"
        (folder / "class.txt").write_text("\n".join(names))
        process("-m", "pca_symbolic", "exercise", "--students", folder / "class.txt", "-o", data)
        files = sorted(data.glob("exercise-*.csv"))
    with path.open("w", encoding="utf-8", newline="") as stream:
        table = csv.writer(stream)
        table.writerow(["student", "mean", "covariance", "eigenvalues", "v1", "v2", "ratios", *["working"] * worked])
        for name, file in zip(names, files, strict=True):
            answers = typed_answers(file, chance)
            table.writerow([name, *answers, *[working(answers)] * worked])
    report(
        f"`grade`, {count:,} students" + ", a variant each" * variants + ", with working" * worked,
        ["grade", data, path],
    )


if __name__ == "__main__":
    print("| Work | Time | Memory | Peer | Time ratio | Memory ratio |\n|---|---|---|---|---|---|")
    report("`--help`", ["--help"])
    report("`solve`, 3 by 3 with two parameters", ["solve", ROOT / "examples/equal-correlations.tex", "--covariance"])
    with tempfile.TemporaryDirectory() as name:
        for size in (100_000, 1_000_000):
            rows(Path(name), size)
        for size in (300, 3000):
            students(Path(name), size, variants=False)
        students(Path(name), 300, variants=True)
        students(Path(name), 300, variants=True, worked=True)
