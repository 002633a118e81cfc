"""Build the static site: python page/build.py FOLDER. It needs npm's packages in page/node_modules.

But for index.html and sw.js, a file's path changes whenever its content does, so it can be kept for ever.
"""

import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from examples import worked
from pca_symbolic.report.catalogue import languages

PAGE = Path(__file__).resolve().parent
ROOT = PAGE.parent
_BROWSER = "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"
_PYODIDE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
_UNUSED = re.compile(r"/tests/|\.(pyi|pxd|pyx|h|c|a)$|^markupsafe/.*\.(so|pyd)$")
_VIEWS = "check solve derive practise class"


def _pip(*arguments: object) -> None:
    command = [sys.executable, "-m", "pip", "-qq", "--disable-pip-version-check", *map(str, arguments), "--no-deps"]
    subprocess.run(command, check=True)


def _digest(*paths: Path) -> str:
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:10]


def _slimmed(wheel: Path, folder: Path) -> None:
    """Without its tests and sources, and with its licence."""
    folder.mkdir(parents=True, exist_ok=True)
    with ZipFile(wheel) as whole, ZipFile(folder / wheel.name, "w", ZIP_DEFLATED) as slim:
        for member in whole.infolist():
            if not _UNUSED.search(member.filename):
                slim.writestr(member, whole.read(member))


def _libraries(scratch: Path) -> dict[Path, str]:
    """Each wheel, with the views that fetch it at once. They are downloaded once, into build/wheels."""
    pins = re.findall(r"^([\w-]+)(==\S+) *#? *(.*)", (PAGE / "requirements.txt").read_text(encoding="utf-8"), re.M)
    folder = ROOT / "build" / "wheels" / _digest(PAGE / "requirements.txt", Path(__file__))
    if not folder.exists():
        # MarkupSafe has no wheel for the browser. Any other will do, as it works without its extension.
        native = [name + version for name, version, _ in pins if name == "markupsafe"]
        others = [name + version for name, version, _ in pins if name != "markupsafe"]
        _pip("download", "--only-binary=:all:", "-d", scratch / "whole", *native)
        _pip("download", "--only-binary=:all:", "-d", scratch / "whole", *_BROWSER, *others)
        for wheel in (scratch / "whole").iterdir():
            _slimmed(wheel, scratch / "slim")
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(scratch / "slim", folder)
    found = {wheel.name.partition("-")[0].lower(): wheel for wheel in folder.iterdir()}
    return {found[name.replace("-", "_")]: views for name, _, views in pins}


def _part(site: Path, path: Path, views: str = _VIEWS) -> dict[str, Any]:
    names = ZipFile(path).namelist() if path.suffix == ".whl" else []
    modules = sorted({name.partition("/")[0] for name in names if re.fullmatch(r"\w+/__init__\.py", name)})
    url = path.relative_to(site).as_posix()
    return {"url": url, "size": path.stat().st_size, "modules": modules, "views": views.split()}


def _placed(site: Path, stem: str, *files: Path) -> list[Path]:
    folder = site / f"{stem}-{_digest(*files)}"
    folder.mkdir(parents=True)
    return [Path(shutil.copy(file, folder)) for file in files]


def build(site: Path, scratch: Path) -> None:
    _pip("wheel", "-w", scratch / "own", ROOT)
    wheels = _libraries(scratch) | {next((scratch / "own").iterdir()): _VIEWS}
    runtime = _placed(site, "pyodide", *(PAGE / "node_modules" / "pyodide" / name for name in _PYODIDE))
    parts = [_part(site, path) for path in runtime]
    parts += (_part(site, _placed(site, "wheels/w", wheel)[0], views) for wheel, views in wheels.items())

    app = scratch / "app"
    subprocess.run([shutil.which("node") or "node", "bundle.js", app], cwd=PAGE, check=True)
    shutil.move(app / "sw.js", site)
    for lang in languages():
        (app / f"{lang}.json").write_text(json.dumps(worked(lang), ensure_ascii=False), encoding="utf-8")
    shell = [path.relative_to(site) for path in _placed(site, "app", *sorted(app.iterdir()))]
    manifest = {"app": f"{shell[0].parent}/", "shell": [path.as_posix() for path in shell], "parts": parts}
    index = (PAGE / "index.html").read_text(encoding="utf-8")
    index = index.replace("APP/", f"{shell[0].parent}/").replace('"MANIFEST"', json.dumps(manifest))
    (site / "index.html").write_text(index, encoding="utf-8")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    if target.exists() and any(target.iterdir()) and not (target / "sw.js").exists():
        sys.exit(f"{target} holds something other than the page. Name another folder.")
    with TemporaryDirectory() as temporary:
        build(Path(temporary, "site"), Path(temporary))
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(Path(temporary, "site"), target)
