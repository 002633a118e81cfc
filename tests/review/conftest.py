import pytest

from pca_symbolic import check


@pytest.fixture
def reviewed(tmp_path):
    """The report on notes made of these paragraphs."""

    def reviewed(*lines, suffix=".md"):
        path = tmp_path / f"notes{suffix}"
        path.write_text("\n\n".join(lines), encoding="utf-8")
        return check(path)

    return reviewed


@pytest.fixture
def verdicts(reviewed):
    return lambda text: [step.verdict for step in reviewed(text).steps]


@pytest.fixture
def last(reviewed):
    return lambda text: reviewed(text).steps[-1]
