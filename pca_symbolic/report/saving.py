"""Write several files, all or nothing.

Every file is first written in full beside its destination. Only then is any destination replaced, by a rename.
"""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..errors import InputError
from .signals import uninterrupted, unwinding

STANDARD_OUTPUT = Path("/dev/stdout")
_DESCRIPTORS = {STANDARD_OUTPUT: 1, Path("/dev/stderr"): 2}

Content = bytes | Iterable[bytes] | None
"""None asks for the file to be removed."""
Files = Mapping[Path, Content] | Sequence[tuple[Path, Content]]


def sources(*given: object) -> tuple[Path, ...]:
    """The files among a function's arguments, by names that outlast a change of folder."""
    paths = (os.fspath(path) for path in given if isinstance(path, str | os.PathLike))
    return tuple(Path("/dev/stdin" if path == "-" else path).absolute() for path in paths)


def protect(inputs: Iterable[Path], outputs: Iterable[Path]) -> None:
    """Refuse an output that is one of the inputs, under any name."""
    read = set(map(_identity, inputs)) - {None}
    for path in outputs:
        if _identity(path) in read:
            raise InputError(
                f"{_name(path)} is also an input, and would be overwritten. Choose another name for the output."
            )


def save(files: Files, folder: Path | None = None, inputs: Iterable[Path] = ()) -> None:
    """Write the files; on an error, Ctrl-C or a termination leave them all as they were. A link is written through.

    A `folder` that is missing is made for them. None of the `inputs` is replaced.
    """
    with drafted(files, folder, inputs):
        pass


@contextmanager
def drafted(files: Files, folder: Path | None = None, inputs: Iterable[Path] = ()) -> Iterator[None]:
    """`save` in two halves: nothing shows, in a file or on a stream, until the block ends."""
    pairs = list(files.items() if isinstance(files, Mapping) else files)
    protect(inputs, (path for path, _ in pairs))
    redirected = {_identity(path) for path, _ in pairs if _descriptor(path) is not None} - {None}
    staged: dict[Path, tuple[Path, Path | None]] = {}
    streams: list[tuple[Path, bytes]] = []
    with unwinding(), ExitStack() as cleanup:
        for place in reversed([folder, *folder.parents] if folder else []):
            with _naming(place):
                if not place.is_dir():
                    cleanup.callback(_discard_if_empty, place)
                    place.mkdir()
        for path, content in pairs:
            if content is None:
                staged[path] = (path, None)
                continue
            chunks = [content] if isinstance(content, bytes) else content
            with _naming(path):
                if _is_stream(path):
                    streams.append((path, b"".join(chunks)))
                    continue
                target = Path(os.path.realpath(path))
                if target in staged or _identity(target) in redirected:
                    raise InputError(f"{path}: two outputs would go to this one file; give each its own name")
                staged[target] = (path, draft := _scratch(target, cleanup))
                _stage(draft, target, chunks)
        yield
        # What goes to a stream cannot be taken back, so it waits until every file is ready.
        unheard = None
        try:
            for path, data in streams:
                with _naming(path):
                    _send(path, data)
        except BrokenPipeError as error:
            unheard = error  # The reader has seen enough, as with `| head`; the files are still wanted.
        with uninterrupted():
            _commit(staged, cleanup)
            cleanup.close()
    if unheard:
        raise unheard


def _identity(path: Path) -> tuple[int, int] | None:
    """What all the names of a regular file share."""
    with suppress(OSError, ValueError):
        status = os.stat(_descriptor(path) or path)
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return None


def _name(path: Path) -> str:
    return "standard output" if path == STANDARD_OUTPUT else str(path)


def _scratch(target: Path, cleanup: ExitStack) -> Path:
    path = target.with_name(f".pca-{os.urandom(8).hex()}.tmp")
    cleanup.callback(_discard, path)
    return path


def _descriptor(path: Path) -> int | None:
    if str(path.parent) in ("/dev/fd", "/proc/self/fd") and path.name.isdecimal():
        return int(path.name)
    return _DESCRIPTORS.get(path)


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
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
        return
    with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
        stream.write(data)


def _stage(draft: Path, target: Path, chunks: Iterable[bytes]) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"{target}: the file is read-only; make it writable, or choose another name")
    with draft.open("xb") as stream:
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        stream.writelines(chunks)


def _commit(staged: Mapping[Path, tuple[Path, Path | None]], cleanup: ExitStack) -> None:
    """A rename can fail too (on Windows, for a PDF that is open), so old files are kept until the last is done."""
    with ExitStack() as undo:
        for left, (target, (path, draft)) in zip(range(len(staged), 0, -1), staged.items(), strict=True):
            with _naming(path):
                if not target.exists():
                    undo.callback(_discard, target)
                elif left > 1 or not draft:
                    os.replace(target, old := _scratch(target, cleanup))
                    undo.callback(os.replace, old, target)
                if draft:
                    os.replace(draft, target)
        undo.pop_all()


def _discard(path: Path) -> None:
    if os.path.lexists(path):
        path.unlink()


def _discard_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except FileNotFoundError:
        raise InputError(f"{path}: its folder does not exist; create the folder, or choose another place") from None
    except OSError as error:
        raise InputError(
            f"{_name(path)}: cannot write the file ({error.strerror or error}); choose another place"
        ) from None
