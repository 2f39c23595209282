"""The `runtime/` folder: Pyodide, the wheels it needs and our own package, all as bytecode."""

import json
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import __version__
from ..wording import t
from . import PACKAGE
from .downloads import cached, fingerprint, npm_files, run_tool, wheels

PYODIDE = "314.0.8"
PLATFORM = "pyemscripten_2026_0_wasm32"
PYTHON = "3.14"
PINS = {
    "annotated_types": "0.8.0",
    "micropip": "0.11.1",
    "pydantic": "2.14.4",
    "pydantic_core": "2.50.5",
    "pypdf": "7.4.2",
    "typing_extensions": "4.16.0",
    "typing_inspection": "0.4.5",
}
# Installed only when a file needs them.
ON_DEMAND = {"pypdf"}

_ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
_STDLIB = "python_stdlib.zip"
_LOCK = "pyodide-lock.json"
_HOST_ONLY = {
    "__pycache__",
    "cli",
    "site",
    "sharing",
    "learning",
    "tagger.py",
    "tuning",
    "messages.json",
    "messages.po",
    "messages.pot",
}
# The browser runs the crisis rules as compiled, and only the page needs the high ones apart.
_HOST_ONLY |= {"crisis", "crisis.toml", "high-rules.json"}
# The page fetches the network by itself, and later.
_HOST_ONLY |= {"encoder"}
_COMPILER = Path(__file__).with_name("bytecode.mjs")


def plain_pyodide() -> Path:
    return npm_files("pyodide", PYODIDE, [*_ENGINE, _STDLIB, _LOCK])


def runtime_files() -> dict[str, bytes]:
    pyodide = plain_pyodide()
    libraries = _compiled_libraries(pyodide)
    files = {name: (pyodide / name).read_bytes() for name in _ENGINE}
    files |= _contents(libraries) | _compiled_package(pyodide, libraries / _STDLIB)
    files["manifest.json"] = _manifest(files, json.loads((pyodide / _LOCK).read_bytes())["info"])
    return {f"runtime/{name}": content for name, content in files.items()}


def _manifest(files: dict[str, bytes], about: object) -> bytes:
    by_package = {name.partition("-")[0]: name for name in files if name.endswith(".whl")}
    on_demand = {package: by_package.pop(package) for package in sorted(ON_DEMAND)}
    manifest = {
        "id": fingerprint(*files.values()),
        "sizes": {name: len(content) for name, content in files.items()},
        "installer": by_package.pop("micropip"),
        "wheels": list(by_package.values()),
        "onDemand": on_demand,
        # With no packages listed, Pyodide has nothing that it could fetch from elsewhere.
        "lock": {"info": about, "packages": {}},
    }
    return json.dumps(manifest).encode()


def _compiled_libraries(pyodide: Path) -> Path:
    pins = [f"{name}=={version}" for name, version in PINS.items()]

    def fill(folder: Path) -> None:
        stdlib = pyodide / _STDLIB
        _compile(pyodide, stdlib, folder, [stdlib, *wheels(pins, PLATFORM, PYTHON).iterdir()])

    return cached(f"bytecode-{fingerprint(PYODIDE, *pins, _COMPILER.with_suffix('.py').read_bytes())}", fill)


def _compiled_package(pyodide: Path, stdlib: Path) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        wheel = Path(scratch) / f"secondlook-{__version__}-py3-none-any.whl"
        _write_wheel(wheel)
        _compile(pyodide, stdlib, wheel.parent, [wheel])
        return _contents(wheel.parent)


def _write_wheel(path: Path) -> None:
    with zipfile.ZipFile(path, "w", strict_timestamps=False) as wheel:
        for file in sorted(PACKAGE.rglob("*")):
            name = file.relative_to(PACKAGE.parent)
            if file.is_file() and _HOST_ONLY.isdisjoint(name.parts):
                wheel.write(file, name)
        about = f"secondlook-{__version__}.dist-info"
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: secondlook\nVersion: {__version__}\n"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")


def _compile(pyodide: Path, stdlib: Path, output: Path, archives: Iterable[Path]) -> None:
    run_tool(["node", _COMPILER, pyodide, stdlib, output, *archives], t("compile Python for the browser"))


def _contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
