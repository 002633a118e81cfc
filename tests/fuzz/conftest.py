import pytest


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    """Puts text or bytes in a file of the given name, in a folder that the module's examples share."""
    folder = tmp_path_factory.mktemp("fuzz")

    def write(name, content):
        path = folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(errors="surrogatepass"))
        return path

    return write
