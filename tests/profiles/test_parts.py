"""A record's named entries: in the dataset, under a profile, in a draft and in errata."""

import pytest

from ruledex.assembly.assemble import assemble
from ruledex.assembly.settings import Settings, find_settings
from ruledex.core.diagnostics import Position, RuledexError
from ruledex.core.source import Source
from ruledex.dataset.validation import dataset_errors, dataset_warnings
from ruledex.document.rich import Rich
from ruledex.document.tree import Paragraph
from ruledex.entries.model import Entry, Part, Value
from ruledex.profiles.drafting import draft_profile
from ruledex.profiles.generic import Inferred
from ruledex.profiles.loading import load_profile, open_profile
from ruledex.profiles.model import CollectionSpec, Profile
from ruledex.profiles.selecting import with_selectors

AT = Position(1, 1)


def line(text):
    return Paragraph(Rich(text), AT)


def part(name, text, qualifier="", **values):
    own = [Value(label, (line(value),)) for label, value in values.items()]
    printed = (line(f"{name}. {text}"), *(line(f"{k} : {v}") for k, v in values.items()))
    return Entry("run_in", name, AT, printed, qualifier, values=own, body=[line(text)])


def holding(label, *parts, before=()):
    return Value(label, (*map(line, before), *(b for own in parts for b in own.printed)), parts)


def bestiary():
    heron = [
        Value("Garde", (line("11"),)),
        holding("", part("Échassier", "Il ignore les gués.")),
        holding(
            "Actions",
            part("Bec", "Il inflige 1d6 dégâts.", Allonge="2 m"),
            part("Envol", "Il fuit comme une Loutre.", "1 fois"),
            before=["Il agit deux fois."],
        ),
    ]
    otter = [
        Value("Garde", (line("9"),)),
        holding("Actions", part("Bec", "Elle inflige 1d4 dégâts.", Allonge="1 m")),
    ]
    beasts = [
        Entry("heading", name, AT, (line(name),), values=values, body=[line("Une bête du marais.")])
        for name, values in (("Héron", heron), ("Loutre", otter))
    ]
    return Part(None, AT, [Part("Bêtes", AT, beasts)])


def source(name, text, beside=lambda name: None):
    return Source(name, text.encode(), beside)


def build(profile=None, errata=""):
    if profile and not profile.startswith("#"):
        profile = f'format_version = 1\nname = "marais"\n{profile}'
    loaded = (
        load_profile(open_profile(source("p.toml", profile))) if profile else Profile("generic")
    )
    settings = source("s.toml", f"format_version = 1\n{errata}")
    found = find_settings(source("s.md", "", lambda name: settings), None)
    done = assemble(bestiary(), loaded, found, "fr", None)
    assert dataset_errors(done.data) == []
    return done


def first(done):
    return next(iter(done.data["collections"].values()))[0]


BEASTS = """[collections.beasts]
title = "Bêtes"
select = { shape = "heading" }
fields.guard = { label = "Garde", type = "integer" }
"""


def test_parts_are_entries_with_their_own_values_mechanics_and_references():
    done = build()
    heron = first(done)
    beak, flight = heron["actions"]
    assert (beak["name"], beak["allonge"]["value"], flight["precision"]["value"]) == ("Bec", 2, 1)
    assert [mechanic["kind"] for mechanic in beak["mechanics"]] == ["dice", "damage"]
    assert [ref["id"] for ref in flight["refs"]] == ["betes/betes/loutre"]
    assert (heron["mechanics"], heron["refs"], done.diagnostics) == ([], [], [])
    assert heron["actions_presentation"] == "Il agit deux fois."
    assert [own["name"] for own in heron["capacites"]] == ["Échassier"]


def test_validation_looks_inside_parts():
    data = build().data
    beak = data["collections"]["betes"][0]["actions"][0]
    beak |= {"refs": [{"id": "betes/absente", "text": "x"}], "unparsed": {"allonge": "loin"}}
    assert [error.code for error in dataset_errors(data)] == ["broken-reference"]
    assert "heron › Bec" in next(dataset_warnings(data)).message
    beak["allonge"] = "2 m"
    assert dataset_errors(data)[0].code == "schema"


def test_a_draft_gives_the_same_parts():
    drafted = build(draft_profile(bestiary(), "marais", "", "fr"))
    beak = first(drafted)["actions"][0]
    assert ({**beak}.pop("precision"), drafted.diagnostics) == (None, [])
    assert first(drafted)["actions"][1] == first(build())["actions"][1] | {"allonge": None}
    assert first(drafted)["capacites"] == first(build())["capacites"]


