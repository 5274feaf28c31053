"""The OpenAPI schema. It is loaded only when someone asks for it."""

from typing import Any

from hexcrawl_site.openapi import bodies, examples, kinds, sheets, webhooks


def complete(result: dict[str, Any], **context: object) -> dict[str, Any]:
    """drf-spectacular's postprocessing hook."""
    shapes = result["components"]["schemas"]
    kinds.add_orders(shapes)
    kinds.add_events(shapes)
    kinds.add_messages(shapes)
    sheets.add_sheets(shapes)
    result["webhooks"] = webhooks.described()
    bodies.allow_what_was_read(result)
    bodies.suit_generated_clients(result)
    examples.add_examples(result)
    result["components"]["schemas"] = dict(sorted(shapes.items()))
    return result
