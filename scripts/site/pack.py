"""Runs under Pyodide, since only that Python can compile the bytecode that it will read.

/library is imported straight from its zip. /app is unpacked, as it reads files of its own.
"""

import gzip
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

sys.dont_write_bytecode = True
sys.path += ["/app", "/library"]

UNUSED = (
    *(
        "**/*.pyi",
        "**/*.c",
        "**/*.h",
        "**/*-linux-gnu.so",
        "**/*.abi3.so",
        "*.libs/**",
    ),
    *("*.dist-info/RECORD", "*.dist-info/sboms/**", "ijson/backends/_*"),
    *(
        "pydoc_data/**",
        "xmlrpc/**",
        "dbm/**",
        "pydoc.py",
        "mailbox.py",
        "imaplib.py",
        "optparse.py",
        "_pydecimal.py",
        "_pydatetime.py",
        "_pyio.py",
        "pickletools.py",
        "smtplib.py",
        "ftplib.py",
    ),
    *(
        f"litestar/{part}/**"
        for part in ("cli", "contrib", "testing", "channels", "repository", "security")
    ),
    *(f"rollbook/{part}/**" for part in ("terminal", "discord", "mush", "chat", "browser/static")),
    "rollbook/docs/images/**",
    *(f"rollbook/web/*/*.{kind}" for kind in ("css", "js", "png", "svg", "webmanifest")),
)
READ_THEIR_DOCSTRINGS = ("rollbook", "pyodide", "_pyodide")
READ_THEIR_SOURCE = ("anyio", "anyio.abc")


def pack(folder: Path, archive: Path) -> None:
    """Compressed as a whole, it is smaller, and the browser expands it only once."""
    with ZipFile(whole := BytesIO(), "w") as packed:
        for file in sorted(folder.rglob("*")):
            name = file.relative_to(folder)
            if file.is_dir() or any(map(name.full_match, UNUSED)):
                continue
            content = file.read_bytes()
            if name.suffix == ".py" and is_always_needed(name):
                level = 0 if name.parts[0] in READ_THEIR_DOCSTRINGS else 2
                code = compile(content, str(name), "exec", optimize=level)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            packed.writestr(ZipInfo(str(name)), content)
    archive.write_bytes(gzip.compress(whole.getvalue(), mtime=0))


def is_always_needed(name: Path) -> bool:
    """Bytecode starts sooner but is larger than source, so what is rarely used stays source."""
    module = ".".join(name.with_suffix("").parts).removesuffix(".__init__")
    used = module in sys.modules or name.parts[0] == "rollbook"
    return used and module not in READ_THEIR_SOURCE


def draw_pages() -> None:
    """Compile every template, and draw the page that is shown before Python runs."""
    from rollbook.browser.app import COMPILED_TEMPLATES
    from rollbook.web.common.page_requests import TEMPLATES

    COMPILED_TEMPLATES.mkdir()
    for name in TEMPLATES.list_templates(extensions=["html"]):
        TEMPLATES.get_template(name)
    site = {"base": ".", "is_served": False}
    page = TEMPLATES.get_template("alone/starting.html").render(site=site, visit=None)
    Path("/site/index.html").write_text(page, "utf-8")


def write_static_files() -> None:
    """Write each file that a server would send from /static."""
    from rollbook.web.common.static_files import STATIC_FILES, static_content

    folder = Path("/site/static")
    folder.mkdir()
    for name in STATIC_FILES:
        (folder / name).write_bytes(static_content(name))


def rehearse() -> None:
    """Import what every visit will."""
    from pyodide.ffi import to_js

    from rollbook.books import installed
    from rollbook.browser.gateway import Gateway

    Gateway(to_js(b""), "")
    installed()


draw_pages()
write_static_files()
rehearse()
pack(Path("/library"), Path("/site/python_stdlib.zip.gzip"))
pack(Path("/app"), Path("/site/app.zip.gzip"))
