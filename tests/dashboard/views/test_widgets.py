import pytest

from dashboard.views.widgets import embed_root


@pytest.mark.parametrize(
    ("shared", "framed", "expected"),
    [
        ("https://prml.example/", "https://prml.example/~/+/", "https://prml.example/~/+/"),
        ("https://prml.streamlit.app/", "http://127.0.0.1:8501/", "https://prml.streamlit.app/~/+/"),
        ("https://prml.streamlit.app/~/+/", "https://prml.streamlit.app/~/+/", "https://prml.streamlit.app/~/+/"),
        ("https://prml.example/app/", "https://prml.example/app/", "https://prml.example/app/"),
    ],
)
def test_an_embed_starts_at_the_address_of_clouds_own_frame(shared, framed, expected):
    assert embed_root(shared, framed) == expected
