"""Scripts and styles are found in the pages' folders, and have flat addresses."""

import re
from pathlib import Path

import pytest

import rollbook.browser
from rollbook.web.common.static_files import STATIC_FILES, find_static_files, static_content


def make(web, *names):
    for name in names:
        (web / name).parent.mkdir(exist_ok=True)
        (web / name).touch()


def test_the_folders_styles_make_one_sheet_with_the_common_ones_first(tmp_path):
    make(tmp_path, "maps/maps.css", "common/common.css", "bets/bets.css")
    found = find_static_files(tmp_path)
    assert [file.name for file in found["table.css"]] == ["common.css", "bets.css", "maps.css"]
    assert "maps.css" not in found


def test_a_folders_scripts_are_public_and_its_code_is_not(tmp_path):
    make(tmp_path, "maps/zoom.js", "maps/pages.py", "maps/map.html")
    assert set(find_static_files(tmp_path)) == {"zoom.js", "table.css", "results.css"}


def test_two_files_cannot_share_an_address(tmp_path):
    make(tmp_path, "maps/zoom.js", "bets/zoom.js")
    with pytest.raises(ValueError, match="same address"):
        find_static_files(tmp_path)


def test_every_script_that_a_script_imports_has_an_address():
    scripts = b"".join(static_content(name) for name in STATIC_FILES if name.endswith(".js"))
    imported = set(re.findall(r'"\./([\w-]+\.js)"', scripts.decode()))
    assert "draft.js" in imported
    assert imported <= set(STATIC_FILES)


def test_every_name_that_a_script_imports_is_exported():
    """One that is missing stops every script on every page."""
    scripts = {name: static_content(name).decode() for name in STATIC_FILES if name.endswith(".js")}
    for path in (Path(rollbook.browser.__file__).parent / "static").glob("*.js"):
        scripts[path.name] = path.read_text(encoding="utf-8")
    pattern = r'import \{ (.+?) \} from "\./(?:static/)?([\w-]+\.js)"'
    imports = re.findall(pattern, "".join(scripts.values()))
    assert imports
    for names, source in imports:
        exported = re.findall(r"export (?:async )?\w+ (\w+)", scripts[source])
        assert set(names.split(", ")) <= set(exported), source
