"""Fisher's discriminant is a generalised eigenvector of the scatter between the classes and the scatter within them."""

from ..blackboard import Blackboard
from ..problems import Problem
from ..symbols import definite, dot, equal, scalar, size, symmetric, vector

p = size("p")
B, W, w, lam = symmetric("B", p), definite("W", p), vector("w", p), scalar("lambda")


def problem() -> Problem:
    return Problem(dot(w, B * w), w, [equal(dot(w, W * w), 1)], multipliers=[lam])


def derive(proof: Blackboard) -> None:
    fisher = problem()
    proof.say("lda-intro")
    with proof.result("discriminant"):
        proof.given(B, W, w, lam)
        proof.example({"B": "classes: between", "W": "classes: within"}, "lda-example")
        proof.example({"w": "classes: axis", r"\lambda": "classes: ratio"})
        proof.assume(fisher.constraints[0], "the-constraint", name="constraint")
        proof.objective(fisher, "L", "the-lagrangian", name="lagrangian")
        proof.stationary(fisher)
        proof.say("second-gradient")
        proof.differentiate(fisher, w, name="gradient")
        proof.say("lda-generalised")
        proof.step(fisher.eigenproblem, name="eigenequation", result=True)
        proof.step(equal(W**-1 * fisher.eigenproblem.lhs, W**-1 * fisher.eigenproblem.rhs), result=True)
        proof.say("lda-value")
        proof.step(equal(fisher.objective / fisher.constraints[0].lhs, lam), name="ratio", result=True)

    proof.say("lda-two")
    with proof.result("two-classes"):
        proof.given(W, r"d, w \in \mathbb{R}^p")
        proof.example({"W": "classes: within", "d": "classes: gap", "w": "classes: axis"})
        proof.define("v = W^{-1} d", "fisher-direction", name="direction")
        proof.say("lda-square")
        proof.step(r"(d^T w)^2 \le (d^T v) (w^T W w)", name="maximum", result=True)
        proof.say("bound-attained")
        proof.step("(d^T v)^2 = (d^T v) (v^T W v)", result=True)
    proof.say("lda-end")
