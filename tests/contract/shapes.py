from jsonschema import Draft202012Validator

from tests.contract.copies import generated


def faults(value, shape):
    """Why a value does not fit a shape of the schema, which is given by its name or in full."""
    shape = {"$ref": f"#/components/schemas/{shape}"} if isinstance(shape, str) else shape
    validator = Draft202012Validator(
        shape | {"components": generated()["components"]}, format_checker=Draft202012Validator.FORMAT_CHECKER
    )
    return [f"{fault.json_path}: {fault.message[:300]}" for fault in validator.iter_errors(value)]
