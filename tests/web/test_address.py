import pytest

from bioqa.directory import Filter, Search
from bioqa.web.address import DIRECTORY, Address


def test_an_address_holds_the_whole_search():
    filters = (Filter("studied_at", "Texas A&M"), Filter("field.cost centre", "50% = ½"), Filter("studied_at", "MIT"))
    address = Address("people", search=Search("C++ #1?", filters, "surname"), page=2)
    assert Address.parse(str(address).removeprefix("./")) == address


@pytest.mark.parametrize("rest", ["page=-3", "page=x", "page=²", "sort=age", "utm_source=mail", "q=+"])
def test_what_is_not_understood_is_passed_over(rest):
    assert Address.parse(f"?tab=people&{rest}") == DIRECTORY


def test_changing_the_search_returns_to_the_first_page():
    assert DIRECTORY.at_page(3).with_filter("degree", "Doctorate").without(Filter("degree", "Doctorate")) == DIRECTORY
