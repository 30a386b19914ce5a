import re
import tomllib
from pathlib import Path

import pytest
import yaml

from bot.config.operator import Config
from bot.domain.settings import RepoSettings
from tests import reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", reference.PAGES, ids=lambda page: page.name)
def test_the_reference_says_what_the_code_does(page):
    assert page.read_text() == reference.fresh(page), "run script/reference"


def test_every_table_of_the_operators_file_is_in_the_reference():
    assert set(Config.model_fields) <= set(re.findall(r"table: (\w+)", (ROOT / "docs/settings.md").read_text()))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_examples_are_valid(page):
    text = page.read_text()
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text()
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / (name or page.name)).read_text())
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
    for language, example in re.findall(r"(?ms)^```(toml|yaml)\n(.*?)^```", text):
        if language == "toml":
            Config.model_validate(tomllib.loads(example))
        else:
            RepoSettings.model_validate(yaml.safe_load(example))
