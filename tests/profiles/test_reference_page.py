"""The reference pages name every key and choice of the schemas."""

import re

import pytest

from ruledex.assembly.settings import settings_schema
from ruledex.profiles.schema import profile_schema
from support import ROOT, by_name, sheet


def names(schema):
    if isinstance(schema, dict):
        keys = schema.get("properties", {})
        yield from [*keys, *schema.get("enum", ())]
        inner = [value for key, value in schema.items() if key != "properties"]
        for value in [*inner, *(value for key, value in keys.items() if key != "vocabulary")]:
            yield from names(value)


@pytest.mark.parametrize(
    ("page", "schema"),
    [
        ("profile-reference", profile_schema()),
        ("settings corrections exports translations", settings_schema()),
    ],
)
def test_every_key_is_in_a_table(page, schema):
    lines = "".join((ROOT / f"docs/{x}.md").read_text("utf-8") for x in page.split()).splitlines()
    tables = "\n".join(line for line in lines if line.startswith("|"))
    wanted = set(names(schema))
    assert len(wanted) > 15
    assert wanted - set(re.findall(r"`(\w+)`", tables)) == set()


def test_the_example_of_parts_works():
    page = (ROOT / "docs/profile-reference.md").read_text("utf-8")
    example = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0]
    profile = 'format_version = 1\nname = "j"\n[collections.spells]\ntitle = "S"\nselect = {}\n'
    beside = {"sheet.toml": 'format_version = 1\nprofile = "p"', "p": profile + example}
    found = sheet("Nom\tZone\nGivre\tCône de 6 m\nBraise\tcercle de 2 m\n", ".tsv", beside=beside)
    assert by_name(found)["Givre"]["area"] == {"text": "Cône de 6 m", "form": "cone", "metres": 6}
