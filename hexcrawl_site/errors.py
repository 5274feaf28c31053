"""Django's last-resort answers: pages for people, and under /api/ the API's own error form."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.common import CommonMiddleware
from django.views import defaults


def in_api(path: str) -> bool:
    return path.startswith("/api/")


def refusal(path: str, status: int, code: str, detail: str) -> HttpResponse:
    if in_api(path):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    return HttpResponse(detail, status=status, content_type="text/plain; charset=utf-8")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        detail = "This server does not answer to that name. Whoever runs it can set PUBLIC_URL to this address."
        return refusal(request.path, 400, "unknown_host", detail)
    if in_api(request.path):
        return refusal(request.path, 400, "bad_request", "The request could not be read.")
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if in_api(request.path):
        hint = "" if request.path.endswith("/") else " The API's addresses end with a slash."
        return refusal(request.path, 404, "not_found", f"There is nothing at this address.{hint}")
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if in_api(request.path):
        return refusal(request.path, 500, "server_error", "The server failed. Its log says why.")
    return defaults.server_error(request)


class Slashes(CommonMiddleware):
    """A client that follows a redirect turns its POST into a GET, and would take the answer for success."""

    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        reading = request.method in ("GET", "HEAD")
        return (reading or not in_api(request.path)) and super().should_redirect_with_slash(request)
