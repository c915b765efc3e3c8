import pytest

from dashboard.server import links


@pytest.mark.parametrize(
    ("hosted", "seen", "expected"),
    [
        ("", "https://prml.example/~/+/", "https://prml.example/~/+/"),
        ("", "https://prml.example/app/", "https://prml.example/app/"),
        ("https://prml.streamlit.app", "http://127.0.0.1:8501/", "https://prml.streamlit.app/~/+/"),
        ("https://prml.streamlit.app/~/+/", "http://127.0.0.1:8501/", "https://prml.streamlit.app/~/+/"),
    ],
)
def test_an_embed_starts_at_the_address_of_clouds_own_frame(monkeypatch, hosted, seen, expected):
    monkeypatch.setenv(links.HOSTED, hosted)
    assert links.routes_root(seen) == expected
