"""Three real, labelled data sets that ship inside scikit-learn, as plain read-only arrays."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices

_VIA = "from the UCI Machine Learning Repository, as shipped with scikit-learn."
WINE_CREDIT = f"Wine data: M. Forina and others (PARVUS), {_VIA}"
BREAST_CANCER_CREDIT = (
    f"Wisconsin diagnostic breast cancer data: W. H. Wolberg, W. N. Street and O. L. Mangasarian, {_VIA}"
)
DIGITS_CREDIT = f"Handwritten digits: E. Alpaydin and C. Kaynak, {_VIA}"

_WINE_FEATURES = (
    "Alcohol",
    "Malic acid",
    "Ash",
    "Alkalinity of ash",
    "Magnesium",
    "Total phenols",
    "Flavanoids",
    "Non-flavanoid phenols",
    "Proanthocyanins",
    "Colour intensity",
    "Hue",
    "OD280/OD315",
    "Proline",
)


@dataclass(frozen=True, eq=False)
class Dataset:
    x: Array
    """(N, D): a row for each case."""
    labels: Indices
    """(N,): positions in `classes`."""
    features: tuple[str, ...]
    classes: tuple[str, ...]


@cache
def wine() -> Dataset:
    """178 Italian wines from three cultivars, with 13 chemical measurements each."""
    from sklearn.datasets import load_wine

    x, labels = load_wine(return_X_y=True)
    return _read_only(x, labels, _WINE_FEATURES, ("Cultivar 1", "Cultivar 2", "Cultivar 3"))


@cache
def breast_cancer() -> Dataset:
    """569 breast masses, with 30 measurements of their cell nuclei. Class 0 is malignant."""
    from sklearn.datasets import load_breast_cancer

    source = load_breast_cancer()
    features = tuple(str(name).capitalize() for name in source.feature_names)
    return _read_only(source.data, source.target, features, ("Malignant", "Benign"))


@cache
def digits() -> Dataset:
    """1,797 digits as 8 × 8 pixels, row by row from the top, each from 0 (blank) to 16 (full ink)."""
    from sklearn.datasets import load_digits

    x, labels = load_digits(return_X_y=True)
    features = tuple(f"Row {row + 1}, column {column + 1}" for row in range(8) for column in range(8))
    return _read_only(x, labels, features, tuple("0123456789"))


def _read_only(x: ArrayLike, labels: ArrayLike, features: tuple[str, ...], classes: tuple[str, ...]) -> Dataset:
    """Every caller gets the same arrays, so none may write to them."""
    data = Dataset(np.array(x, dtype=np.float64), np.array(labels, dtype=np.intp), features, classes)
    data.x.flags.writeable = data.labels.flags.writeable = False
    return data
