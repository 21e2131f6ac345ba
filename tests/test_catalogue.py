import re

import pytest

from engine.base.voice import CATALOGUES, LANGUAGES, Voice, choose_language
from engine.base.words import Who, say
from tools import catalogue


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def translations(language):
    found = catalogue.read(CATALOGUES / f"{language}.po")
    return {forms(m.id)[0]: forms(m.string)[0] for m in found if m.id and not m.fuzzy}


@pytest.mark.parametrize("language", set(LANGUAGES) - {"en"})
def test_every_string_is_translated_with_its_placeholders(language):
    source = {forms(m.id)[0]: forms(m.id)[-1] for m in catalogue.template() if m.id}
    translated = translations(language)
    assert len(source) > 500
    assert sorted(set(source) ^ {key for key, text in translated.items() if text}) == []
    assert [
        key for key, text in source.items() if placeholders(text) != placeholders(translated[key])
    ] == []


def test_no_korean_particle_depends_on_what_fills_a_placeholder():
    """은/는, 이/가, 을/를, 와/과 and (으)로 change with the sound before them."""
    particle = re.compile(r"\}”?(은|는|이|가|을|를|와|과|으로|로|이라|라)(?![가-힣])")
    assert [text for text in translations("ko").values() if particle.search(text)] == []


def test_a_name_is_never_taken_for_a_template():
    phrase = say("{who} is out of the show.", who=Who("p"))
    assert Voice("ko", {"p": "{who}"})(phrase).startswith("{who} 님은")


def test_the_browsers_first_known_language_is_taken():
    assert choose_language(None, "fr-FR,ko;q=0.9,en;q=0.8") == "ko"
    assert choose_language("xx") == "en"
