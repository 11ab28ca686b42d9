import re

import pytest

from scripts import make_docs
from thunderstone import paths

PAGES = [paths.ROOT / "README.md", *sorted((paths.ROOT / "docs").glob("*.md"))]


def test_the_card_list_matches_the_data():
    assert make_docs.CARD_LIST.read_text("utf-8") == make_docs.card_list_page(), "run scripts/make_docs.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_leads_to_every_page(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")
