"""The gamma function, which gives a ball its volume: as a curve through the factorials, and as an area."""

import numpy as np
from scipy.special import gamma

from core.dimensionality.volumes import gamma_integrand
from pages.kit import Axis, Panel, Role
from pages.kit.marks import Mark, area_under, dots, label, line, spot
from pages.kit.text import number

MOST_DIMENSIONS = 6
"""Beyond this, Γ(D/2 + 1) is so large that the rest of the curve would look flat."""
X = np.geomspace(0.1, 4.3, 120)
WHOLE = range(1, 5)
U = 10 * np.linspace(0.02, 1, 100) ** 2


def gamma_panels(x: float) -> list[Panel]:
    curve: list[Mark] = [
        line(X, gamma(X), Role.GUIDE, "Γ(x)", dash="solid"),
        dots(WHOLE, gamma(WHOLE), Role.INK, "Factorials", size=7).in_legend(),
        *(label(n, float(gamma(n)) - 0.15, f" {n - 1}!", side="bottom right") for n in WHOLE),
    ]
    areas: list[Mark] = []
    for at, role in ((x, Role.DATA), (x + 1, Role.ACCENT)):
        name, heights = f"Γ({at:g})", gamma_integrand(U, at)
        curve.append(spot(at, gamma(at), role, name, "top right" if at < 1 else "top left"))
        areas += [
            area_under(U, heights, role, f"The area {name}", opacity=0.2),
            line(U, heights, role, f"The integrand of {name}", dash="solid" if at == x else "dash"),
            label(U[-1], 1.4 - 0.2 * (at == x), f"area {name} = {number(gamma(at), '.3f')} ", role, "middle left"),
        ]
    return [
        Panel("The gamma function", Axis("x", 0, 4.4), Axis("Γ(x)", 0, 7), curve, layer="gamma"),
        Panel("Γ(x) is the area under uˣ⁻¹ e⁻ᵘ", Axis("u", 0, 10), Axis("Height", 0, 1.5), areas, layer="gamma_areas"),
    ]
