"""Write several files, all or nothing.

Every file is first written in full beside its destination. Only then is any destination replaced, by a rename.
"""

import os
import signal
import stat
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import InputError

_DESCRIPTORS = {"/dev/stdout": 1, "/dev/stderr": 2}


def save(files: Mapping[Path, bytes | Iterable[bytes]], folder: Path | None = None) -> None:
    """Write the files; on an error or Ctrl-C leave them all as they were. A link is written through.

    A `folder` that is missing is made for them.
    """
    staged: dict[Path, tuple[Path, Path]] = {}
    streams: dict[Path, bytes] = {}
    with ExitStack() as cleanup:
        if folder and not folder.is_dir():
            with _naming(folder):
                folder.mkdir()
            cleanup.callback(_discard_if_empty, folder)
        for path, content in files.items():
            chunks = [content] if isinstance(content, bytes) else content
            with _naming(path):
                if _is_stream(path):
                    streams[path] = b"".join(chunks)
                    continue
                target = Path(os.path.realpath(path))
                if target in staged:
                    raise InputError(f"{path}: two outputs would go to this one file; give each its own name")
                draft = target.with_name(f".pca-{os.urandom(8).hex()}.tmp")
                cleanup.callback(_discard, draft)
                _stage(draft, target, chunks)
                staged[target] = (path, draft)
        # What goes to a stream cannot be taken back, so it waits until every file is ready.
        for path, data in streams.items():
            with _naming(path):
                _send(path, data)
        with _uninterrupted():
            _commit(staged, cleanup)


def _descriptor(path: Path) -> int | None:
    if str(path.parent) in ("/dev/fd", "/proc/self/fd") and path.name.isdecimal():
        return int(path.name)
    return _DESCRIPTORS.get(str(path))


def _is_stream(path: Path) -> bool:
    if _descriptor(path) is not None:
        return True
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    if stat.S_ISDIR(mode):
        raise InputError(f"{path}: this is a folder; give the name of a file")
    return not stat.S_ISREG(mode)


def _send(path: Path, data: bytes) -> None:
    # Opening /dev/stdout afresh would truncate a file that the shell opened with >>.
    descriptor = _descriptor(path)
    if descriptor == 1:
        sys.stdout.flush()
    with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
        stream.write(data)


def _stage(draft: Path, target: Path, chunks: Iterable[bytes]) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"{target}: the file is read-only; make it writable, or choose another name")
    with draft.open("xb") as stream:
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        stream.writelines(chunks)


def _commit(staged: Mapping[Path, tuple[Path, Path]], cleanup: ExitStack) -> None:
    """A rename can fail too (on Windows, for a PDF that is open), so old files are kept until the last is done."""
    with ExitStack() as undo:
        for left, (target, (path, draft)) in zip(range(len(staged), 0, -1), staged.items(), strict=True):
            with _naming(path):
                if not target.exists():
                    undo.callback(_discard, target)
                elif left > 1:
                    old = draft.with_suffix(".old")
                    os.replace(target, old)
                    undo.callback(os.replace, old, target)
                    cleanup.callback(_discard, old)
                os.replace(draft, target)
        undo.pop_all()


def _discard(path: Path) -> None:
    if os.path.lexists(path):
        path.unlink()


def _discard_if_empty(folder: Path) -> None:
    if not any(folder.iterdir()):
        folder.rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ignore Ctrl-C for the instant of the renames: by then, finishing is the clean way to stop."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has seen enough, as with `| head`; that is not bad input.
    except FileNotFoundError:
        raise InputError(f"{path}: its folder does not exist; create the folder, or choose another place") from None
    except OSError as error:
        raise InputError(f"{path}: cannot write the file ({error.strerror or error}); choose another place") from None
