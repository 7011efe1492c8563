from dataclasses import replace
from datetime import date

import pytest

from core.chart.clients import (
    Details,
    NearMatch,
    add_client,
    change_client,
    client_view,
    find_client,
)
from core.domain.errors import Refusal


def test_a_record_number_is_one_clients(records, vault):
    records.client("Leo Park", record_number="A-12")
    with pytest.raises(Refusal, match="record number already"):
        records.client("Ida Moss", record_number="a-12")


def test_an_apostrophe_of_either_kind_is_one_client(records, vault):
    client_id = records.client("Nia D'Arcy")
    assert vault.run(find_client, "nia d’arcy") == client_id
    with pytest.raises(Refusal, match="that name already"):
        records.client("Nia D’Arcy")


@pytest.mark.parametrize(
    "name", ["Zoe Lindqvist", "Lindqvist, Zoë", "Zoë Lindquist", "Ms Zoë Lindqvist"]
)
def test_a_near_match_asks(records, vault, name):
    records.client("Zoë Lindqvist")
    with pytest.raises(NearMatch):
        records.client(name)
    assert vault.run(add_client, Details(name, True), someone_else=True)


def test_a_namesake_leaves_the_first_within_reach(records, vault):
    first, second = records.client("Sam Roy"), records.client("Sam Roy", record_number="2")
    with pytest.raises(Refusal, match="client list"):
        vault.run(find_client, "Sam Roy")
    assert [vault.run(find_client, each) for each in (first, "2")] == [first, second]


def test_no_session_comes_before_the_clients_birth(records, vault):
    client_id = records.client(birth_date=date(2010, 1, 1))
    with pytest.raises(Refusal, match="birth"):
        records.session(client_id, "A quiet week.", ago=365 * 40)
    records.session(client_id, "A quiet week.", ago=30)
    details = replace(vault.run(client_view, client_id).details, birth_date=date.today())
    with pytest.raises(Refusal, match="birth"):
        vault.run(change_client, client_id, details)
