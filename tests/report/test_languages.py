import re
from pathlib import Path

import pytest

import pca_symbolic
from pca_symbolic import Derivation, check, derive, solve
from pca_symbolic.report.catalogue import languages, sentences
from pca_symbolic.report.characters import NEVER_FIRST, is_cjk, width

FOLDER = Path(pca_symbolic.__file__).parent / "report" / "languages"
TOPICS = sorted(path.stem for path in (FOLDER / "en").glob("*.toml"))
TRANSLATED = [lang for lang in languages() if lang != "en"]
MARKS = Path(__file__).parents[2] / "examples" / "marks-ja.csv"
TERMS = {
    "ja": ["分散共分散行列", "固有値", "累積寄与率", "主成分得点"],
    "zh": ["协方差矩阵", "特征值", "累计贡献率", "主成分得分"],
}
PLACE = r"<<\w+>>"
LATIN_NAMES = r"NumPy|numpy\.linalg\.\w+|mpmath(\.\w+)?|JSON|CSV|PCA|SVD|Ky Fan"

every_catalogue = pytest.mark.parametrize(("lang", "topic"), [(x, topic) for x in TRANSLATED for topic in TOPICS])
every_translation = pytest.mark.parametrize("lang", TRANSLATED)


def prose(sentence):
    return re.sub(f"{PLACE}|{LATIN_NAMES}", "", " ".join(sentence.split("$")[::2]))


def relations(sentence):
    formulas = re.sub(PLACE, "", " ".join(sentence.split("$")[1::2]))
    return set(re.findall(r"[=<>]|\\(?:[lgn]eq?|approx|in)\b", formulas))


@every_translation
def test_a_language_has_every_topic(lang):
    assert sorted(path.stem for path in (FOLDER / lang).glob("*.toml")) == TOPICS


@every_catalogue
def test_the_keys_and_their_places_are_those_of_english(lang, topic):
    def places(language):
        return {key: set(re.findall(PLACE, sentence)) for key, sentence in sentences(language, topic).items()}

    assert places(lang) == places("en")


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("lang", languages())
def test_dollars_are_balanced(lang, topic):
    assert not [key for key, sentence in sentences(lang, topic).items() if sentence.count("$") % 2]


@every_catalogue
def test_no_sentence_is_left_in_english(lang, topic):
    for key, sentence in sentences(lang, topic).items():
        assert not re.search(r"\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b", prose(sentence)), key
        if re.search("[A-Za-z]{3}", prose(sentence)):
            assert any(map(is_cjk, sentence)), key


@every_translation
def test_the_prose_of_a_derivation_claims_no_more_than_in_english(lang):
    english = sentences("en", "derive")
    assert not [key for key, x in sentences(lang, "derive").items() if relations(x) - relations(english[key])]


@every_translation
def test_no_english_reaches_a_document_from_the_code(lang):
    documents = solve(MARKS, lang=lang), solve(MARKS, method="svd", lang=lang), derive("svd", data=MARKS, lang=lang)
    for document in documents:
        page = document.render("html")
        assert f'<html lang="{lang}">' in page
        words = re.sub(r"<(style|math)\b.*?</\1>|<[^>]*>", " ", page, flags=re.DOTALL)
        assert not re.findall("[A-Za-z]{2,}", re.sub(LATIN_NAMES, "", words))


@pytest.mark.parametrize(("lang", "words"), [("en", "A is invertible"), ("ja", "A は正則である"), ("zh", "A 可逆")])
def test_a_side_condition_is_translated(lang, words):
    proof = Derivation("A", given=[r"A \in \mathbb{R}^{p \times p}"], lang=lang)
    proof.step("A^{-1} A = I")
    assert words in proof.render()
    assert "$A$" in proof.render("latex")


@every_translation
def test_terminal_prose_wraps_and_no_line_starts_with_a_stop(lang):
    lines = [line for line in solve(MARKS, lang=lang).render().splitlines() if any(map(is_cjk, line))]
    assert 76 < max(map(width, lines)) <= 80
    assert not [line for line in lines if line[0] in NEVER_FIRST]


@every_translation
def test_pdfs_compile_and_use_the_terms_of_the_courses(lang, program, pdf_text, tmp_path):
    program("xelatex")
    for document, terms in (solve(MARKS, lang=lang), TERMS[lang]), (derive("lagrangian", lang=lang), TERMS[lang][:2]):
        document.save(tmp_path / "handout.pdf")
        text = "".join(pdf_text((tmp_path / "handout.pdf").read_bytes()).split())
        assert not [term for term in terms if term not in text]


@every_translation
@pytest.mark.parametrize("suffix", [".tex", ".md"])
def test_a_derivation_checks_when_read_back(lang, suffix, tmp_path):
    path = (tmp_path / "notes").with_suffix(suffix)
    derive("lagrangian", lang=lang).save(path)
    report = check(path, strict=True)
    assert not report.faults and report.counts["proved"] == len(report.steps) == 8
