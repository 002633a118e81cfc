"""A student's working, a statement at a time.

A line that gives a value to the matrix, the mean, the data, an eigenvalue or an axis is marked as that answer, so none
of them can be redefined. A new letter is defined, and `remarks` asks what its value is. Every other relation is
evaluated, or else goes to the checker.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from flint import arb, ctx

from ....latex import tree
from ....numbers.reals import UndecidedError
from ...questions import Question
from ..answers import Answer
from ..axes import mark_axis
from ..entries import Entry, tolerant
from ..key import Key
from ..limits import MAX_WORKING_LENGTH, MAX_WORKING_VARIABLES
from ..lists import mark_list
from ..slips import is_trivial
from ..verdicts import Decision, Work
from .general import by_checker
from .letters import AXES, DATA, MATRICES, MEANS, Letters, Solution, ball, position, rational
from .links import EQUAL, Finding, Links, is_function, is_guess
from .remarks import Remarks
from .statements import Side, Statement, statements
from .values import Label, TooLongError, Value, column, entries_in, is_vector, label_of, labels_in, length, same

_BITS = 128
_SOUND = ("correct", "close", "follow-through")
_HUGE = 10**100


def mark_working(text: str, key: Key, tolerance: Fraction) -> Decision:
    if len(text) > MAX_WORKING_LENGTH or not 1 < key.analysis.p <= MAX_WORKING_VARIABLES:
        return Decision("unread", reason="too-long" if len(text) > MAX_WORKING_LENGTH else "too-intricate")
    with ctx.workprec(_BITS):
        marker = _Marker(key, tolerance, found := statements(text))
        try:
            for statement in found:
                marker.take(statement)
        except (TooLongError, UndecidedError):
            return Decision("unread", reason="too-intricate")
    related = any(len(statement.sides) != 1 for statement in found)
    return marker.decision() if related else Decision("unread", reason="no-formulas")


class _Marker:
    def __init__(self, key: Key, tolerance: Fraction, statements: Sequence[Statement]) -> None:
        self.key, self.tolerance, self.work, self.p = key, tolerance, Work(key), key.analysis.p
        self.letters = Letters(key, [Solution.of(key)])
        self.links = Links(self.letters, ball(tolerance))
        self.remarks = Remarks(self.links, statements)
        self.hinted = 0
        """The first line that has an eigenvalue in passing."""
        self.faults: list[Decision] = []
        self.doubts: list[int] = []
        """Lines that fail under my guess at their notation."""
        self.doubted = 0
        """How many of them came before the last statement."""
        self.general: list[Statement] = []
        self.definitions: list[Statement] = []
        self.unread: list[int] = []
        self.given = not key.analysis.n and not key.analysis.standardized
        self.founded = True
        """Whether the matrix is right or a real slip."""
        self.argued = False
        """Whether some relation between letters holds."""
        self.stages: dict[str, bool] = {}
        """For each stage that was reached, whether it is right for the work before it."""
        self.roots: dict[int, bool] = {}
        self.placed: dict[int, bool] = {}
        """Whether the last value that each place was given is the key's."""
        self.trials = {side.line for x in statements for side in x.sides if side.relation == "≠"}
        """The lines on which a value of λ may only be tried."""
        self.case: int | None = None
        """The component whose eigenvalue was last taken up again, as in "for λ = 2", until an axis is given."""
        self.latest = 0
        """The last line with an eigenvalue or an axis."""

    def decision(self) -> Decision:
        context = self.definitions if self.general else []
        refuted, unsettled = by_checker(sorted([*context, *self.general], key=lambda statement: statement.line))
        faults = [*self.faults, *(Decision("wrong", ("false-step",), line=line) for line in refuted)]
        # A repeated eigenvalue need be given only once.
        if all(not self.roots.keys().isdisjoint(self.key.space(k).components) for k in range(self.p)):
            self.stages["eigenvalues"] = all(self.roots.values())
        needed = ["matrix"] * (not self.given) + ["equation", "eigenvalues", "axis"]
        # The matrix may stand only inside the equation. Without any equation, the results are merely asserted.
        stages = {"matrix": self.stages.get("equation", False)} | self.stages
        earned = tuple(x for x in needed if stages.get(x) and (x == "matrix" or "equation" in stages))
        unsettled += [*self.remarks.unexplained, *[self.hinted] * bool(self.hinted and "eigenvalues" not in stages)]
        waiting = min(set(self.unread + unsettled + self.doubts) - {fault.line for fault in faults}, default=0)
        # What seems to be the first wrong line may follow from a value that I could not place.
        if faults and not any(line < min(fault.line for fault in faults) for line in self.remarks.unexplained):
            share = Fraction(len(earned), len(needed) + (len(earned) == len(needed)))
            return replace(
                min(faults, key=lambda fault: fault.line),
                share=share,
                earned=earned,
                reason="line" * bool(waiting),
                unchecked=waiting,
            )
        if waiting:
            return Decision("unread", reason="line", unchecked=waiting)
        missing = tuple(x for x in needed if x not in self.stages and x not in earned)
        if missing == ("equation",) and self.argued:
            return Decision("unread", reason="other-method")
        if missing:
            share = Fraction(len(earned), len(needed))
            return Decision("partly", ("incomplete",), share=share, earned=earned, missing=missing)
        return Decision("correct")

    def take(self, statement: Statement) -> None:
        if not (sides := statement.sides):
            self.unread.append(statement.line)
            return
        if len(sides) == 1 or self.remarks.component(statement) is not None:
            return self._remark(statement, [])
        if sides[1].relation == "∈" and isinstance(sides[1].node, tree.Reals):
            return
        # Names may be chained, as in "λ₂ = λ₃ = 3".
        count = next(
            (k for k, side in enumerate(sides[:-1]) if not self._named(side.node, sides[k + 1], k)), len(sides) - 1
        )
        names, rest = [side.node for side in sides[:count]], sides[count:]
        before, doubted, self.doubted = len(self.faults), self.doubted, len(self.doubts)
        stated = [self._state(name, rest) for name in names]
        # A wrong result confirms the doubt about the statement that leads to it.
        if len(self.faults) > before and self.doubts[doubted : self.doubted]:
            self._fault(self.doubts[doubted], ("false-step",), self.faults[-1].step)
        self.definitions += [statement] * any(label_of(name) in self.letters.formulas for name in names)
        if names and (label_of(names[0]) or ("",))[0] == "λ":
            # The roots of a list have each been marked, and the list is no value to compare with.
            rest = [side for side in rest if not (isinstance(side.node, tree.Listing) and self.links.values(side.node))]
        if chain := rest if all(stated) else sides:
            self._chain(statement, chain, sound=len(self.faults) == before)
        if len(self.faults) == before:
            self._remark(statement, [label for name in names if (label := label_of(name))] if all(stated) else [])
        axis = self.letters.solutions[0].axes[0]
        if any(same(x, axis * side) for x in self.letters.spelt_vectors() for side in (1, -1)):
            self.stages.setdefault("axis", True)

    def _remark(self, statement: Statement, labels: Sequence[Label]) -> None:
        """Credit a result that is given in words."""
        side = statement.sides[-1]
        for topic, value in self.remarks.stated(statement, labels):
            if topic == "eigenvalues" and (statement.words.asserted or is_vector(value)):
                self._eigenvalues([], entries_in(value * self.remarks.leeway), side)
            elif topic == "eigenvalues":
                self.hinted = self.hinted or side.line
            elif topic == "axis" and is_vector(value):
                self._axis(("axis", ()), True, value, side.line)
            elif topic == "equation" or (topic == "matrix" and len(entries_in(value)) > 1):
                self.stages.setdefault(topic, True)

    def _named(self, node: tree.Node, following: Side, k: int) -> bool:
        """Whether this side is a name that the next gives a value."""
        if following.relation not in (*EQUAL, "∝"):
            return False
        if k:
            return (label_of(node) or ("",))[0] in (*"λvwuxyzabc",)
        if isinstance(node, tree.Listing | tree.Bracket):
            return len(node.items) > 1 and all(map(label_of, node.items))
        return is_function(node) or label_of(node) is not None

    def _state(self, name: tree.Node, rest: Sequence[Side]) -> bool:
        """Mark or define the name. False if the statement is rather a claim about it."""
        labels = [
            x for x in map(label_of, name.items if isinstance(name, tree.Listing | tree.Bracket) else [name]) if x
        ]
        if not labels:
            return True
        known = []
        for side in rest[: next((k for k, x in enumerate(rest) if x.relation not in (*EQUAL, "∝")), len(rest))]:
            found = self.links.values(side.node, coarse=labels[0][0] == "λ")
            definite = all(set(chosen) <= {"solution", "±", "?multiple", "whole"} for chosen, _ in found)
            if found and definite and all(abs(x) < _HUGE for _, value in found for x in entries_in(value)):
                known.append((side, [value for _, value in found], any(is_guess(chosen) for chosen, _ in found)))
        label = labels[0]
        if not known:
            return self._define(label, rest[0].node) if len(labels) == 1 else False
        for side, values, multiple in known:
            if label[0] == "λ":
                self._eigenvalues(labels, [x for value in values for x in entries_in(value)], side)
            elif len(labels) > 1 and len(entries_in(values[0])) == len(labels):
                for each, value in zip(labels, entries_in(values[0]), strict=True):
                    self._marker(each, value)(value, side.line)
            elif len(labels) > 1:
                return False
            else:
                self._marker(label, values[0], scaled=not multiple and side.relation != "∝")(values[0], side.line)
        return True

    def _define(self, label: Label, node: tree.Node) -> bool:
        letter = label[0]
        ours = letter in ("λ", "n", "s", "σ", "r", *MATRICES, *MEANS, *DATA, *AXES, *"xybcI")
        if ours or (letter == "R" and self.key.analysis.standardized):
            return False
        self.letters.values.pop(label, None)
        formulas = self.letters.formulas
        # One that is built on another such definition could come round to itself.
        if labels_in(node).isdisjoint({label, *formulas}) and label not in labels_in(*formulas.values()):
            formulas[label] = node
        return True

    def _marker(self, label: Label, value: Value, *, scaled: bool = True) -> Callable[[Value, int], None]:
        (letter, indices), size, analysis = label, len(entries_in(value)), self.key.analysis
        square = size == self.p**2 and not is_vector(value)
        if square and not indices and letter in (("R",) if analysis.standardized else MATRICES):
            return partial(self._matrix, label)
        if letter in (*AXES, "x") and size == self.p and (letter != "x" or "equation" in self.stages):
            return partial(self._axis, label, scaled)
        if (
            letter in MEANS
            and analysis.n
            and (size == self.p or (size == 1 and (letter == "x bar" or not value.is_zero())))
        ):
            return partial(self._mean, label)
        if (
            not indices
            and analysis.n
            and (letter in ("n", "N", *DATA) or (square and letter in MATRICES) or letter == "S")
        ):
            return partial(self._datum, label)
        return partial(self._own, label)

    def _meanings(self, label: Label) -> list[Value]:
        """Ours, whatever the student has said before."""
        self.letters.values.pop(label, None)
        name, indices = tree.Name(label[0][0]), tuple(map(tree.Number, label[1]))
        return [value for _, value in self.links.values(tree.Subscript(name, indices) if indices else name)]

    def _own(self, label: Label, value: Value, line: int) -> None:
        usual = self._meanings(label) if label[0] in ("s", "σ", "I") or (label[0] == "r" and len(label[1]) > 1) else []
        self.doubts += [line] * bool(usual and not any(same(value, meaning) for meaning in usual))
        self.letters.values[label] = value

    def _fault(self, line: int, diagnosis: Sequence[str], step: Question | None = None) -> None:
        self.faults.append(Decision("wrong", tuple(diagnosis), line=line, step=step))

    def _answer(self, value: Value, shape: tuple[int, ...], *, as_vector: bool = False) -> Answer:
        entries = [Entry(rational(x), noise=rational(x.rad() + abs(x.mid()) / 10**13)) for x in entries_in(value)]
        return Answer(tolerant(entries, self.tolerance, Fraction(1, 10**30), as_vector=as_vector), shape)

    def _listed(self, question: Question, value: Value, line: int) -> bool:
        """Mark it as a cell of the table would be, and let later lines follow from a real slip."""
        answer = self._answer(value, self.key.shape(question))
        decision = mark_list(question, answer, self.work)
        if decision.verdict not in _SOUND:
            self._fault(line, decision.diagnosis or ("not-the-data",), question)
        real = decision.founded and not is_trivial(question.kind, answer.entries, self.key)
        self.founded &= real or question.kind == "mean"
        if real and decision.verdict not in ("correct", "close"):
            self.work = Work(
                self.key, self.work.answers | {question: answer}, self.work.decisions | {question: decision}
            )
        return decision.verdict in _SOUND

    def _datum(self, label: Label, value: Value, line: int) -> None:
        if not any(same(value, meaning) for meaning in self._meanings(label)):
            self._fault(line, ("not-the-data",))
        self.letters.values[label] = value

    def _mean(self, label: Label, value: Value, line: int) -> None:
        mean, j = list(map(ball, self.work.values("mean") or self.key.analysis.mean)), position(label)
        if (
            label[0] in ("μ", "m")
            and "matrix" in self.stages
            and not any(same(value, x) for x in (column(mean), *mean))
        ):
            self.doubts.append(line)  # After the matrix, it may as well be a root or a slope.
        elif not is_vector(value) and j is not None and j < self.p:
            self._listed(Question("mean"), column([*mean[:j], value, *mean[j + 1 :]]), line)
        elif is_vector(value):
            self._listed(Question("mean"), value, line)
        self.letters.values[label] = value

    def _matrix(self, label: Label, value: Value, line: int) -> None:
        self.stages["matrix"] = self._listed(Question("covariance"), value, line)
        if len(self.work.keys) > 1:
            self._adopt(Solution.of(self.work.keys[1][1]))
        elif self.stages["matrix"] and (rounded := self.key.of_matrix(list(map(rational, entries_in(value))))):
            # Later lines may be exact for the matrix as it is rounded.
            self.letters.solutions[1:] = [Solution.of(rounded), self.letters.solutions[-1]]

    def _adopt(self, own: Solution) -> None:
        self.letters.solutions = [own, self.letters.solutions[-1]]

    def _eigenvalues(self, labels: Sequence[Label], values: Sequence[arb], side: Side) -> None:
        indices = [index for label in labels for index in label[1]]
        places = [int(x) - 1 if x.isdecimal() else {"max": 0, "min": self.p - 1}.get(x, -1) for x in indices]
        if len(places) != len(values) or not all(0 <= k < self.p for k in places):
            places = []
        if any(isinstance(part, tree.Signed) and part.sign == "±" for part in tree.walk(side.node)):
            self.stages.setdefault("equation", True)
        used = set[int]()
        for i, value in enumerate(values):
            own, solutions = self.letters.solutions[0], self.letters.solutions
            fitting = [k for x in solutions for k in range(self.p) if x.eigenvalues[k].overlaps(value)]
            if not fitting and side.line in self.trials:
                continue
            # A list of them all has each as often as it occurs.
            fitting = [k for k in fitting if k not in used or len(values) != self.p]
            if places:
                k = places[i]
            else:
                nearest = sorted(range(self.p), key=lambda k: abs(float(own.eigenvalues[k] - value)))
                k = next((k for k in fitting or nearest if k not in self.roots), (fitting or nearest)[0])
            again = len(values) == 1 and side.line != self.latest and k in self.roots and len(set(fitting)) == 1
            self.case, self.latest = k if again and k in fitting else None, side.line
            self.roots[k] = k in fitting and self.roots.get(k, True)
            used.add(k)
            self.placed[k] = solutions[-1].eigenvalues[k].overlaps(value)
            if k not in fitting:
                self._fault(side.line, ("order",) if fitting else ("not-a-root",), Question("eigenvalues"))
                axes = (*own.axes[:k], own.axes[fitting[0] if fitting else k], *own.axes[k + 1 :])
                self._adopt(Solution(own.matrix, (*own.eigenvalues[:k], value, *own.eigenvalues[k + 1 :]), axes))
        if places and sum(self.placed.values()) == self.p and {x.diagnosis for x in self.faults} == {("order",)}:
            # They were numbered as they were found, and have now been sorted.
            self.faults, self.roots, self.letters.solutions = [], dict(self.placed), self.letters.solutions[-1:]

    def _axis(self, label: Label, scaled: bool, value: Value, line: int) -> None:
        size, index = length(value), "".join(label[1])
        numbered = index.isdecimal() and 0 < int(index) <= self.p
        if size.contains(0):
            return self._fault(line, ("zero-vector",), Question("v", 1))
        work, own = self.work, self.letters.solutions[0]
        if own is not self.letters.solutions[-1]:
            question, answer = Question("eigenvalues"), self._answer(column(own.eigenvalues), (self.p,))
            slip = Decision("wrong", ("order",) * any("order" in fault.diagnosis for fault in self.faults))
            work = Work(self.key, work.answers | {question: answer}, work.decisions | {question: slip})
        entries = self._answer(value / size.mid(), (self.p,), as_vector=True).entries
        decisions = {k: mark_axis(k, entries, work) for k in ([int(index) - 1] if numbered else range(self.p))}
        k = next((k for k, decision in decisions.items() if decision.verdict in _SOUND), min(decisions))
        sound, case, beside = decisions[k].verdict in _SOUND, self.case, line == self.latest
        self.case, self.latest = None, line
        if sound and case is not None and not numbered and decisions[case].verdict not in _SOUND:
            # Further down, the student may have gone on to the next axis without saying so.
            k, sound = (case, False) if beside else (k, True)
            self.doubts += [line] * (not beside)
        if not sound and label[0] not in ("v", "w", "u"):
            self.doubts.append(line)
            return self._own(label, value, line)
        if not sound:
            named = [name for name in decisions[k].diagnosis if name != "standardised"]
            self._fault(line, named or ("not-an-axis",), Question("v", k + 1))
        if not k and (not sound or (scaled and size.overlaps(arb(1, float(self.tolerance) + 1e-12)))):
            self.stages["axis"] = sound
        # An unnumbered letter serves for each axis in turn, and its multiples.
        self.letters.values[label] = column(entries_in(value))
        if not label[1] and not scaled:
            del self.letters.values[label]

    def _chain(self, statement: Statement, sides: Sequence[Side], *, sound: bool) -> None:
        """Each side is compared with the nearest before it that has a value."""
        earlier = [sides[0]]
        for side in sides[1:]:
            findings = ((left, self.links.judged(left.node, side)) for left in reversed(earlier))
            left, finding = next((pair for pair in findings if pair[1]), (earlier[-1], None))
            if (finding is None or left is not earlier[-1]) and statement not in self.general:
                self.general.append(statement)
            if finding:
                sound = self._found(finding, left.node, side, sound=sound)
            earlier = [*earlier, side] if side.relation in EQUAL else [side]
        if len(sides) == 1 and not self.links.values(sides[0].node):
            self.general.append(statement)

    def _found(self, finding: Finding, left: tree.Node, side: Side, *, sound: bool) -> bool:
        """Whether the chain is still `sound`. A slip in it is reported once."""
        labels = labels_in(left, side.node)
        if not finding.holds and finding.guessed:
            self.doubts.append(side.line)
            return sound
        self.argued |= finding.holds and bool(labels)
        if solves := self._solves(left, side.node, finding.degree):
            self.stages["equation"] = finding.holds and self.stages.get("equation", True)
        if finding.holds or not sound:
            return sound
        if not (solves and ("λ", ()) in labels):
            self._fault(side.line, ("false-step",))
            return False
        own = self.links.solved(*((left, side.node) if finding.degree == self.p else (side.node, tree.Number("0"))))
        if own and "matrix" not in self.stages and self._is_unstandardised(own):
            self._matrix(("R", ()), self.letters.covariance, side.line)
            self.stages["equation"] = True
            return False
        self._fault(side.line, ("not-the-equation",), Question("eigenvalues"))
        if own and self.founded and own.is_slip_of(self.letters.solutions[0]):
            self._adopt(own)
        return False

    def _is_unstandardised(self, own: Solution) -> bool:
        raw = (key for diagnosis, key in self.key.mistaken if diagnosis == ("not-standardised",))
        return any(same(column(own.eigenvalues), column(Solution.of(key).eigenvalues)) for key in raw)

    def _solves(self, left: tree.Node, right: tree.Node, degree: int) -> bool:
        """Whether it is the characteristic equation of a matrix that has been written down, or stands for that."""
        parts = [part for node in (left, right) for part in tree.walk(node)]
        numbers = any(isinstance(part, tree.Number) and part.text != "0" for part in parts)
        determinant = any(isinstance(x, tree.Bars) or (isinstance(x, tree.Call) and x.name == "det") for x in parts)
        if degree > 1:
            return numbers or self.given or "matrix" in self.stages
        return numbers and determinant and any(label_of(x) in (("λ", ()), ("S", ()), ("R", ())) for x in parts)
