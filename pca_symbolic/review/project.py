"""An author's repository: its documents, and the configuration that holds for each."""

import os
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..reading.notes.files import KINDS
from .verdicts import CODES

_TYPES = {"given": list, "preamble": str, "exclude": list, "ignore": list, "strict": bool}
_EXAMPLES = {list: 'a list of strings, such as ["a", "b"]', str: "a string", bool: "true or false"}


@dataclass(frozen=True)
class Settings:
    path: Path | None = None
    """The file that they come from. Paths in it start at its folder."""
    given: tuple[str, ...] = ()
    preamble: str | None = None
    exclude: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    strict: bool = False

    def excludes(self, document: str) -> bool:
        if not (self.path and self.exclude):
            return False
        from pathspec import GitIgnoreSpec

        try:
            return GitIgnoreSpec.from_lines(self.exclude).match_file(os.path.relpath(document, self.path.parent))
        except ValueError as error:
            raise InputError(f"{self.path}: exclude takes patterns as in .gitignore ({error}).") from None


def settings_for(document: str) -> Settings:
    """From the nearest configuration in its folder or above, within the repository."""
    for folder in Path(os.path.abspath(document)).parents:
        if os.path.isfile(path := folder / "pca-symbolic.toml"):
            table = _toml(path)
            return _settings(path, _section(table) if _section(table) is not None and len(table) == 1 else table)
        mentions = os.path.isfile(path := folder / "pyproject.toml") and "pca-symbolic" in _text(path)
        if mentions and (section := _section(_toml(path))) is not None:
            return _settings(path, section)
        if os.path.exists(folder / ".git"):
            break
    return Settings()


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: cannot be read as UTF-8 text ({error}).") from None


def _toml(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML ({error}). LaTeX goes in single quotes, as in '\\alpha'.") from None


def _section(table: dict[str, object]) -> object:
    tools = table.get("tool")
    return tools.get("pca-symbolic") if isinstance(tools, dict) else None


def _settings(path: Path, table: object) -> Settings:
    if not isinstance(table, dict):
        raise InputError(f"{path}: tool.pca-symbolic must be a table.")
    for key, value in table.items():
        if key not in _TYPES:
            raise InputError(f"{path}: there is no setting {key}; they are {', '.join(_TYPES)}.")
        if _TYPES[key] is list and isinstance(value, str):
            table[key] = value = [value]
        if not isinstance(value, _TYPES[key]) or (type(value) is list and not all(type(x) is str for x in value)):
            raise InputError(f"{path}: {key} must be {_EXAMPLES[_TYPES[key]]}.")
    # In double quotes, TOML reads \top as a tab and "op".
    if any(character in fact for fact in table.get("given", ()) for character in "\b\t\n\f\r"):
        raise InputError(f"{path}: given holds a control character. LaTeX goes in single quotes, as in '\\top'.")
    check_codes(table.get("ignore", ()), f"{path}: ")
    if "preamble" in table:
        table["preamble"] = str(path.parent / table["preamble"])
    return Settings(path, **{key: tuple(x) if isinstance(x, list) else x for key, x in table.items()})  # type: ignore[arg-type]


def check_codes(codes: Iterable[str], place: str = "") -> None:
    for code in codes:
        if code not in CODES:
            raise InputError(f"{place}there is no code {code!r} to ignore; they are {', '.join(CODES)}.")


def documents_under(folder: str) -> Iterator[str]:
    """In order of name, without hidden files and installed packages. An unreadable folder stands for itself."""
    failures: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=failures.append):
        own = (x for x in folders if x[0] != "." and x != "node_modules")
        folders[:] = sorted(x for x in own if not os.path.exists(os.path.join(parent, x, "pyvenv.cfg")))
        paths = (Path(parent, name) for name in sorted(names) if name[0] != ".")
        yield from (str(path) for path in paths if path.suffix.lower() in KINDS and os.path.isfile(path))
    yield from (failure.filename for failure in failures)
