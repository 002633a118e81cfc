import pytest

from pca_symbolic import check

SHAPES = r"Let $A \in \mathbb{R}^{p \times p}$, $B \in \mathbb{R}^{p \times p}$ and $x \in \mathbb{R}^p$." + "\n\n"


def fixed(text, kind, name="notes.md"):
    fixes = [fix for step in check(text=text, name=name).steps for fix in step.fixes if fix.kind == kind]
    return fixes[0].applied(text)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (r"(A B)^\top = A^\top B^\top", r"(A B)^\top = B^\top A^\top"),
        (r"(A x)^{\top} = x^{\top} A", r"(A x)^{\top} = x^{\top} A^{\top}"),
        (r"A (B + A) = A B - A A", r"A (B + A) = A B + A A"),
        (r"A (B - A) = A B + A A", r"A (B - A) = A B - A A"),
        (r"(A B)^T = -B^T A^T", r"(A B)^T = B^T A^T"),
        (r"x^T A x + x^T A^T x = x^T A x", r"x^T A x + x^T A^T x = 2 x^T A x"),
        (r"\norm{A x}^2 = \norm{x^T A}^2", r"\norm{A x}^2 = \norm{x^T A^T}^2"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_repair_keeps_the_authors_spelling(wrong, right, newline):
    around = ("\ufeff" + SHAPES + "𝑥について $$@$$ となる。\n").replace("\n", newline)
    assert fixed(around.replace("@", wrong), "repair") == around.replace("@", right)


def test_a_macro_is_kept_or_replaced_whole():
    text = r"\newcommand{\mA}{A}\newcommand{\xt}{x^T}" + SHAPES + r"\[ (\mA x)^T = \xt \mA \]"
    assert fixed(text, "repair", "a.tex").endswith(r"\[ (\mA x)^T = \xt \mA^T \]")


FORMS = {
    "a.md": ["So $@$ here.", "$$\n@\n$$", "> $$\n> @\n> $$", "- item\n\n  $$@$$", "```math\n\\begin{align}\n@ % why\n"
             "\\end{align}\n```", "$$1 = 1$$\n\\begin{align}\n@\n\\end{align}", r"So \\(@\\).", "So $`@`$."],
    "a.tex": ["So $@$ here.", "\\begin{equation}\n@\n\\end{equation}", r"\[\begin{aligned}@\end{aligned}\]",
              "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}\n\\be\n@\n\\ee"],
}  # fmt: skip


@pytest.mark.parametrize(("name", "form"), [(name, form) for name, forms in FORMS.items() for form in forms])
def test_a_directive_lands_outside_the_formula(name, form):
    text = SHAPES + form.replace("@", "(A B)^T = -B^T A^T")
    before, after = (check(text=x, name=name) for x in (text, fixed(text, "ignore", name)))
    assert before.faults and not after.faults and after.counts == before.counts


@pytest.mark.parametrize(
    "text",
    [
        r"Let $S \in \mathbb{R}^{p \times p}$, $w \in \mathbb{R}^p$." + "\n\n" + r"$$\nabla_w (w^T S w) = 2 S w$$",
        r"$$w^T x = x^T w$$",
        r"$$\sum_{i=1}^n w^T x_i = \sum_{i=1}^n x_i^T w$$",
    ],
)
def test_a_given_line_completes_the_proof(text):
    assert check(text=text).steps[-1].verdict == "conditional"
    assert check(text=fixed(text, "given")).steps[-1].verdict == "proved"


def test_steps_arrive_before_the_end():
    text, seen = SHAPES + "$$(A B)^T = B^T A^T$$\n\n# Next\n\n$$A + B = B + A$$", []
    assert check(text=text, on_step=seen.append).steps == seen and len(seen) == 2

    def stop(step):
        raise KeyboardInterrupt(step.line)

    with pytest.raises(KeyboardInterrupt, match="3"):
        check(text=text, on_step=stop)
