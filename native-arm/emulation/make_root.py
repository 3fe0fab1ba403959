"""Unpack Debian's arm64 Python and the project's wheels into a folder, for `qemu-aarch64 -L`.

Nothing is installed on the host and no privilege is needed. Packages come from wherever the host's
apt and pip are set to fetch them.
"""

import argparse
import compileall
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from packaging.markers import Marker

LOCK = Path(__file__).resolve().parents[2] / "requirements" / "base.txt"
DEBIAN_PACKAGES = ("python3", "libstdc++6")
BUILD_TOOLS = ("cmake", "scikit-build-core")
# A worker imports none of these, so compiling them ahead of time would be wasted.
RARELY_IMPORTED = re.compile(
    r"/(tests?|testing|f2py|alembic|sqlalchemy|mako|fastapi|starlette|uvicorn|cryptography|"
    r"pygments|prompt_toolkit|pycparser|redis|lib2to3|distutils|pydoc_data|v1)/"
)


def unpack_debian(root: Path, scratch: Path) -> None:
    for folder in ("lists/partial", "archives/partial"):
        (scratch / folder).mkdir(parents=True)
    (scratch / "status").touch()
    options = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Sandbox::User": "root",
        "Acquire::Languages": "none",
        "Acquire::Retries": 3,
        "Debug::NoLocking": "true",
        "Dir::Cache": scratch,
        "Dir::State::Lists": scratch / "lists",
        "Dir::State::status": scratch / "status",
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in options.items())]
    # Some source may have no arm64 index. If a needed one is missing, the download says so.
    subprocess.run([*apt, "update", "-oAPT::Get::List-Cleanup=false"], check=False)
    download = ["install", "--download-only", "--no-install-recommends", "--yes"]
    subprocess.run([*apt, *download, *DEBIAN_PACKAGES], check=True)
    for package in sorted((scratch / "archives").glob("*.deb")):
        subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
    if not (root / "lib").exists():
        (root / "lib").symlink_to("usr/lib")


def debian_version(scratch: Path, package: str) -> str:
    """The upstream version of a downloaded package."""
    (file,) = (scratch / "archives").glob(f"{package}_*.deb")
    return file.name.split("_")[1].partition("-")[0]


def requirements_for(python: str) -> str:
    """The lock's entries that apply in the root. pip would judge their markers by the host."""
    target = {
        "python_full_version": python,
        "python_version": python.rpartition(".")[0],
        "platform_machine": "aarch64",
    }
    kept = []
    for line in LOCK.read_text().replace("\\\n", " ").splitlines():
        if entry := re.fullmatch(r"(([\w.-]+)==\S+)\s*(?:;(.*?))?(--hash.*)", line):
            pin, name, marker, hashes = entry.groups()
            if name not in BUILD_TOOLS and (not marker or Marker(marker).evaluate(target)):
                kept.append(f"{pin} {hashes}\n")
    return "".join(kept)


def install_wheels(root: Path, scratch: Path, python: str) -> None:
    requirements = scratch / "requirements.txt"
    requirements.write_text(requirements_for(python))
    newest_glibc = int(debian_version(scratch, "libc6").split(".")[1])
    platforms = ["manylinux2014", *(f"manylinux_2_{n}" for n in range(17, newest_glibc + 1))]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-deps", "--no-compile", "--require-hashes", "--only-binary=:all:"]
    pip += [f"--platform={platform}_aarch64" for platform in platforms]
    pip += [f"--python-version={python}", f"--target={root}/usr/lib/python3/dist-packages"]
    subprocess.run([*pip, "--root-user-action=ignore", f"--requirement={requirements}"], check=True)


def make_root(root: Path) -> None:
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        unpack_debian(root, scratch)
        python = debian_version(scratch, "python3")
        install_wheels(root, scratch, python)
    # Bytecode is the same on every processor, and the emulator compiles it ten times slower.
    if python.startswith(f"{sys.version_info.major}.{sys.version_info.minor}."):
        for library in root.glob("usr/lib/python3*"):
            compileall.compile_dir(library, rx=RARELY_IMPORTED, quiet=2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the folder to fill; its content is replaced")
    if not shutil.which("apt-get"):
        sys.exit("The emulated root is made with apt, so it needs Debian or a derivative.")
    make_root(parser.parse_args().root.resolve())
