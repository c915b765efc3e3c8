"""The curse of dimensionality (PRML 1.4)."""

from .volumes import (
    cell_count,
    density_along_ray,
    gaussian_radii,
    half_volume_depth,
    log_ball_in_cube,
    log_ball_volume,
    log_core_fraction,
    log_mass_within,
    log_sphere_area,
    polynomial_terms,
    radius_density,
    radius_mode,
    radius_moments,
    shell_fraction,
    terms_of_order,
    uniform_occupancy,
)

__all__ = [
    "cell_count",
    "density_along_ray",
    "gaussian_radii",
    "half_volume_depth",
    "log_ball_in_cube",
    "log_ball_volume",
    "log_core_fraction",
    "log_mass_within",
    "log_sphere_area",
    "polynomial_terms",
    "radius_density",
    "radius_mode",
    "radius_moments",
    "shell_fraction",
    "terms_of_order",
    "uniform_occupancy",
]
