"""What long numbers cost: `solve --standardize` on floats in full, against the same table rounded to 6 digits."""

import random
import resource
import tempfile
from pathlib import Path

from _measure import process

SAMPLES = 500


def processor_seconds(path: Path, columns: int, digits: int) -> float:
    chance = random.Random(columns)
    rows = (",".join(f"{chance.gauss(0, 1):.{digits}g}" for _ in range(columns)) for _ in range(SAMPLES))
    path.write_text("\n".join(rows))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    process("-m", "pca_symbolic", "solve", path, "--standardize")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    print("| Variables | 6 digits | 17 digits | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for columns in (100, 256):
            short, long = (processor_seconds(Path(folder, "wide.csv"), columns, digits) for digits in (6, 17))
            print(f"| {columns} | {short:.3g} s | {long:.3g} s | {long / short:.2g} |", flush=True)
