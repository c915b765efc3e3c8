import numpy as np
import pytest

from core.softmax import SoftmaxClassifier


def test_inputs_that_say_nothing_give_the_class_shares():
    model = SoftmaxClassifier.fit(np.full((10, 2), 7), [0] * 5 + [1] * 3 + [2] * 2, 1)
    np.testing.assert_allclose(model.posteriors([7, 7]), [0.5, 0.3, 0.2], atol=1e-5)


def test_separable_classes_and_huge_scores_stay_finite():
    model = SoftmaxClassifier.fit([[-1], [1]], [0, 1], 0.1)
    np.testing.assert_allclose(model.posteriors([[-1e6], [0], [1e6]]), [[1, 0], [0.5, 0.5], [0, 1]], atol=1e-9)
    assert list(model.is_right([[-2], [2]], [0, 0])) == [1, 0]


@pytest.mark.parametrize(
    ("labels", "penalty", "cause"),
    [([0, 2], 1, "an example of each"), ([0, 0], 1, "two classes"), ([0], 1, "a row for each"), ([0, 1], 0, "above 0")],
)
def test_bad_arguments_are_refused(labels, penalty, cause):
    with pytest.raises(ValueError, match=cause):
        SoftmaxClassifier.fit([[0], [1]], labels, penalty)
