import pytest

from pca_symbolic.tables.reading import read_dataset


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a file."""

    def read_file(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_dataset(path, **options)

    return read_file
