"""A Windows Python with the program and its packages in it, put together on Linux."""

import os
import shutil
import subprocess
import tempfile
from fnmatch import fnmatch
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build" / "windows"
PYTHON = "3.12.14"
# Python and the libraries that it loads, from conda-forge. Naming them leaves out Tk.
CONDA_PACKAGES = (
    f"python={PYTHON}",
    "bzip2=1.0.8",
    "libexpat=2.8.1",
    "libffi=3.7.0",
    "liblzma=5.8.3",
    "libsqlite=3.53.4",
    "libzlib=1.3.2",
    "openssl=3.6.4",
    "ucrt=10.0.26100.0",
    "vc14_runtime=14.51.36247",
)
QT_MODULES = ("Core", "Gui", "Widgets", "Network", "Pdf", "PdfWidgets", "PrintSupport", "Svg")
SITE = Path("Lib", "site-packages")

_SERIES = PYTHON.rpartition(".")[0]
_QT_KEPT = (
    *(name for module in QT_MODULES for name in (f"Qt6{module}.dll", f"Qt{module}.pyd")),
    "_*.py",
    "pyside6.abi3.dll",
    "support/*.py",
    "plugins/platforms/qwindows.dll",
    "plugins/platforms/qoffscreen.dll",
    "plugins/iconengines/*",
    "plugins/imageformats/qjpeg.dll",
    "plugins/imageformats/qsvg.dll",
    "translations/qtbase_*.qm",
)
_UNUSED = (
    *("DLLs/_test*", "DLLs/_tkinter.pyd", "Lib/test", "Lib/idlelib", "Lib/tkinter"),
    *("Lib/turtle*", "Lib/ensurepip", "Lib/lib2to3", "Lib/venv", "Lib/pydoc_data"),
    *(f"{SITE}/{name}" for name in ("bin", ".lock", "numpy/**/tests", "*/direct_url.json")),
    # Unused fonts, which are under the GPL or come with no licence.
    *(f"{SITE}/reportlab/fonts/{name}" for name in ("DarkGarden*", "*.pfb", "*.afm", "hb-test*")),
    # The Python module holds a whole copy of this library.
    f"{SITE}/onnxruntime/capi/onnxruntime.dll",
    *("**/__pycache__", "**/*.pyi", "**/*.lib"),
)


def conda_folder(platform: str, *arguments: str) -> Path:
    """conda-forge's packages, unpacked. They are fetched once."""
    folder = BUILD / "conda" / sha256(" ".join((platform, *arguments)).encode()).hexdigest()[:12]
    if not (done := folder / "complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        where = ["-p", folder, "--platform", platform, "--override-channels", "-c", "conda-forge"]
        subprocess.run(["micromamba", "create", "-q", "-y", *where, *arguments], check=True)
        done.touch()
    return folder


def windows_python() -> Path:
    return conda_folder("win-64", "--no-deps", *CONDA_PACKAGES)


def add_python(python: Path) -> None:
    source = windows_python()
    for name in ("Lib", "DLLs"):
        shutil.copytree(source / name, python / name)
    for path in (*source.glob("*.exe"), *source.glob("*.dll")):
        shutil.copy(path, python)
    # Beside the modules that load them, they are found with no help from PATH.
    for path in source.glob("Library/bin/*.dll"):
        if not (python / path.name).exists():
            shutil.copy(path, python / "DLLs")
    # With this file, Python ignores every other Python on the PC, and their settings.
    search_path = python / f"python{_SERIES.replace('.', '')}._pth"
    search_path.write_text("DLLs\nLib\nLib\\site-packages\n", encoding="utf-8")


def add_packages(python: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        locked = Path(scratch, "locked.txt")
        _uv("export", "--locked", "--no-dev", "--extra=camera", "--no-emit-project", "-o", locked)
        _uv("build", "--wheel", "-o", scratch)
        _install(python / SITE, "--require-hashes", "-r", locked)
        _install(python / SITE, *Path(scratch).glob("*.whl"))
    qt = python / SITE / "PySide6"
    for path in sorted(qt.rglob("*"), reverse=True):
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()
        elif path.is_file() and not any(fnmatch(str(path.relative_to(qt)), k) for k in _QT_KEPT):
            path.unlink()
    remove_unused(python)


def remove_unused(python: Path) -> None:
    for path in [path for pattern in _UNUSED for path in python.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def add_command(python: Path, command: Path) -> None:
    """The launcher that pip gives any script, with a path to Python that holds wherever it is."""
    command.parent.mkdir()
    launcher = (python / SITE / "pip" / "_vendor" / "distlib" / "t64.exe").read_bytes()
    with tempfile.TemporaryFile() as script:
        with ZipFile(script, "w") as archive:
            archive.write(ROOT / "dealer_assist" / "__main__.py", "__main__.py")
        script.seek(0)
        command.write_bytes(
            launcher + b"#!<launcher_dir>\\..\\python\\python.exe\n" + script.read()
        )


def compile_bytecode(python: Path) -> None:
    """Bytecode is the same on every system. This kind does not depend on the files' times."""
    compiler = conda_folder("linux-64", f"python={PYTHON}") / "bin" / "python"
    options = ["-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", python]
    subprocess.run([compiler, "-I", "-Wignore", "-m", "compileall", *options, python], check=True)


def _install(target: Path, *what: str | Path) -> None:
    platform = ("--python-platform=x86_64-pc-windows-msvc", f"--python-version={_SERIES}")
    options = ("--only-binary=:all:", "--no-deps", "--link-mode=copy")
    _uv("pip", "install", *platform, *options, "--target", target, *what)


def _uv(*arguments: str | Path) -> None:
    # `uv run` names itself in this variable.
    command = [os.environ.get("UV", "uv"), "-q", *arguments]
    subprocess.run(command, cwd=ROOT, check=True, env=os.environ | {"UV_COMPILE_BYTECODE": "0"})
