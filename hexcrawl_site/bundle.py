"""Joins small scripts and style sheets, since a phone spends longer asking for fifty files than reading them.

A style sheet takes in those that it imports. The modules that every map needs go into one bundle.
There each is a function, which `$load` runs once, when it is first imported. A module's own address still serves it,
by way of the bundle, so a page has only one copy of it.
"""

import re

from campaigns.common.scripts import BUNDLE, IMPORT, bundled, resolve, source_of

_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
_CANNOT_JOIN = re.compile(r"^(?:import|export|await) .*", re.MULTILINE)
_LAZY_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
_STYLE_COMMENT = re.compile(r"^[ \t]*/\*.*?\*/\s*", re.MULTILINE | re.DOTALL)


def style_sheet(name: str) -> str:
    """Without the comments that begin a line."""
    source = _STYLE_COMMENT.sub("", source_of(name))
    return _STYLE_IMPORT.sub(lambda imported: style_sheet(resolve(imported[1], name)), source)


def bundle() -> str:
    # The brackets round each function ask a browser to compile it at once, off its main thread.
    modules = "".join(f'"{name}": (function () {{\n{_body(name)}\n}}),\n' for name in bundled())
    return (
        f"const $modules = {{\n{modules}}};\n"
        "const $loaded = {};\n"
        "export const $load = (name) => ($loaded[name] ??= $modules[name]());\n"
    )


def served(name: str) -> str:
    """A module as its own address serves it."""
    source = source_of(name)
    script = f'export const {_exports(source)} = $load("{name}");' if name in bundled() else _with_loads(source, name)
    to_bundle = "../" * name.count("/") or "./"
    return script if script == source else f'import {{ $load }} from "{to_bundle}{BUNDLE}";\n{script}'


def _body(name: str) -> str:
    source = source_of(name)
    body = _EXPORT.sub(r"\1", _with_loads(source, name))
    if statement := _CANNOT_JOIN.search(body):
        raise ValueError(f"{name} is bundled, and so cannot have this line: {statement[0]}")
    body = body.replace("import.meta.url", f'new URL("{name}", import.meta.url).href')
    body = _LAZY_IMPORT.sub(lambda lazy: f'import("./{resolve(lazy[1], name)}")', body)
    return f"{body}\nreturn {_exports(source)};"


def _exports(source: str) -> str:
    return "{ " + ", ".join(name for _, name in _EXPORT.findall(source)) + " }"


def _with_loads(source: str, importer: str) -> str:
    def load(statement: re.Match[str]) -> str:
        module, names = resolve(statement["path"], importer), statement["names"] or "{}"
        if module not in bundled() or not names.startswith("{"):
            return statement[0]
        return f'const {names.replace(" as ", ": ")} = $load("{module}");'

    return IMPORT.sub(load, source)
