import json
import re

import pytest

from ruledex import RuledexError
from ruledex.writers import write
from ruledex.writers.foundry.leveldb import crc32c, database
from writer_samples import sample, span


def documents(data, pack):
    files = write(data, "foundry")
    return [json.loads(content) for path, content in files.items() if f"/src/{pack}/" in path]


def items(data):
    return {item["name"]: item["system"] for item in documents(data, "tours")}


def test_the_manifest_names_its_folder_and_its_packs():
    files = write(sample(), "foundry")
    manifest = json.loads(files["ruledex-brumeval/module.json"])
    assert manifest["id"] == "ruledex-brumeval"
    assert [(pack["type"], pack.get("system")) for pack in manifest["packs"]] == [
        ("JournalEntry", None),
        ("RollTable", None),
        ("Item", "brume"),
    ]
    assert all(f"ruledex-brumeval/{pack['path']}/CURRENT" in files for pack in manifest["packs"])


def test_every_link_leads_to_a_page():
    journals = [found for found in documents(sample(), "journals") if "pages" in found]
    pack = "Compendium.ruledex-brumeval.journals"
    pages = {
        f"{pack}.JournalEntry.{journal['_id']}.JournalEntryPage.{page['_id']}": page
        for journal in journals
        for page in journal["pages"]
    }
    text = "".join(page["text"]["content"] for page in pages.values())
    links = re.findall(r"@UUID\[([^]]+)]\{([^}]+)}", text)
    assert {"Feinte", "GL", "Élan"} <= {label for _, label in links}
    assert all(pages[target]["name"] == label for target, label in links)


def test_ids_outlive_edits_of_other_rules():
    edited = sample()
    del edited["collections"]["tours"][2], edited["sections"][1]["records"][2]
    edited["collections"]["tours"][0]["text"] = "Autre chose."
    before, after = (
        {d["name"]: d["_id"] for d in documents(data, "tours")} for data in (sample(), edited)
    )
    del before["Ruée"]
    assert before == after


def test_items_follow_the_mapping():
    found = items(sample())
    assert "Coût\u00a0: 1-3" in found["Botte secrète"].pop("details")["html"]
    assert found["Botte secrète"] == {
        "low": 1,
        "high": 3,
        "pricing": "sliding",
        "family": "Duel",
        "code": 7,
    }
    assert found["Feinte"]["pricing"] == "flat"


def test_a_default_stands_for_an_open_cost_but_not_for_an_unparsed_one():
    found = items(sample())
    assert found["Ruée"]["high"] == 6
    assert "high" not in found["Pari"]


def test_a_mapping_that_reads_no_field_is_refused():
    data = sample()
    data["definitions"]["tours"]["exports"]["foundry"]["fields"]["low"]["from"] = "cost.least"
    with pytest.raises(RuledexError, match=r"export-mapping.*cost\.least"):
        write(data, "foundry")


@pytest.mark.parametrize(
    ("die", "rolls", "formula", "ranges"),
    [
        ("1d6", [(1, 4), (5, None)], "1d6", [[1, 4], [5, 6]]),
        ("2d6", [(None, 6), (7, None)], "2d6", [[2, 6], [7, 12]]),
        ("d66", [(None, 36), (41, None)], "1d6*10+1d6", [[11, 36], [41, 66]]),
        ("1d6", [(None, 0), (8, None)], "1d6", [[0, 0], [8, 8]]),
    ],
)
def test_roll_tables_close_open_ranges(die, rolls, formula, ranges):
    data = sample()
    data["definitions"]["revers"]["roll_table"]["die"] = die
    for record, roll in zip(data["collections"]["revers"], rolls, strict=True):
        record["roll"] = span("x", *roll)
    [table] = documents(data, "roll-tables")
    assert (table["formula"], [result["range"] for result in table["results"]]) == (formula, ranges)


def test_a_row_without_a_roll_is_linked_from_the_tables_description():
    data = sample()
    data["collections"]["revers"][1] |= {"roll": None, "unparsed": {"roll": "double"}}
    [table] = documents(data, "roll-tables")
    assert [result["name"] for result in table["results"]] == ["Chute"]
    assert "{Oubli}" in table["description"]


def test_the_checksum_is_castagnolis():
    assert crc32c(b"123456789") == 0xE3069283


def test_a_long_value_is_cut_at_the_logs_blocks():
    log = database({"k": "v" * 70_000})["000003.log"]
    assert [log[block + 6] for block in range(0, len(log), 32_768)] == [2, 3, 4]
