"""What the takeaways on decisions claim, checked by brute force, with SciPy and with scikit-learn."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy import integrate, optimize, stats
from scipy.special import ndtr, softmax
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from pages.decisions.classifiers import LONE_POINT
from pages.decisions.learning import class_data, sample_of
from tests.claims import Claims

X = np.linspace(-25, 25, 20_001)


def close(printed, value, slack):
    """For a value that was found on a grid."""
    return abs(printed - value) <= printed.half_step + slack


def certain(case, prior, who):
    assert prior == case.prior == {"nobody": 0, "everyone": 1}[who]


CERTAIN = r"With a prior of #, (\w+) is sick, whatever the test says\."

threshold = Claims("threshold")
threshold.says(CERTAIN)(certain)


def lead(case, x):
    """The log of the sick curve over the healthy one."""
    sick, healthy = stats.norm.logpdf(x, case.sick_mean, case.sick_sd), stats.norm.logpdf(x, 0, case.healthy_sd)
    return sick - healthy + np.log(case.prior / (1 - case.prior))


def error_at(case, x):
    return case.prior * ndtr((x - case.sick_mean) / case.sick_sd) + (1 - case.prior) * ndtr(-x / case.healthy_sd)


def is_least(case, printed):
    """The area under the lower curve."""
    sick, healthy = stats.norm.pdf(X, case.sick_mean, case.sick_sd), stats.norm.pdf(X, 0, case.healthy_sd)
    return close(printed, np.trapezoid(np.minimum(case.prior * sick, (1 - case.prior) * healthy), X), 1e-6)


def is_crossing(case, x):
    return lead(case, x - x.half_step) * lead(case, x + x.half_step) < 0


@threshold.says(r"Your error rate is #\.")
def _(case, error):
    assert error == error_at(case, case.boundary)


@threshold.says(
    r"The geometric mean is never below the lower curve\. "
    r"So the least error, #, is at most the area under the geometric mean, #\."
)
def _(case, least, bound):
    def geometric_mean(x):
        sick, healthy = stats.norm.pdf(x, case.sick_mean, case.sick_sd), stats.norm.pdf(x, 0, case.healthy_sd)
        return np.sqrt(case.prior * sick * (1 - case.prior) * healthy)

    assert is_least(case, least)
    assert bound == np.trapezoid(geometric_mean(wide := np.linspace(-30, 30, 6001)), wide)
    assert least <= bound


@threshold.says(r"The best rule needs no boundary and makes no mistakes\.")
def _(case):
    assert case.prior in (0, 1)


@threshold.says(r"The classes are identical, so the test tells us nothing\. No rule has an error rate below #\.")
def _(case, least):
    assert (case.sick_mean, case.sick_sd) == (0, case.healthy_sd)
    assert least == min(case.prior, 1 - case.prior)


@threshold.says(r"The curves never cross, so the best rule always says “(\w+)”, with an error rate of #\.")
def _(case, always, least):
    assert ((lead(case, X) > 0) == (always == "sick")).all()
    assert is_least(case, least)


@threshold.says(
    r"The wider curve is the higher one at both ends, so the best rule has two boundaries, # and #, and an error rate of #\."
)
def _(case, low, high, least):
    assert is_crossing(case, low)
    assert is_crossing(case, high)
    assert (lead(case, low - 1) > 0) == (lead(case, high + 1) > 0) == (case.sick_sd > case.healthy_sd)
    assert is_least(case, least)


@threshold.says(r"The curves cross only at #, beyond the edge of the chart\. A boundary there has an error rate of #\.")
def _(case, at, least):
    assert case.sick_sd == case.healthy_sd
    assert is_crossing(case, at)
    assert not -4 <= at <= 6
    assert least == error_at(case, at)


@threshold.says(
    r"No rule does noticeably better\. The best boundary is #, where the curves cross and each posterior is ½\."
)
def _(case, at):
    assert is_crossing(case, at)
    assert error_at(case, case.boundary) < error_at(case, X).min() + 0.001


@threshold.says(
    r"Moving the boundary to #, where the curves cross, removes the avoidable area and lowers the rate to #\."
)
def _(case, at, least):
    assert is_crossing(case, at)
    assert is_least(case, least)
    assert error_at(case, at) < error_at(case, case.boundary)
    assert case.scene.actions["Go to the crossing"]["boundary"] == pytest.approx(float(at), abs=1e-3)


def test_threshold():
    threshold.check({"sick_mean": 0.1}, {"sick_mean": 0, "prior": 0.5}, {"prior": 1e-5})


regions = Claims("regions")
CLASS = {"C₁": 0, "C₂": 1, "C₃": 2}
NORMAL_CLOUD = stats.norm.ppf(stats.qmc.Sobol(2, seed=0).random(8192))


def plane(case):
    return np.array(case.means), np.array([1, 1, case.sigma]), np.array([(1 - case.prior) / 2] * 2 + [case.prior])


def beliefs(case, points=None):
    """The posteriors, and the expected loss of saying each class and of rejecting. By default, at the probe."""
    means, sds, priors = plane(case)
    points = np.array(case.probe[0]) if points is None else points
    with np.errstate(divide="ignore"):
        p = softmax(np.log(priors / sds**2) - ((points[..., None, :] - means) ** 2).sum(-1) / 2 / sds**2, axis=-1)
    cost, reject = case.miss_cost, 1 - case.theta
    return p, p @ np.array([[0, cost, cost, reject], [1, 0, 1, reject], [1, 1, 0, reject]])


def winners(case):
    means, sds, _ = plane(case)
    losses = beliefs(case, means[:, None] + sds[:, None, None] * NORMAL_CLOUD)[1]
    return (losses + 1e-11 * np.array([0, 1, 2, -1])).argmin(axis=-1)


@regions.says(r"The rule is right in # of all cases(?:, and rejects #)?\.")
def _(case, right, rejected):
    chosen, priors = winners(case), plane(case)[2]
    assert close(right, priors @ (chosen == np.arange(3)[:, None]).mean(axis=1), 0.003)
    assert (rejected or 0) - priors @ (chosen == 3).mean(axis=1) == pytest.approx(0, abs=0.003)


@regions.says(r"At θ = 1 rejecting is free, so the whole plane is rejected and no class has a region\.")
def _(case):
    assert case.theta == 1
    assert case.scene.readouts["rejected"].value == pytest.approx(1)


@regions.says(r"(C₃) has a prior of 0, so it never occurs and has no region, even at its mean\.")
@regions.says(r"(C₁) and (C₂) have priors of 0, so they never occur and have no regions, even at their means\.")
def _(case, *names):
    for name in names:
        assert plane(case)[2][CLASS[name]] == 0
        assert CLASS[name] not in winners(case)


@regions.says(r"(C.) and (C.) are identical, so no x can tell them apart, and at most one has a region\.")
def _(case, first, second):
    (a, b), (means, sds, _) = (CLASS[first], CLASS[second]), plane(case)
    assert (*means[a], sds[a]) == (*means[b], sds[b])
    assert sum(len(case.scene.panels[0].marks[k].x) > 0 for k in (a, b)) <= 1


@regions.says(r"The probe is rejected, because no class there has a lower expected loss than rejecting\.")
def _(case):
    losses = beliefs(case)[1]
    assert losses[3] <= losses.min() + 1e-9


@regions.says(r"The probe lies on a boundary: (C.) and (C.) have the same expected loss there\.")
def _(case, first, second):
    losses = beliefs(case)[1]
    assert losses[[CLASS[first], CLASS[second]]] == pytest.approx(losses.min(), abs=1e-7)


def only_winner(case, name):
    losses = beliefs(case)[1]
    assert losses[CLASS[name]] < np.delete(losses, CLASS[name]).min()
    return CLASS[name]


@regions.says(r"The probe goes to (C.), though (C.) is more likely, because missing \1 costs more\.")
def _(case, name, likelier):
    p = beliefs(case)[0]
    assert only_winner(case, name) == 0
    assert case.miss_cost > 1
    assert p[CLASS[likelier]] > p[0]


@regions.says(
    r"The probe goes to (C.), though its mean is (the farthest|not the nearest), because its joint density is the highest there\."
)
def _(case, name, rank):
    k, distances = only_winner(case, name), np.linalg.norm(plane(case)[0] - case.probe[0], axis=1)
    assert beliefs(case)[0].argmax() == k
    assert (distances < distances[k]).sum() == (2 if rank == "the farthest" else 1)


@regions.says(r"The probe goes to (C.), whose posterior there is (over )?#\.")
def _(case, name, over, posterior):
    p = beliefs(case)[0][only_winner(case, name)]
    assert p > posterior if over else posterior == p


def test_regions():
    ties = [{"sigma": 1, "probe": [(0, -6)]}, {"probe": [(0, -0.5)]}, {"probe": [(0, -0.5)], "theta": 0.7}]
    regions.check(*ties, {"miss_cost": 20, "probe": [(0.5, 0)]}, {"probe": [(1.5, 0)]}, count=40)


matrix = Claims("loss-matrix")
matrix.says(CERTAIN)(certain)


@cache
def cut_rates(data):
    """Boundaries, and the shares of the sick and of the healthy above each."""
    if data == "clinic":
        return X, ndtr(2 - X), ndtr(-X)
    x, benign = load_breast_cancer(return_X_y=True)
    cuts = np.concatenate([[0], np.convolve(np.unique(x[:, 0]), [0.5, 0.5], "valid"), [99]])
    return cuts, *((x[benign == k, 0] > cuts[:, None]).mean(axis=1) for k in (0, 1))


def costs(case, loss=None, *, treat_low=False):
    """The expected loss of each boundary."""
    loss = loss or case.loss or ((0, case.miss_cost), (1, 0))
    prior, (_, *above) = case.prior if case.data == "clinic" else 212 / 569, cut_rates(case.data)
    treated = [1 - share if treat_low else share for share in above]
    sick, healthy = (row[0] * share + row[1] * (1 - share) for row, share in zip(loss, treated, strict=True))
    return prior * sick + (1 - prior) * healthy


def cheapest(case):
    return min(costs(case).min(), costs(case, treat_low=True).min())


def mistakes(case):
    return costs(case, ((0, 1), (1, 0)))


def first_least(values):
    return np.flatnonzero(values <= values.min() + 1e-13)[0]


@matrix.says(r"With these losses, the test result does not change the decision\.")
def _(case):
    assert min(costs(case)[[0, -1]]) == pytest.approx(cheapest(case))


@matrix.says(r"It is best to treat (nobody|everyone), with an expected loss of #\.")
def _(case, who, loss):
    assert loss == costs(case)[0 if who == "everyone" else -1] == pytest.approx(cheapest(case))


@matrix.says(
    r"This matrix charges more for right decisions than for wrong ones\. "
    r"So the best rule treats patients with low results, with an expected loss of #\."
)
def _(case, loss):
    assert case.loss[0][0] > case.loss[0][1]
    assert case.loss[1][1] > case.loss[1][0]
    assert costs(case, treat_low=True).min() == cheapest(case)
    assert close(loss, cheapest(case), 2e-4)


@matrix.says(
    r"Here the best boundary also makes the fewest mistakes\. Its error rate is #, and its expected loss is #\."
)
def _(case, error, loss):
    assert error == mistakes(case).min()
    assert close(loss, cheapest(case), 2e-4)
    assert costs(case)[first_least(mistakes(case))] == pytest.approx(cheapest(case))


@matrix.says(r"The best boundary, #, lies (below|above) the one with the fewest mistakes\.")
def _(case, boundary, side):
    cuts = cut_rates(case.data)[0]
    assert costs(case)[np.abs(cuts - float(boundary)).argmin()] == pytest.approx(cheapest(case), rel=1e-5)
    assert (boundary < cuts[first_least(mistakes(case))]) == (side == "below")


@matrix.says(r"Both have an expected loss of about #\.")
def _(case, loss):
    assert close(loss, cheapest(case), 2e-4)
    assert close(loss, costs(case)[first_least(mistakes(case))], 1e-3)


@matrix.says(r"It lowers the expected loss from # to #, while the error rate goes from # to #\.")
def _(case, before, after, error_before, error):
    accurate = first_least(mistakes(case))
    assert before > after
    assert close(before, costs(case)[accurate], 0.002 * before)
    assert close(after, cheapest(case), 2e-4)
    assert error_before == mistakes(case)[accurate]
    assert close(error, mistakes(case)[first_least(costs(case))], 5e-4)


def test_loss_matrix():
    typed = [
        [(0, 5), (3, 3)],
        [(5, 0), (3, 3)],
        [(7, 7), (3, 1)],
        [(0, 3), (3, 0)],
        [(0.1, 0.4), (0.5, 0.2)],
        [(1, 0), (0, 1)],
    ]
    matrix.check(
        {"miss_cost": 1.05}, *({"loss": loss, "data": data} for loss in typed for data in ("clinic", "cancer"))
    )


reject = Claims("reject")
reject.says(CERTAIN)(certain)


def rejection(case, theta):
    """The ends of the band, the share inside it, and the error outside, from log odds that are a straight line."""
    mean, prior, reach = case.sick_mean, case.prior, np.log(theta / (1 - theta))
    low, high = mean / 2 + (np.log((1 - prior) / prior) + np.array([-reach, reach])) / mean
    wrong = prior * ndtr(low - mean) + (1 - prior) * ndtr(-high)
    right = prior * ndtr(mean - high) + (1 - prior) * ndtr(low)
    above = prior * ndtr(mean - np.array([low, high])) + (1 - prior) * ndtr(-np.array([low, high]))
    below = prior * ndtr(np.array([low, high]) - mean) + (1 - prior) * ndtr([low, high])
    inside = above[0] - above[1] if low > 0 else below[1] - below[0]
    return low, high, inside, wrong / (wrong + right)


@reject.says(
    r"No posterior can exceed 1, so everyone is rejected\. There are no mistakes, because there are no decisions\."
)
def _(case):
    assert case.theta == 1
    assert case.scene.readouts["rejected"].value == pytest.approx(1)


@reject.says(r"There is no doubt, so nobody is rejected\.")
def _(case):
    assert case.prior in (0, 1)
    assert case.scene.readouts["rejected"].value == 0


@reject.says(
    r"The classes are identical, so every posterior equals its prior\. "
    r"(Neither is above θ, so everyone|The larger one is above θ, so nobody) is rejected\."
)
def _(case, outcome):
    prior, theta = Fraction(str(case.prior)), Fraction(str(case.theta))
    assert case.sick_mean == 0
    assert (max(prior, 1 - prior) <= theta) == outcome.endswith("everyone")


@reject.says(r"The larger posterior is never below ½, so θ = # rejects nobody, and the error rate stays at #\.")
def _(case, theta, error):
    assert theta == case.theta <= 0.5
    assert error == rejection(case, 0.5)[3]


@reject.says(
    r"Results from # to # are rejected, so the rejection rate is #\. "
    r"The error rate among the rest is #, compared with # when nobody is rejected\."
)
def _(case, *printed):
    assert printed == (*rejection(case, case.theta), rejection(case, 0.5)[3])


def test_reject():
    priors = [n / 20 for n in range(1, 20)]
    reject.check(*({"sick_mean": 0, "prior": p, "theta": round(max(p, 1 - p), 2)} for p in priors))


regression = Claims("regression-loss")


def target_density(case, t):
    if case.shape == "bell":
        return np.exp(-((t - 2 * (case.x - 0.75) ** 3 - 0.6 * (case.x - 0.75)) ** 2) / 0.18) / np.sqrt(0.18 * np.pi)
    if case.shape == "skewed":
        return np.exp(case.x - 1 - t) * (t >= case.x - 1)
    return (0.7 * np.exp(-12.5 * (t - case.x) ** 2) + 0.3 * np.exp(-12.5 * (t + case.x) ** 2)) / np.sqrt(0.08 * np.pi)


def average(case, function, kink=0):
    low, high = (case.x - 1, 45) if case.shape == "skewed" else (-4, 4)
    breaks = [kink] if low + 1e-9 < kink < high else None
    return integrate.quad(lambda t: function(t) * target_density(case, t), low, high, points=breaks, limit=200)[0]


def minkowski(case, y):
    return average(case, lambda t: abs(y - t) ** case.q, y)


def assert_lowest(case, best):
    rivals = [best - 0.01, best + 0.01, case.x, -case.x, 0, case.x - 1]
    assert minkowski(case, best) < min(minkowski(case, y) for y in rivals) + 2e-6


@regression.says(r"The expected squared loss is lowest at the mean, #\.")
def _(case, best):
    assert case.q == 2
    assert best == average(case, lambda t: t)
    assert_lowest(case, best)


@regression.says(r"The expected absolute loss is lowest at the median, #\.")
def _(case, best):
    assert case.q == 1
    assert average(case, lambda t: t < best, best) == pytest.approx(0.5, abs=0.002)
    assert_lowest(case, best)


@regression.says(r"With q = # the expected loss is lowest at #\. The mode is #\.")
def _(case, q, best, mode):
    assert q == case.q
    assert_lowest(case, best)
    assert close(mode, X[target_density(case, X).argmax()], 0.0025)


def least_loss(case):
    best = case.scene.actions["Go to the best"]["prediction"]
    return optimize.minimize_scalar(
        lambda y: minkowski(case, y), bounds=(best - 0.2, best + 0.2), options={"xatol": 1e-3}
    ).fun


@regression.says(r"Your prediction is just as good\. The remaining loss of # comes from the spread of t\.")
def _(case, least):
    assert least == minkowski(case, case.prediction)
    assert close(least, least_loss(case), 1e-5)


@regression.says(r"Your prediction of # has an expected loss of #, and the best has #\.")
def _(case, prediction, loss, least):
    assert (prediction, loss) == (case.prediction, minkowski(case, case.prediction))
    assert close(least, least_loss(case), 1e-5)
    assert least < loss


def test_regression_loss():
    regression.check({"shape": "skewed", "q": 4, "x": 1.5}, {"shape": "skewed", "q": 1}, count=30)


classifiers = Claims("classifiers")
VOTERS = (31, 21, 15, 11, 9, 7, 5, 3, 1)


def cases_of(case, *, edited=True):
    return sample_of(case.data, case.seed, case.points if edited else (), case.own)


def predictions(model, level, x, labels, points):
    present = np.unique(labels)
    if model == "neighbours":
        distances = ((points[:, None] - x) ** 2).sum(axis=-1)
        voting = distances <= np.sort(distances)[:, min(VOTERS[level - 1], len(x)) - 1, None] * (1 + 1e-9)
        return present[np.argmax([voting[:, labels == k].sum(axis=1) for k in present], axis=0)]
    if model == "logistic":
        phi, asked = (PolynomialFeatures(level).fit_transform(each) for each in (x, points))
        size = np.sqrt((phi**2).mean(axis=0))
        size[size < 1e-6] = 1
        fit = LogisticRegression(C=200 if len(present) == 2 else 100, fit_intercept=False, solver="newton-cg", tol=1e-8)
        return fit.fit(phi / size, labels).predict(asked / size)
    groups = [x[labels == k] for k in present]
    own = [np.cov(group.T, bias=True) if len(group) > 1 else np.zeros((2, 2)) for group in groups]
    shared, scores = np.average(own, axis=0, weights=list(map(len, groups))), []
    for group, covariance in zip(groups, own, strict=True):
        blend = (level - 1) / 8 if len(group) >= 3 else 0
        sigma = blend * covariance + (1 - blend) * shared + 1e-6 * np.eye(2)
        scores.append(np.log(len(group)) + stats.multivariate_normal(group.mean(axis=0), sigma).logpdf(points))
    return present[np.argmax(scores, axis=0)]


@cache
def error_rates(sample, model, level):
    data = class_data(*sample)
    wrong = predictions(model, level, data.x, data.labels, np.vstack([data.x, data.test_x])) != [
        *data.labels,
        *data.test_labels,
    ]
    return wrong[: len(data.x)].mean(), wrong[len(data.x) :].mean()


def level_of(case):
    return min(case.flexibility, case.scene.limits["flexibility"])


def rates_at(case, level=None, *, edited=True):
    return error_rates(cases_of(case, edited=edited), case.model, int(level or level_of(case)))


def class_sizes(case):
    return np.unique(class_data(*cases_of(case)).labels, return_counts=True)[1]


def drawn_regions(case):
    return sum(len(fill.x) > 0 for fill in case.scene.panels[0].marks[:3])


@classifiers.says(r"The training error is #, and the (test|held-out) error is #\.")
def _(case, train, name, test):
    assert (name == "held-out") == (bool(case.own) or case.data == "wine")
    assert (train, test) == rates_at(case)


@classifiers.says(r"Before your edits, the test error was #\.")
def _(case, before):
    assert before == rates_at(case, edited=False)[1]


def least_test_error(case):
    return min(rates_at(case, level)[1] for level in range(1, case.scene.limits["flexibility"] + 1))


@classifiers.says(r"No other flexibility does much better with this model\.")
def _(case):
    assert rates_at(case)[1] < least_test_error(case) + 0.0101


@classifiers.says(r"(?:The model is (under|over)-fitting\. )?Flexibility # lowers the [\w-]+ error to #\.")
def _(case, kind, best, least):
    (train, test), (best_train, best_test) = rates_at(case), rates_at(case, best)
    assert least == best_test == least_test_error(case) < test - 0.01
    if kind == "under":
        assert level_of(case) < best
        assert train > best_train
    if kind == "over":
        assert level_of(case) > best
        assert train < min(best_train, test)


@classifiers.says(r"Every point is of one class, so that class gets the whole plane\. Add a point of another class\.")
def _(case):
    assert len(class_sizes(case)) == drawn_regions(case) == 1
    assert case.scene.panels[0].adds


@classifiers.says(
    r"With k = # and only # training points, every point takes part in every vote\. So one class gets the whole plane\."
)
def _(case, k, count):
    assert k == VOTERS[case.flexibility - 1] >= class_sizes(case).sum() == count
    assert drawn_regions(case) == 1


@classifiers.says(r"One class has only # training points?\.")
def _(case, count):
    assert count == class_sizes(case).min()


@classifiers.says(r"That is too few to estimate its own covariance, so it uses the shared one\.")
def _(case):
    assert (case.model, class_sizes(case).min() < 3) == ("gaussian", True)
    assert case.scene.readouts["test_error"].value == pytest.approx(rates_at(case)[1])


@classifiers.says(r"That is very little evidence, so do not trust the shape of its region\.")
def _(case):
    assert class_sizes(case).min() < 3


@classifiers.says(r"It can never get more than half of the # votes\.")
def _(case, k):
    assert k == VOTERS[case.flexibility - 1] >= 2 * class_sizes(case).min()


def test_classifiers():
    classifiers.check({"flexibility": 1, "data": "blobs"}, {"points": LONE_POINT}, count=10)
