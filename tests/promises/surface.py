"""The public surface as a tree of names, and the changes to it that would break a program.

A node maps each name to what that offers in turn: a command to its flags, a field to its types.
"""

import asyncio
import inspect
import typing
from dataclasses import fields, is_dataclass
from pathlib import Path

import click
from pydantic import BaseModel

import lazarus
from lazarus.service.cli import main
from lazarus.service.http.app import create_app
from lazarus.service.http.replica import Replica
from lazarus.service.mcp import create_server
from lazarus.settings import Settings

#: Stands under whatever a caller must give.
REQUIRED = "(required)"
_MOST_ARGUMENTS = 3
_QUESTION = "What was Nonesuch's revenue in FY2024?"


def breaks(released, current, path=()):
    """A line for each name that has gone, and each that a caller must now give."""
    for name in released:
        if name not in current and name != REQUIRED:
            yield f"{' > '.join((*path, name))}: gone"
    for name, node in current.items():
        if REQUIRED in node and REQUIRED not in released.get(name, {}):
            yield f"{' > '.join((*path, name))}: now required"
        if name in released:
            yield from breaks(released[name], node, (*path, name))


def read_surface(home):
    """The surface of the `lazarus` that is imported. `home` is an empty folder to try it in."""
    with lazarus.Lazarus(home, dense=False, rerank=False) as app:
        settings = Settings.model_json_schema()
        return {
            **dict(_python(app)),
            **dict(_commands(main, "lazarus")),
            **dict(_routes(create_app(Replica(app._engine)))),
            **dict(_tools(create_server(app._engine))),
            "settings": _shape(settings, settings, given=True),
        }


def _python(app):
    yield "exports", {name: {} for name in lazarus.__all__ if hasattr(lazarus, name)}
    for name, method in inspect.getmembers(type(app), inspect.isfunction):
        if not name.startswith("_") or name.endswith("__"):
            yield f"Lazarus.{name}", _parameters(method)
    results = {
        "ingest": app.ingest(Path(lazarus.__file__).parent / "sample", vectors=False),
        "search": app.search(_QUESTION)[0],
        "ask": app.ask(_QUESTION),
        "verify": app.verify(_QUESTION, "$1 million"),
    }
    for name, result in results.items():
        yield f"result of Lazarus.{name}", _attributes(type(result))


def _parameters(function):
    """Each way to pass an argument: by name, by position, or both."""
    node = {}
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            node[f"any {parameter.kind.description}"] = {}
            continue
        ways = node[parameter.name] = _required(parameter.default is parameter.empty)
        if parameter.kind != parameter.POSITIONAL_ONLY:
            ways["by name"] = {}
        if parameter.kind != parameter.KEYWORD_ONLY:
            ways[f"at position {position}"] = {}
    return node


def _attributes(kind):
    """The fields and properties of a result's type, and theirs in turn."""
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        inner = {name: field.annotation for name, field in kind.model_fields.items()}
    elif is_dataclass(kind):
        inner = {field.name: field.type for field in fields(kind)}
    else:
        return _merged(map(_attributes, typing.get_args(kind)))
    for name in set(dir(kind)) - set(dir(BaseModel)):
        if isinstance(getattr(kind, name), property) and not name.startswith("_"):
            inner[name] = None
    return {name: _attributes(annotation) for name, annotation in inner.items()}


def _commands(command, name):
    """Users never type an argument's name, so only how many a command takes is kept."""
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    least = sum(max(p.nargs, 1) for p in arguments if p.required)
    most = sum(p.nargs if p.nargs > 0 else _MOST_ARGUMENTS for p in arguments)
    node = {f"with {count} arguments": {} for count in range(least, most + 1)}
    for option in (p for p in command.params if isinstance(p, click.Option)):
        uses = ["alone" if option.is_flag else "with a value", *getattr(option.type, "choices", ())]
        uses += ["repeated"] * option.multiple
        for flag in option.opts + option.secondary_opts:
            node[flag] = {str(use): {} for use in uses} | _required(option.required)
    yield name, node
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from _commands(command.get_command(context, child), f"{name} {child}")


def _routes(app):
    description = app.api_doc
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            yield f"{method.upper()} {path}", _operation(operation, description)
    pages = (rule.rule for rule in app.url_map.iter_rules() if not rule.rule.startswith("/v1"))
    yield "pages", {page: {} for page in pages if "<" not in page}


def _operation(operation, description):
    node = {
        f"{parameter['in']} {parameter['name']}": _required(parameter.get("required"))
        | _shape(parameter["schema"], description, given=True)
        for parameter in operation.get("parameters", ())
    }
    for media, body in operation.get("requestBody", {}).get("content", {}).items():
        node[f"takes {media}"] = _shape(body.get("schema", {}), description, given=True)
    for status, response in operation["responses"].items():
        for media, body in response.get("content", {}).items():
            node[f"{status} {media}"] = _shape(body.get("schema", {}), description, given=False)
    return node


def _tools(server):
    for tool in asyncio.run(server.list_tools()):
        yield f"tool {tool.name}", _shape(tool.input_schema, tool.input_schema, given=True)
        returned = _shape(tool.output_schema, tool.output_schema, given=False)
        yield f"result of tool {tool.name}", returned


def _shape(schema, document, *, given):
    """The fields and types of a JSON Schema; for what callers give, also its choices and needs."""
    if "$ref" in schema:
        target = document
        for step in schema["$ref"].split("/")[1:]:
            target = target[step]
        return _shape(target, document, given=given)
    parts = [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("prefixItems", ())]
    parts += [schema["items"]] if schema.get("items") else []
    node = _merged(_shape(part, document, given=given) for part in parts)
    if "type" in schema and (given or schema["type"] != "null"):
        node[f"({schema['type']})"] = {}
    if given:
        choices = [schema["const"]] if "const" in schema else schema.get("enum", ())
        node |= {f"={choice}": {} for choice in choices}
    for name, field in schema.get("properties", {}).items():
        needed = given and name in schema.get("required", ())
        node[name] = _shape(field, document, given=given) | _required(needed)
    return node


def _merged(nodes):
    merged = {}
    for node in nodes:
        for name, inner in node.items():
            merged[name] = _merged([merged.get(name, {}), inner])
    return merged


def _required(needed):
    return {REQUIRED: {}} if needed else {}
