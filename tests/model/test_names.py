import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramemd.model.names import NameBook, slug


def book(*names, kind="people"):
    names_book = NameBook()
    for name in names:
        names_book.add(slug(name), kind, [name])
    return names_book


@given(st.text())
def test_a_slug_is_one_plain_folder_name(name):
    made = slug(name)
    assert made and len(made.encode()) < 200
    assert not {"/", ".", "\0", " "} & set(made)


def test_a_first_name_finds_the_only_one_who_has_it():
    assert book("Priya Raman", "Ana Reis").find("Priya") == "priya-raman"


@pytest.mark.parametrize(
    ("known", "asked"),
    [(["Maria"], "Marian"), (["Unit 7"], "Unit 8"), (["Ana Reis"], "Ana Kovac"), (["Ana Reis", "Ana Kovac"], "Ana")],
)
def test_names_that_only_look_alike_stay_apart(known, asked):
    assert book(*known).find(asked) is None


def test_names_are_found_in_a_text_whatever_their_accents():
    assert book("José Ruiz", "李明").named_in("Jose Ruiz met 李明 and Ana") == ["jose-ruiz", "李明"]
