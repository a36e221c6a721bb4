"""python scripts/site/build.py [FOLDER]: writes the site that runs in a browser alone.

It needs pip, Node.js and npm, and nothing of Rollbook's installed.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCE = ROOT / "src" / "rollbook"

PYODIDE = "pyodide@314.0.8"
PYODIDE_DIGEST = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S4"
    "1dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
MODULES = ("pyodide.mjs", "pyodide.asm.mjs")  # the browser keeps these with the service worker
RUNTIME = (*MODULES, "pyodide.asm.wasm", "pyodide-lock.json")

# Their versions and hashes are those of requirements.txt.
COMPILED = ("msgspec", "numpy")
PURE = (
    *("litestar", "anyio", "idna", "multidict", "multipart", "pyyaml", "sniffio"),
    *("jinja2", "markupsafe", "markdown-it-py", "mdurl", "typing-extensions"),
    *("anyascii", "wcwidth", "ijson", "diff-match-patch", "tomli-w"),
    *("beautifulsoup4", "soupsieve", "openpyxl", "et-xmlfile", "defusedxml"),
)


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / "referee.js").exists():
        sys.exit(f"{site} holds something other than this site. Name another folder.")
    with TemporaryDirectory() as folder:
        stage = Path(folder)
        (made := stage / "site").mkdir()
        pyodide = fetch_pyodide(stage)
        for name in RUNTIME:
            shutil.copy(pyodide / name, made)
        unpack(pyodide / "python_stdlib.zip", stage / "library")
        for wheel in fetch_wheels(PURE, "manylinux2014_x86_64", stage / "pure"):
            unpack(wheel, stage / "library")  # its compiled parts are optional, and are left out
        msgspec, numpy = fetch_wheels(COMPILED, PLATFORM, stage / "compiled")
        unpack(msgspec, stage / "app")
        shutil.copy(numpy, made / "numpy.zip")
        add_rollbook(stage / "app")
        shutil.copytree(SOURCE / "browser" / "static", made, dirs_exist_ok=True)
        shutil.copytree(ROOT / "docs" / "images", made / "manual" / "images")
        mounts = [f"{stage / name}=/{name}" for name in ("library", "app", "site")]
        run("node", HERE / "python.mjs", pyodide, HERE / "pack.py", *mounts)
        write_worker(made)
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(made, site)


def fetch_pyodide(stage: Path) -> Path:
    run("npm", "pack", "--silent", PYODIDE, cwd=stage)
    (packed,) = stage.glob("*.tgz")
    if digest(packed) != PYODIDE_DIGEST:
        sys.exit(f"What npm gave for {PYODIDE} is not what is pinned.")
    with tarfile.open(packed) as archive:
        for name in (*RUNTIME, "python_stdlib.zip"):
            (stage / name).write_bytes(archive.extractfile(f"package/{name}").read())
    return stage


def fetch_wheels(names: tuple[str, ...], platform: str, folder: Path) -> list[Path]:
    """Where a package has several pins, the last is for the newest Python."""
    pins = re.findall(r"(?m)^([\w-]+)==(\S+).*\n((?: +--hash.*\n)+)", read("requirements.txt"))
    lines = {name: f"{name}=={version} \\\n{hashes}" for name, version, hashes in pins}
    (wanted := folder.with_suffix(".txt")).write_text("".join(lines[name] for name in names))
    run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", "--require-hashes", "-r", wanted, "-d", folder),
        *("--python-version", PYTHON, "--platform", platform),
    )
    return sorted(folder.iterdir())


def add_rollbook(app: Path) -> None:
    """As pip would install it, since the books are found by their entry points."""
    project = tomllib.loads(read("pyproject.toml"))["project"]
    shutil.copytree(SOURCE, app / "rollbook", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "docs", app / "rollbook" / "docs")
    shutil.copy(ROOT / "README.md", app / "rollbook")
    (info := app / f"rollbook-{project['version']}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: rollbook\nVersion: {project['version']}\n")
    books = [f"{id} = {book}\n" for id, book in project["entry-points"]["rollbook.books"].items()]
    (info / "entry_points.txt").write_text("".join(["[rollbook.books]\n", *books]))


def write_worker(site: Path) -> None:
    """A change to any file changes it. Chromium cannot update a worker if only an import does."""
    files = {
        file.relative_to(site).as_posix(): {"integrity": digest(file), "size": file.stat().st_size}
        for file in sorted(site.rglob("*"))
        if file.is_file() and file.name not in MODULES
    }
    (site / "worker.js").write_text(
        'import { release } from "./files.js";\nimport "./serving.js";\n'
        f"Object.assign(release, {json.dumps(files, indent=1)});\n"
    )


def digest(file: Path) -> str:
    return f"sha512-{b64encode(hashlib.sha512(file.read_bytes()).digest()).decode()}"


def unpack(archive: Path, folder: Path) -> None:
    with ZipFile(archive) as opened:
        opened.extractall(folder)


def read(name: str) -> str:
    return (ROOT / name).read_text("utf-8")


def run(program: str, *arguments: object, cwd: Path | None = None) -> None:
    if (path := shutil.which(program)) is None:
        sys.exit(f"Building the site needs {program}. It comes with Node.js, from nodejs.org.")
    command = [path, *map(str, arguments)]
    if subprocess.run(command, cwd=cwd, stdout=subprocess.DEVNULL).returncode:
        sys.exit("The site could not be built. The lines above say why.")


if __name__ == "__main__":
    build(folder := Path(sys.argv[1]) if sys.argv[1:] else ROOT / "site")
    print(f"The site is in {folder}.")
