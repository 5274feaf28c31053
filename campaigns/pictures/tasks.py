import uuid

from celery import shared_task

from campaigns.pictures.cutting import cut_original


@shared_task
def cut_picture(picture_id: str) -> None:
    cut_original(uuid.UUID(picture_id))