def test_a_profile_types_the_values_of_parts_and_keeps_the_text_before_them():
    actions = (
        'label = "Actions", type = "entries", fields.reach = { label = "Allonge", type = "dice" }'
    )
    done = build(f"{BEASTS}fields.actions = {{ {actions} }}")
    assert first(done)["actions"][0]["unparsed"] == {"reach": "2 m"}
    assert first(done)["text"].endswith("**Actions** : Il agit deux fois.")
    assert any("«Héron › Bec»" in found.message for found in done.diagnostics)


def test_a_profile_that_reads_parts_as_prose_or_by_name_gets_that():
    fields = 'fields.actions = { label = "Actions", type = "prose" }\n'
    done = build(f'{BEASTS}{fields}fields.legs = {{ label = "Échassier", type = "prose" }}')
    assert first(done)["actions"].startswith("Il agit deux fois.\n\nBec. Il inflige 1d6 dégâts.")
    assert (first(done)["legs"], done.diagnostics) == ("Il ignore les gués.", [])


def test_parts_that_no_field_reads_are_text():
    done = build(BEASTS)
    assert "Échassier. Il ignore les gués.\n\n**Actions** :\n\nIl agit" in first(done)["text"]
    assert done.diagnostics == []


@pytest.mark.parametrize("others", ["", BEASTS])
def test_a_profile_that_selects_parts_as_records_gets_them(others):
    moves = """[collections.moves]
title = "Coups"
select = { shape = "run_in", section = '^(Actions|Héron)$', name = '^(?!Garde)' }
fields.category = { label = "Catégorie", type = "text", source = "section" }
"""
    done = build(moves + others)
    ids = [record["id"] for record in done.data["collections"]["moves"]]
    assert ids == [
        f"moves/{end}"
        for end in ("heron/echassier", "actions/bec", "actions/envol", "actions/bec-2")
    ]
    everything = str(done.data)
    assert everything.count("Il agit deux fois.") == everything.count("Il ignore les gués.") == 1
    assert everything.count("Une bête du marais.") == 2


@pytest.mark.parametrize(
    "keys",
    [
        'id = "betes/betes/heron"\nfield = "actions"',
        'id = "betes/betes/heron"\npart = "bec"',
        'id = "betes/betes/heron"',
        'id = "betes/actions/bec"',
        "",
    ],
)
def test_an_erratum_reaches_a_part(keys):
    done = build(errata=f'[[errata]]\n{keys}\nprinted = "1d6"\ncorrected = "1d8"\nreason = "r"')
    assert first(done)["actions"][0]["mechanics"][0]["sides"] == 8
    assert first(done)["actions_presentation"] == "Il agit deux fois."
    assert len(done.records["betes/betes/heron"]["errata"]) == 1


def test_an_erratum_corrects_one_key_of_one_part():
    keys = (
        'id = "betes/betes/heron"\nfield = "Allonge"\nprinted = "2"\ncorrected = "3"\nreason = "r"'
    )
    done = build(errata=f'[[errata]]\n{keys}\npart = "Bec"')
    assert first(done)["actions"][0]["allonge"]["value"] == 3
    with pytest.raises(RuledexError, match="no such part, only Échassier, Bec, Envol"):
        build(errata=f'[[errata]]\n{keys}\npart = "Griffe"')


def test_text_after_the_parts_is_the_records_own():
    root = bestiary()
    otter = root.items[0].items[1]
    actions = otter.values[1]
    otter.values[1] = actions._replace(blocks=(*actions.blocks, line("Elle vit en bande.")))
    record = assemble(root, Profile("generic"), Settings(), "fr", None).data["collections"][
        "betes"
    ][1]
    assert record["text"] == "Une bête du marais.\n\nElle vit en bande."
    assert "actions_presentation" not in record


@pytest.mark.parametrize(
    ("labels", "key"), [(("Garde", "Prix"), "labels"), (("Garde", "Garde"), "name")]
)
def test_a_draft_keeps_apart_two_kinds_of_one_section(labels, key):
    kinds = [
        [Entry("heading", name, AT, (), values=[Value(label, (line("2"),))]) for name in names]
        for label, names in zip(
            labels, (("Héron (gris)", "Loutre"), ("Gaffe", "Nasse", "Fanal")), strict=True
        )
    ]
    path = (Part(None, AT), Part("Marais", AT))
    inferred = [
        Inferred(CollectionSpec(name, name, (), ()), [(entry, path) for entry in entries])
        for name, entries in zip(("beasts", "gear"), kinds, strict=True)
    ]
    (beasts, [select]), (gear, _) = with_selectors(inferred, "fr")
    assert (beasts, gear) == tuple(inferred)
    assert (
        select.names == ("Héron (gris)", "Loutre") if key == "name" else select.labels == ("Garde",)
    )
