"""The two figures of the chapter, from their mathematics. `written` gives a letter in the course's notation."""

from collections.abc import Callable
from math import cos, pi, sin

from ..report.document import Diagram, Point, Stroke

_TILT = pi / 6
_ORIGIN = 0.0, 0.0


def _polar(radius: float, angle: float) -> Point:
    return radius * cos(angle), radius * sin(angle)


def quotient_round_the_circle(written: Callable[[str], str]) -> Diagram:
    """For eigenvalues 3 and 1.5, each direction has a point as far from the origin as its quotient."""

    def value(angle: float) -> Point:
        return _polar(3 * cos(angle - _TILT) ** 2 + 1.5 * sin(angle - _TILT) ** 2, angle)

    turn, second, other = [k * pi / 60 for k in range(121)], _TILT + pi / 2, -0.25
    u, x, eigenvalue, quotient = map(written, "uxλR")
    strokes = [Stroke(tuple(_polar(1, a) for a in turn), "grey"), Stroke(tuple(map(value, turn)), "blue")]
    labels: list[tuple[Point, str, str]] = []
    for angle, colour, vector, end in (
        (_TILT, "red", f"{u}₁", f"{eigenvalue}₁"),
        (second, "green", f"{u}₂", f"{eigenvalue}₂"),
        (other, "ink", x, f"{quotient}({x})"),
    ):
        tip, far = _polar(1, angle), value(angle)
        strokes += Stroke((tip, far), colour, "dashed"), Stroke((_ORIGIN, tip), colour, "arrow")
        strokes.append(Stroke((far,), colour, "dots"))
        out = _polar(0.16 + 0.08 * len(end), angle)
        labels += (
            (_polar(0.7, angle + (-0.35 if vector == x else 0.4)), vector, colour),
            ((far[0] + out[0], far[1] + out[1]), end, colour),
        )
    return Diagram(f"{quotient}({x})", tuple(strokes), tuple(labels))


def projection_and_residual(written: Callable[[str], str]) -> Diagram:
    def at(along: float, across: float) -> Point:
        return along * cos(0.3) - across * sin(0.3), along * sin(0.3) + across * cos(0.3)

    x, r, w = map(written, "xrw")
    sample, foot = at(3, 1.5), at(3, 0)
    strokes = (
        Stroke((at(-0.6, 0), at(4.2, 0)), "grey", "dashed"),
        Stroke((at(2.8, 0), at(2.8, 0.2), at(3, 0.2)), "grey"),
        Stroke((_ORIGIN, foot), "red", "arrow"),
        Stroke((_ORIGIN, at(1, 0)), "ink", "arrow"),
        Stroke((foot, sample), "green", "arrow"),
        Stroke((_ORIGIN, sample), "blue", "arrow"),
        Stroke((_ORIGIN,), "ink", "dots"),
    )
    labels = (
        (at(1.5, 0.98), f"{x}ᵢ", "blue"),
        (at(3.2, 0.75), f"{r}ᵢ", "green"),
        (at(0.7, -0.2), w, "ink"),
        (at(2.3, -0.32), f"({w}ᵀ{x}ᵢ) {w}", "red"),
    )
    return Diagram(f"{x}ᵢ = ({w}ᵀ{x}ᵢ) {w} + {r}ᵢ", strokes, labels)
