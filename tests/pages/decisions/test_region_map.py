import numpy as np
import pytest
from scipy import stats

from pages.course.chapter import DEMOS
from pages.kit.marks import Label


@pytest.mark.parametrize("sigma", [1, 2, 3])
def test_each_region_is_named_where_its_class_is_the_likeliest(sigma):
    marks = DEMOS["regions"].at(sigma=sigma).panels[0].marks
    places = {mark.text: (mark.x, mark.y) for mark in marks if isinstance(mark, Label)}
    for k, name in enumerate(("say C₁", "say C₂", "say C₃")):
        joint = stats.norm.logpdf(places[name], [(-1.5, 0), (1.5, 0), (0, 2)], [[1], [1], [sigma]]).sum(axis=1)
        assert np.argmax(joint) == k
    assert "reject" not in places


@pytest.mark.parametrize("values", [{}, {"sigma": 1}, {"sigma": 0.5}, {"sigma": 3}, {"sigma": 1, "theta": 0.85}])
def test_each_class_is_named_by_its_own_mean_and_clear_of_the_circles(values):
    marks = DEMOS["regions"].at(**values).panels[0].marks
    places = {mark.text: (mark.x, mark.y) for mark in marks if isinstance(mark, Label)}
    for k, name in enumerate(("C₁", "C₂", "C₃")):
        distances = np.hypot(*np.subtract([(-1.5, 0), (1.5, 0), (0, 2)], places[name]).T)
        assert np.argmin(distances) == k
        assert abs(distances - [1, 1, values.get("sigma", 2)]).min() > 0.5
