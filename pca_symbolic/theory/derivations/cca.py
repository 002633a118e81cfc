"""The most correlated combinations of two sets of variables solve an eigenproblem."""

from ..blackboard import Blackboard
from ..problems import Problem, solved
from ..symbols import definite, dot, equal, matrix, scalar, size, vector

p, q = size("p"), size("q")
A, B, C = definite("A", p), definite("B", q), matrix("C", p, q)
a, b, lam, mu = vector("a", p), vector("b", q), scalar("lambda"), scalar("mu")


def problem() -> Problem:
    constraints = equal(dot(a, A * a), 1), equal(dot(b, B * b), 1)
    return Problem(dot(a, C * b), [a, b], constraints, multipliers=[lam / 2, mu / 2])


def derive(proof: Blackboard) -> None:
    pair = problem()
    proof.say("cca-intro")
    with proof.result("canonical"):
        proof.given(A, B, C, a, b, r"\lambda, \mu \in \mathbb{R}")
        proof.example({"A": "halves: first", "B": "halves: others", "C": "halves: cross"}, "cca-example")
        proof.example({"a": "halves: a", "b": "halves: b", "p": "1", "q": "others"})
        proof.example({r"\lambda": "halves: correlation", r"\mu": "halves: correlation"})
        for constraint in pair.constraints:
            proof.assume(constraint, "unit-variance")
        proof.objective(pair, "L", "the-lagrangian", name="lagrangian")
        proof.stationary(pair)
        proof.say("cca-gradients")
        proof.differentiate(pair, a, name="gradient")
        proof.differentiate(pair, b, name="second-gradient")
        proof.say("cca-vanish")
        for condition in pair.conditions:
            proof.step(condition)
        proof.say("cca-multipliers")
        proof.step(equal(pair.objective, lam), name="correlation", result=True)
        proof.step(equal(mu, lam), result=True)
        proof.say("cca-eliminate")
        first, second = solved(pair.conditions[0], a), solved(pair.conditions[1], b)
        proof.step(equal(lam * b, (mu * second).doit()), result=True)
        twice = (lam * mu * first.xreplace({b: second})).doit()
        proof.step(equal(twice, lam**2 * a), name="eigenequation", result=True)
    proof.say("cca-end")
