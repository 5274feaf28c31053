from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import CharField, Count, UUIDField

from campaigns.access.models import Campaign, Seat
from campaigns.common.compiled import CompiledQuery, Parameter


def test_it_gives_what_the_queryset_gives_for_each_value(cast):
    seats = Seat.objects.select_related("campaign").annotate(held=Count("tokens")).exclude(name="%s").order_by("pk")
    query = CompiledQuery(seats.filter(campaign=Parameter("id", UUIDField), role=Parameter("role", CharField)))

    def facts(rows):
        return [(seat.pk, seat.created, seat.held, seat.campaign.house_rules) for seat in rows]

    for role in ("referee", "player", "' OR 1=1 --"):
        expected = facts(seats.filter(campaign=cast.campaign, role=role))
        assert facts(query.all(id=cast.campaign.pk, role=role)) == expected
        assert facts(query.all(id=str(cast.campaign.pk), role=role)) == expected
        assert bool(expected) == role.isalpha()


@pytest.mark.django_db(transaction=True)
def test_threads_share_one_and_each_gets_its_own_rows():
    ids = [Campaign.objects.create(name=str(n), ruleset="acks").pk for n in range(8)]
    query = CompiledQuery(Campaign.objects.filter(pk=Parameter("id", UUIDField)).values_list("name", flat=True))

    def names(id):
        try:
            return {query.first(id=id) for _ in range(20)}
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(names, ids)) == [{str(n)} for n in range(8)]
