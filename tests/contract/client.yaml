# For openapi-python-client, which knows none of these kinds of file: they are bytes.
package_name_override: hexcrawl_client
content_type_overrides:
  image/png: application/octet-stream
  image/svg+xml: application/octet-stream
  image/webp: application/octet-stream
  application/toml: application/octet-stream
  application/zip: application/octet-stream
