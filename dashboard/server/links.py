"""Links for other people, and their QR codes."""

import os
from urllib.parse import urlsplit

import segno

HOSTED = "PRML_EXPLORER_URL"
"""The setting that points shared links at a hosted copy. Streamlit's secrets reach the environment too."""
LONGEST_LINK = 1800
"""Community Cloud sends a first visit through its login, which probably cuts a longer link short."""
_CLOUD_FRAME = "~/+/"


def public_root(root: str) -> str:
    """Where links start, given the app's root as the browser sees it. Community Cloud shows the app in a frame."""
    if hosted := os.environ.get(HOSTED):
        return f"{hosted.partition('?')[0].rstrip('/')}/"
    return root.removesuffix(_CLOUD_FRAME)


def routes_root(root: str) -> str:
    """As `public_root`, for our own routes. On Community Cloud they are at the frame's address."""
    public = public_root(root)
    is_cloud = root == public + _CLOUD_FRAME or (urlsplit(public).hostname or "").endswith(".streamlit.app")
    return public.removesuffix(_CLOUD_FRAME) + _CLOUD_FRAME if is_cloud else public


def qr_code(link: str) -> str | None:
    """The address of a picture, or None if the link is too long for a QR code."""
    try:
        return str(segno.make_qr(link, error="l").svg_data_uri(border=3, light="#fff", omitsize=True))
    except segno.DataOverflowError:
        return None
