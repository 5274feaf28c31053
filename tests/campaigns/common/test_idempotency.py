import pytest
from cryptography.fernet import Fernet
from django.urls import reverse
from django.utils import timezone

from campaigns.common.idempotency import TIMEOUT, InProgress, record_done, run_once
from campaigns.common.models import IdempotencyRecord
from campaigns.maps.models import MapHex


def slowly(act):
    return run_once("key", "grow", act, slow=True)


def wait_it_out():
    IdempotencyRecord.objects.update(created=timezone.now() - TIMEOUT)


def test_the_key_of_work_that_was_killed_comes_free_but_an_answer_stays(db):
    slowly(lambda: b"first")
    IdempotencyRecord.objects.update(response=b"")  # what a killed process leaves
    with pytest.raises(InProgress):
        slowly(lambda: b"too soon")
    for text in (b"second", b"third"):
        wait_it_out()
        assert slowly(lambda text=text: text) == b"second"


def test_work_that_was_given_up_for_dead_leaves_its_retrys_answer_alone(db):
    def dawdle():
        wait_it_out()
        slowly(lambda: b"retry")
        return b"late"

    assert [slowly(dawdle), slowly(dawdle)] == [b"late", b"retry"]


def test_work_that_was_given_up_for_dead_cannot_be_committed_beside_its_retry(db):
    def dawdle():
        wait_it_out()
        slowly(lambda: b"retry")
        record_done()

    with pytest.raises(InProgress):
        slowly(dawdle)
    assert slowly(dawdle) == b"retry"


@pytest.mark.parametrize("route", ["api-edits", "api-undo-edit", "api-recaps"])
def test_work_whose_answer_was_lost_is_not_done_again(cast, monkeypatch, route):
    def post(route, **headers):
        url = reverse(route, args=[cast.campaign.pk, cast.party.pk if route == "api-recaps" else cast.map.pk])
        body = {"type": "grow", "side": "east", "count": 1} if route == "api-edits" else {}
        return cast.referee.client.post(url, body, "application/json", headers=headers)

    def standing():
        return MapHex.objects.count(), cast.party.recaps.count()

    for _ in range(2):
        post("api-edits")
    before, key = standing(), {"Idempotency-Key": "once"}
    with monkeypatch.context() as patched:
        patched.setattr(Fernet, "encrypt", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            post(route, **key)
    done = standing()

    assert post(route, **key).json()["code"] == "key_in_use"
    wait_it_out()
    assert post(route, **key).json()["code"] == "already_done"
    assert standing() == done != before
