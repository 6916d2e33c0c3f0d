"""`python -m uv run python -m tools.windows` writes the installer to dist/."""

import os
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

import click
from PIL import Image

from dealer_assist import __version__
from tools.windows import runtime
from tools.windows.licences import gather_licences

_ICON = runtime.ROOT / "dealer_assist" / "ui" / "widgets" / "pictures" / "icon.png"
_HERE = Path(__file__).parent


@click.command()
@click.option("--quick", is_flag=True, help="Compress less: the same files, much sooner.")
def build(quick: bool) -> None:
    """Build the Windows installer from uv.lock."""
    for program in ("makensis", "micromamba"):
        if not shutil.which(program):
            raise click.ClickException(f"{program} is not installed. See docs/windows.md.")
    files = runtime.BUILD / "files"
    shutil.rmtree(files, ignore_errors=True)
    runtime.add_python(files / "python")
    runtime.add_packages(files / "python")
    gather_licences(files / "python", files / "licences")
    runtime.add_command(files / "python", files / "bin" / "dealer-assist.exe")
    runtime.compile_bytecode(files / "python")
    shutil.copy(_HERE / "search_path.py", files)
    Image.open(_ICON).save(files / "dealer-assist.ico")
    installer = runtime.ROOT / "dist" / f"dealer-assist-{__version__}-setup.exe"
    _pack(files, installer, "zlib" if quick else "/SOLID lzma")
    click.echo(f"{installer} ({installer.stat().st_size / 1e6:.0f} MB)")


def list_of_files(files: Path) -> bytes:
    """What an upgrade or the uninstaller removes. A folder comes after all that it holds."""
    lines = (
        str(PureWindowsPath(path.relative_to(files))) + ("\\" if path.is_dir() else "")
        for path in sorted(files.rglob("*"), reverse=True)
    )
    return "".join(f"{line}\r\n" for line in lines).encode("utf-16-le")


def _pack(files: Path, installer: Path, compressor: str) -> None:
    listed = runtime.BUILD / "installed-files.txt"
    listed.write_bytes(list_of_files(files))
    installer.parent.mkdir(exist_ok=True)
    settings = {
        "VERSION": __version__,
        "FILES": files,
        "LIST": listed,
        "KILOBYTES": sum(path.stat().st_size for path in files.rglob("*")) // 1024,
        "INSTALLER": installer,
        "COMPRESSOR": compressor,
    }
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    command = ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    subprocess.run([*command, _HERE / "installer.nsi"], check=True, env=environment)


if __name__ == "__main__":
    build()
