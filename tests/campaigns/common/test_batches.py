import pytest
from django.db import connection

from campaigns.access.models import User
from campaigns.common.batches import unflushed_transaction


def test_an_unflushed_transaction_is_atomic_and_leaves_later_commits_durable(transactional_db):
    def setting():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW synchronous_commit")
            return cursor.fetchone()

    def fail():
        with unflushed_transaction():
            User.objects.create(username="half")
            raise KeyError

    usual = setting()
    with pytest.raises(KeyError):
        fail()
    with unflushed_transaction():
        User.objects.create(username="whole")
    assert ([user.username for user in User.objects.all()], setting()) == (["whole"], usual)
