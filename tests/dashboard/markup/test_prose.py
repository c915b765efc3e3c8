"""Markdown as HTML."""

import re

import pytest

from dashboard.markup.prose import Glossary, phrase

ENTRIES = {"test error": "test error", "error": "error", "$M$": "$M$"}


def test_the_first_use_of_the_longest_term_opens_the_glossary_even_across_lines():
    html = phrase("Test\nerrors fall, and the test error rises. Terror.", Glossary(ENTRIES))
    assert html.count("data-term") == 1
    assert 'data-term="test error">Test errors</span>' in html


def test_words_that_point_at_a_mark_open_the_glossary_only_where_they_define_a_term():
    assert phrase("[the error](layer:fit)", Glossary(ENTRIES)) == '<span data-layer="fit" tabindex="0">the error</span>'
    assert 'data-term="error"' in phrase("[**error**](layer:fit)", Glossary(ENTRIES))


def test_a_formula_keeps_its_full_stop_and_its_live_number():
    html = phrase("So $M = {{top_degree}}$. It is {{rms}}.")
    assert '<mn data-slot="top_degree">' in html
    assert html.endswith('</math>.</span> It is <span data-slot="rms"></span>.')


def test_raw_html_stays_text():
    assert phrase("<img src=x>") == "&lt;img src=x&gt;"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (
            "稱為**「過度擬合」**，是**常見的（問題）**嗎",
            "稱為<strong>「過度擬合」</strong>，是<strong>常見的（問題）</strong>嗎",
        ),
        ("**注意：**模型*（很）*大", "<strong>注意：</strong>模型<em>（很）</em>大"),
        ("甲 * 乙 * 丙", "甲 * 乙 * 丙"),
        ("a**(b)**c", "a**(b)**c"),
        ("越複雜，\n**誤差**\n越小 and\nso", "越複雜，<strong>誤差</strong>越小 and so"),
    ],
)
def test_chinese_needs_no_spaces_round_its_stars_and_gets_none_between_its_lines(written, meant):
    assert re.sub("</?span.*?>", "", phrase(written)) == meant


def test_only_traditional_chinese_is_marked_as_that():
    assert phrase("機器學習 PRML") == '<span lang="zh-Hant">機器學習</span> PRML'
    assert [phrase(other) for other in ("机器学习", "機械の學習")] == ["机器学习", "機械の學習"]
    assert '</math><span lang="zh-Hant">，</span></span>' in phrase("次數是$M$，權重")
