"""The parts of a worked solution, and the user's choice among them."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from ...errors import InputError
from ...report.catalogue import Catalogue

USUAL = (
    *("data", "covariance", "lagrangian", "eigenvalues", "eigenvectors", "maximum"),
    *("scores", "ratios", "error", "figures", "cross-check"),
)
FURTHER = ("keep", "loadings", "whitened", "reconstruction")
_NEED_SAMPLES = {"whitened", "reconstruction"}


@dataclass(frozen=True)
class Request:
    """What the user asked for, apart from the data."""

    say: Catalogue
    digits: int
    method: str
    parts: frozenset[str]
    theory: bool
    ddof: int
    components: int | None
    target: Fraction | None

    @property
    def terse(self) -> bool:
        return "lagrangian" not in self.parts


def chosen_parts(parts: Iterable[str] | None, *, samples: bool) -> frozenset[str]:
    names = ["default"] if parts is None else parts.split(",") if isinstance(parts, str) else parts
    asked = [name for name in (str(name).strip().lower() for name in names) if name] or [""]
    groups = {"default": USUAL, "all": USUAL + FURTHER}
    for name in asked:
        if name not in (*USUAL, *FURTHER, *groups):
            raise InputError(
                f'--parts: there is no part "{name}". Choose from {", ".join((*USUAL, *FURTHER, *groups))}.'
            )
        if name in _NEED_SAMPLES and not samples:
            raise InputError(f"--parts {name} needs samples, and --covariance gives none. Leave out one of the two.")
    chosen = frozenset(part for name in asked for part in groups.get(name, [name]))
    return chosen if samples else chosen - _NEED_SAMPLES
