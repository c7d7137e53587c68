import doctest
import re

from tests.server import ROOT


def test_the_scripting_examples_run():
    result = doctest.testfile(str(ROOT / "docs" / "scripting.md"), False, encoding="utf-8")

    assert result.attempted
    assert not result.failed


def test_every_link_leads_to_a_file():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    targets = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\(([\w./]+)[#)]", page.read_text(encoding="utf-8"))
    ]

    assert len(targets) > 10
    assert [target for target in targets if not target.exists()] == []


def test_every_rule_is_named_by_a_test():
    ids = re.findall(r"^- \*\*([A-Z][0-9]+) ", (ROOT / "docs/rules.md").read_text("utf-8"), re.M)
    tests = " ".join(
        path.read_text("utf-8")
        for path in (ROOT / "tests").rglob("*")
        if path.suffix in (".py", ".json")
    )

    assert len(ids) == 86
    assert [id for id in ids if not re.search(rf"\b{id}\b", tests)] == []
