"""The links by which students could join a class, and who can reach each of them."""

from ipaddress import ip_address
from typing import Literal, TypedDict
from urllib.parse import urlsplit

from dashboard.server import links

PATH = "class"
Reach = Literal["computer", "network", "anywhere"]


class Invitation(TypedDict):
    link: str
    qrCode: str | None
    reach: Reach


def invitations(root: str, code: str) -> list[Invitation]:
    """The last is at the presenter's own address. One before it is at the address that shared links start with.

    That may be this server under another name, or another server, which knows nothing of the class. Only the
    presenter's browser can find out which, because the server contacts no other host.
    """
    addresses = dict.fromkeys(f"{each}{PATH}/{code}" for each in (links.routes_root(root), root))
    return [{"link": link, "qrCode": links.qr_code(link), "reach": reach(link)} for link in addresses]


def reach(link: str) -> Reach:
    host = (urlsplit(link).hostname or "").removesuffix(".")
    try:
        address = ip_address(host)
    except ValueError:
        if f".{host}".endswith(".localhost"):
            return "computer"
        return "network" if "." not in host or host.endswith((".local", ".lan", ".internal")) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "network"
