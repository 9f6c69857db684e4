"""The decks, opened with Anki's own library."""

import html
import shutil
import time

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from dlbook.site.export.revisions import read_ledger
from tests.site.checkout import CHAPTER, Checkout


@pytest.fixture
def collection(tmp_path):
    opened = Collection(str(tmp_path / "collection.anki2"))
    yield opened
    opened.close()


def import_both(collection, site):
    for language in ("en", "de"):
        path = str(site / language / f"dlbook-{language}.apkg")
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=path))


def test_a_correction_arrives_and_the_history_stays(tiny, collection):
    tiny.build()
    import_both(collection, tiny.site)
    [english] = collection.find_cards('"deck:dlbook (English)::Part one"')
    [german] = collection.find_cards('"deck:dlbook (Deutsch)::Teil eins"')
    card = collection.get_card(english)
    assert r"\(0&lt;a&lt;1\)" in card.question() and "a & b" in html.unescape(card.question())
    assert r"\alpha" in card.answer() and "dlbook-en-average-line.svg" in card.answer()
    assert "Warum" in collection.get_card(german).question()
    # This is the id under which released decks hold the card.
    assert card.note().guid == "y(w)vex&F{"
    card.start_timer()
    collection.sched.answerCard(card, 3)

    tiny.edit(CHAPTER, "positve", "positive")
    tiny.build()
    import_both(collection, tiny.site)
    card = collection.get_card(english)
    assert collection.card_count() == 2 and "are positive" in card.answer()
    assert card.reps == 1 and collection.db.scalar("select count() from revlog") == 1
    assert not collection.media.check().missing


def test_a_learners_edits_survive_a_deck_from_a_fresh_clone(tiny, collection, tmp_path):
    tiny.edit(CHAPTER, "positve", "positive")
    tiny.build()
    import_both(collection, tiny.site)
    note = collection.get_note(collection.find_notes("positive")[0])
    note["Answer"], note.tags = "In my own words", ["hard"]
    collection.update_note(note)
    collection.models.update_dict(note.note_type() | {"css": ".card { color: teal }"})

    time.sleep(1)  # Anki compares whole seconds
    clone = Checkout(tmp_path / "clone")
    shutil.copytree(tiny.folder / "book", clone.folder / "book", dirs_exist_ok=True)
    clone.edit(CHAPTER, "weights are", "weights\nare")
    clone.edit(CHAPTER, "sind positiv.", "sind stets positiv.")
    clone.build()
    import_both(collection, clone.site)
    note.load()
    assert (note["Answer"], note.tags) == ("In my own words", ["hard"])
    assert "teal" in collection.models.by_name("dlbook")["css"]
    assert collection.card_count() == 2 and collection.find_notes("stets")


def test_a_card_is_revised_when_its_recalled_formula_changes(tiny):
    tiny.build()
    before = read_ledger(tiny.folder / "book")["en/average-range"]
    tiny.edit(CHAPTER, "alpha * m + (1 - alpha) * g", "(1 - alpha) * g + alpha * m")
    tiny.build()
    assert read_ledger(tiny.folder / "book")["en/average-range"][1] > before[1]


def test_the_real_decks_hold_every_card_by_part(site, collection):
    import_both(collection, site)
    cards = (site / "en/appendix/flashcards.html").read_text("utf-8").count("data-card=")
    assert collection.card_count() == 2 * cards
    assert sum("::" in deck.name for deck in collection.decks.all_names_and_ids()) == 2 * 5
    assert collection.find_notes("<img") and not collection.media.check().missing
