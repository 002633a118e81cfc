"""What earlier runs learnt of each document, in a folder that anyone may have written to.

Certificates are replayed. But "no proof was found" cannot be, and would change a verdict if it were forged. So a file
counts only with the signature of a key that lies outside the folder, made by this very version of the program.
"""

import hmac
import json
import os
import secrets
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import mkstemp

import flint

FOLDER = ".pca_cache"
_LARGEST = 200_000_000
_KEY_BYTES = 32


class Cache:
    """A cache that cannot be read or written is an empty one."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._key = folder, b""
        with suppress(OSError, RuntimeError):
            # A link that came with a repository must not lead writes elsewhere.
            self._key = b"" if folder.is_symlink() else _secret() + _program()

    def _path(self, name: str) -> Path:
        return self._folder / sha256(os.fsencode(os.path.abspath(name))).hexdigest()[:32]

    def _signature(self, body: bytes) -> bytes:
        return hmac.new(self._key, body, "sha256").hexdigest().encode()

    def get(self, name: str) -> dict[str, str] | None:
        path = self._path(name)
        with suppress(OSError):
            if self._key and path.is_file() and path.stat().st_size <= _LARGEST:
                signature, _, body = path.read_bytes().partition(b"\n")
                if hmac.compare_digest(signature, self._signature(body)):
                    return dict(json.loads(body))
        return None

    def __setitem__(self, name: str, entries: dict[str, str]) -> None:
        body = json.dumps(entries).encode()
        with suppress(OSError):
            if self._key:
                self._folder.mkdir(parents=True, exist_ok=True)
                with suppress(FileExistsError), open(self._folder / ".gitignore", "x") as file:
                    file.write("*\n")
                _write(self._path(name), self._signature(body) + b"\n" + body)


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all, and for this user's eyes only."""
    descriptor, name = mkstemp(dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)


def _secret() -> bytes:
    from platformdirs import user_cache_path

    path = user_cache_path("pca-symbolic") / "key"
    if not path.is_file() or path.stat().st_size != _KEY_BYTES:
        path.parent.mkdir(parents=True, exist_ok=True)
        _write(path, secrets.token_bytes(_KEY_BYTES))
    return path.read_bytes()


@cache
def _program() -> bytes:
    root, digest = Path(__file__).parent.parent, sha256(f"{sys.version} {flint.__version__}".encode())
    for path in sorted([*root.rglob("*.py"), *root.rglob("*.toml")]):
        digest.update(path.read_bytes())
    return digest.digest()
