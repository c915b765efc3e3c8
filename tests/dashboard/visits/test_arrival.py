"""Where an address leads."""

from dashboard.visits.arrival import arrive
from dashboard.visits.visit import Visit
from pages.course.chapter import DEMOS, TOPIC_OF


def test_a_query_that_was_carried_over_from_the_page_before_is_passed_over():
    visit, page, query = Visit(), TOPIC_OF["likelihood"], {"demo": "degree", "degree": "7"}
    assert arrive(visit, page, query).notices == ["This page has no demo “degree”."]
    visit.remember(DEMOS["degree"], DEMOS["degree"].defaults)
    arrival = arrive(visit, page, query)
    assert (arrival.notices, arrival.resumes, arrival.state) == ([], True, DEMOS["likelihood"].defaults)
    assert arrival.query == query
