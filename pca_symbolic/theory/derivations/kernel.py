"""PCA needs only the inner products of the samples, so any kernel can stand for them."""

from ..blackboard import Blackboard
from ..problems import Problem
from ..settings import data
from ..symbols import dot, equal, scalar, size, symmetric, vector

n = size("n")
K, a, mu = symmetric("K", n), vector("a", n), scalar("mu")


def problem() -> Problem:
    """Along the axis with the weights a, the scores are K a, and the squared length is a^T K a."""
    return Problem(dot(K * a, K * a), a, [equal(dot(a, K * a), 1)], multipliers=[mu])


def derive(proof: Blackboard) -> None:
    dual = problem()
    proof.say("kernel-intro")
    with proof.result("dual", data):
        proof.given(a, mu)
        proof.example({"a": "gram: weights", r"\mu": "gram: value"}, "kernel-example")
        proof.define("K = X X^T", "the-kernel")
        proof.define("w = X^T a", "combination")
        proof.objective(dual, "L", "the-lagrangian", name="lagrangian")
        proof.assume(r"K a = \mu a", "the-eigenequation")
        proof.assume(r"\mu a^T a = 1")
        proof.say("kernel-scores")
        proof.step(r"X w = K a = \mu a", name="scores", result=True)
        proof.step(r"w^T w = a^T K a = \mu a^T a = 1", result=True)
        proof.say("kernel-gradient")
        proof.differentiate(dual, a, name="gradient")
        proof.step(dual.eigenproblem, name="eigenequation")
        proof.step(r"\frac{\partial L}{\partial a} = 0", result=True)
        proof.say("kernel-axis")
        proof.step(r"S w = \frac{1}{\nu} X^T K a = \frac{\mu}{\nu} w", name="axis", result=True)

    proof.say("kernel-centre")
    with proof.result("centring"):
        proof.given(r"F \in \mathbb{R}^{n \times p}", r"n \in \mathbb{N}")
        proof.example({"F": "samples"})
        proof.define(r"H = I_n - \frac{1}{n} \mathbf{1}_n \mathbf{1}_n^T", "centring-matrix")
        proof.define("G = F F^T", "raw-kernel")
        proof.say("kernel-symmetric")
        proof.step("H^T = H")
        proof.step(r"H \mathbf{1}_n = 0")
        proof.say("therefore")
        proof.step(r"(H F)^T \mathbf{1}_n = F^T H \mathbf{1}_n = 0", result=True)
        proof.step("(H F) (H F)^T = H F F^T H = H G H", name="centred", result=True)
    proof.say("kernel-end")
