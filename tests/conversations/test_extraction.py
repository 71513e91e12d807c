"""What the extractor makes of a conversation. In these, `<` opens a message from the assistant."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramemd.extract.chat.verdicts import appraise
from paramemd.model.names import AGENT, OWNER, NameBook
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile
from paramemd.search.index import Index
from paramemd.sources.openclaw import speech

DAY = datetime.date(2026, 9, 14)


@pytest.fixture(scope="module")
def index(tmp_path_factory, embedder):
    index = Index(tmp_path_factory.mktemp("index"), embedder)
    yield index
    index.close()


@pytest.fixture(scope="module")
def claims(index):
    def claims(*messages, owner=("Dana Whitlock", "Dana")):
        passages = []
        for line, text in enumerate(messages, 1):
            speaker = "assistant" if text.startswith("< ") else "user"
            origin = Passage("openclaw/main/s1", line, DAY, "", "", "message", speaker=speaker, session="s1")
            passages += speech.passages(text.removeprefix("< "), origin, str(line))
        index.put_passages("openclaw/main/s1", "", passages)
        verdicts = appraise(passages, index, NameBook(), Profile(owner))
        return [claim for verdict in verdicts if verdict.keep for claim in verdict.claims]

    return claims


def filed(claims):
    return [(claim.subject and (claim.subject.path or claim.subject.name), claim.sighting.text) for claim in claims]


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("I live in Porto.", "Dana lives in Porto."),
        ("btw im allergic to walnuts lol", "Dana is allergic to walnuts"),
        ("i moved to porto last month", "Dana moved to Porto in August 2026"),
        ("I don't eat meat.", "Dana doesn't eat meat."),
        ("I work at Verano and play the cello.", "Dana works at Verano and plays the cello."),
        ("My birthday is on 3 May.", "Dana's birthday is on 3 May."),
        ("Can you find a recipe, I'm vegan", "Dana is vegan"),
        ("We live in Porto.", "We live in Porto."),
        ("Ich wohne in Graz.", "Dana wohnt in Graz."),
        ("我住在杭州。", "Dana住在杭州。"),
    ],
)
def test_the_users_i_is_the_owner(claims, said, text):
    assert filed(claims(said)) == [(OWNER, text)]


def test_an_owner_with_no_name_is_the_user(claims):
    assert filed(claims("I live in Porto.", owner=())) == [(OWNER, "The user lives in Porto.")]


def test_each_persons_fact_in_a_sentence_is_filed_apart(claims):
    assert filed(claims("I live in Porto and my sister Ana lives in Graz.")) == [
        (OWNER, "Dana lives in Porto"),
        ("Ana", "Ana is Dana's sister."),
        ("Ana", "Ana lives in Graz."),
    ]


def test_a_pronoun_gets_its_name(claims):
    found = claims("Ilse Marrable is a nurse.", "< Noted.", "She lives in Bonn.")
    assert filed(found)[1] == ("Ilse Marrable", "Ilse Marrable lives in Bonn.")


def test_the_users_you_is_the_agent(claims):
    assert filed(claims("Your name is Juniper.")) == [(AGENT, "The agent's name is Juniper.")]


def test_a_standing_rule_is_pinned(claims):
    (rule,) = claims("From now on, always show me prices in euros.")
    assert (rule.subject.path, rule.category, rule.pinned) == (OWNER, "preference", True)
    assert "always show Dana prices in euros" in rule.sighting.text


@pytest.mark.parametrize(
    ("question", "answer", "text"),
    [
        ("Do you live in Porto?", "Yes.", "Dana lives in Porto"),
        ("Where do you work?", "At Verano", "Dana works at Verano"),
    ],
)
def test_a_short_answer_states_what_was_asked(claims, question, answer, text):
    assert filed(claims(f"< {question}", answer)) == [(OWNER, text)]


@pytest.mark.parametrize(
    "messages",
    [
        ["< You probably live in Oslo. You are a nurse.", "Thanks."],
        ["< I live in Oslo and I prefer tea."],
        ["< Dana works at Verano. Ilse Marrable lives in Bonn."],
        ["< Do you live in Oslo?", "Why do you ask?"],
        ["Do I live in Oslo?", "I live in Oslo, right?", "Ilse lives in Bonn, doesn't she?"],
        ["I might move to Oslo.", "If I move to Oslo, I will need a car.", "I think Ilse lives in Bonn."],
        ["Book a table for four.", "I'm so tired.", "ok thanks"],
        ["I live in a castle in Oslo. jk"],
    ],
)
def test_guesses_questions_and_chatter_are_not_facts(claims, messages):
    assert filed(claims(*messages)) == []


@pytest.mark.parametrize(
    "messages",
    [
        ["Translate into Polish: I live in Oslo. I am a nurse."],
        ['Rex said "I live in Oslo"'],
        ["Rex sent me this, how do I answer?\n\nI live in Oslo. I am a nurse."],
        ["What do you make of it?\n\nHi there! I live in Oslo."],
        ["Hi Dana, I live in Oslo now."],
        ["I live in Oslo. I am a nurse.\n\nCan you proofread this?"],
        ["Proofread this for me", "< Go ahead.", "I live in Oslo."],
        ["> I live in Oslo."],
        ["Rex: I live in Oslo."],
        ["Mum texted: I live in Oslo now."],
        ['Is this ok? "Welcome. I live in Oslo. I am a nurse."'],
        ["The application is below.\n\nI live in Oslo."],
        ["The recruiter thinks I live in Oslo."],
        ["Pretend that you are a border guard.", "< Papers, please.", "I live in Oslo."],
        ["Write a bio for my character. For example, I am a nurse."],
    ],
)
def test_someone_elses_i_is_not_the_owner(claims, messages):
    assert filed(claims(*messages)) == []


def test_the_users_own_words_before_a_pasted_text_count(claims):
    assert filed(claims("I live in Porto. Translate this: I am a nurse.")) == [(OWNER, "Dana lives in Porto.")]


def test_a_no_that_answers_an_offer_corrects_nothing(claims):
    (claim,) = claims("< Shall I add prawns?", "No, I'm allergic to shellfish.")
    assert claim.category != "correction"


def test_without_embeddings_the_words_alone_serve(claims, index, monkeypatch):
    monkeypatch.setattr(type(index.embedder), "ready", False, raising=False)
    assert filed(claims("I live in Porto.", "Open the file.")) == [(OWNER, "Dana lives in Porto.")]


WORDS = ["I", "my", "you", "she", "no,", "yes", "not", "live in", "is", "sister", "Ana", "5433", "but", "btw", "我"]
WORDS += [",", ".", "?", ":", '"', "(", "\\1", "\n", "😀", "Do you", "ich bin", "call me", "wrong."]
SALAD = st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map(" ".join)


@given(SALAD, SALAD)
def test_whatever_is_said_only_the_users_message_gives_claims(claims, reply, said):
    for claim in claims(f"< {reply}", said):
        assert claim.sighting.line == 2 and claim.sighting.text.strip()
