"""What a release offered, against what is offered today. Each function yields a line for each
thing that is gone, changed or narrower; an addition yields nothing."""

import math
from dataclasses import dataclass, field

# These keep their type but not their value: wording, the time of day, and measured times.
MAY_CHANGE = {"message", "text", "title", "seen_at", "starts", "ends", "preparing"}
MAY_CHANGE |= {"ms_a_decision", "slowest_ms"}
MAY_GROW = {"can", "mentions", "metrics", "members"}


def lost_values(old, new, where, name=None):
    """Compare JSON values."""
    if _kind(old) != _kind(new):
        yield f"{where} was {old!r:.80}, and is {new!r:.80}"
    elif isinstance(old, dict):
        for key in old:
            if key in new:
                yield from lost_values(old[key], new[key], f"{where}.{key}", key)
            else:
                yield f"{where}.{key} is gone"
    elif name in MAY_GROW:
        yield from (f"{where} has lost {item!r}" for item in old if item not in new)
    elif isinstance(old, list) and len(old) == len(new):
        for index, items in enumerate(zip(old, new, strict=True)):
            yield from lost_values(*items, f"{where}[{index}]")
    elif isinstance(old, list):
        yield f"{where} had {len(old)} items, and has {len(new)}"
    elif name not in MAY_CHANGE and old != new:
        yield f"{where} was {old!r:.80}, and is {new!r:.80}"


def lost_fields(old, new, where):
    """Compare JSON by its fields and their types alone. A null stands for any type."""
    if old is None or new is None:
        return
    if _kind(old) != _kind(new):
        yield f"{where} was {_kind(old)}, and is {_kind(new)}"
    elif isinstance(old, dict):
        for key in old:
            if key in new:
                yield from lost_fields(old[key], new[key], f"{where}.{key}")
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(old, list):
        pairs = zip(old, new, strict=False)
        yield from sorted({line for pair in pairs for line in lost_fields(*pair, f"{where}[]")})


def _kind(value):
    if type(value) in (int, float):
        return "number"
    names = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}
    return names[type(value)]


def lost_parameters(old, new, where):
    """Compare signatures. A parameter is {name, position, by_name, required, default}."""
    today = {parameter["name"]: parameter for parameter in new}
    for was in old:
        now = today.pop(was["name"], None)
        if now is None:
            yield f"{where} has lost the parameter {was['name']}"
        elif was["position"] not in (None, now["position"]):
            yield f"{where}: {was['name']} has moved from position {was['position']}"
        elif was["by_name"] and not now["by_name"]:
            yield f"{where}: {was['name']} can no longer be given by name"
        elif now["required"] and not was["required"]:
            yield f"{where}: {was['name']} is now required"
        elif was["default"] not in (None, now["default"]):
            yield f"{where}: the default of {was['name']} is no longer {was['default']!r}"
    yield from (f"{where} now requires {name}" for name in today if today[name]["required"])


def lost_routes(old, new):
    """Compare OpenAPI documents."""
    schemas = Schemas(old, new)
    for name in old["components"]["schemas"].keys() - new["components"]["schemas"].keys():
        yield f"the schema name {name} is gone"
    for path, operations in old["paths"].items():
        for method, was in operations.items():
            where = f"{method.upper()} {path}"
            if now := new["paths"].get(path, {}).get(method):
                yield from _lost_from_operation(schemas, was, now, where)
            else:
                yield f"{where} is gone"


def _lost_from_operation(schemas, was, now, where):
    if was["operationId"] != now["operationId"]:
        yield f"{where}: the operation id {was['operationId']} is now {now['operationId']}"
    yield from schemas.lost_to_senders(_request(was), _request(now), f"{where}: request")
    for status, response in was["responses"].items():
        if status not in now["responses"]:
            yield f"{where} no longer answers {status}"
            continue
        content = now["responses"][status].get("content", {})
        for media, body in response.get("content", {}).items():
            if media in content:
                pair = [body.get("schema", {})], [content[media].get("schema", {})]
                yield from schemas.lost_to_readers(*pair, f"{where}: {status}")
            else:
                yield f"{where} no longer answers {status} with {media}"


def _request(operation):
    """An operation's parameters and its body, as one schema."""
    parts = {f"{part['in']}:{part['name']}": part for part in operation.get("parameters", [])}
    if body := operation.get("requestBody"):
        parts["body"] = body | body["content"]["application/json"]
    return {
        "type": "object",
        "properties": {name: part["schema"] for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part.get("required")],
    }


@dataclass
class _Allowed:
    """What some schemas allow between them, with references followed and unions opened."""

    names: set = field(default_factory=set)
    by_type: dict = field(default_factory=dict)

    def add(self, schema, document):
        if reference := schema.get("$ref"):
            name = reference.rpartition("/")[2]
            self.names.add(name)
            self.add((document.get("$defs") or document["components"]["schemas"])[name], document)
        elif choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
            for choice in choices:
                self.add(choice, document)
        else:
            types = schema.get("type", "any")
            for kind in [types] if isinstance(types, str) else types:
                self.by_type.setdefault(kind, []).append(schema)

    def of_type(self, kind):
        wider = self.by_type.get("number") if kind == "integer" else None
        return self.by_type.get(kind) or wider or self.by_type.get("any", [])


@dataclass
class Schemas:
    """Compares JSON schemas by what a client could send or read, however they are spelt."""

    old_document: dict
    new_document: dict

    def lost_to_senders(self, old, new, where):
        """Whatever could be sent still can, and leaving it out means the same."""
        if old.get("default") not in (None, new.get("default")):
            yield f"{where} had the default {old['default']!r}, and has {new.get('default')!r}"
        was, now = self._allowed([old], [new])
        yield from (f"{where} is no longer named {name}" for name in was.names - now.names)
        for kind, olds in was.by_type.items():
            news = now.of_type(kind)
            if not news:
                yield f"{where} no longer takes the type {kind}"
            elif _values(news) is not None and _values(olds) is None:
                yield f"{where} took any {kind}, and takes only {_values(news)}"
            elif gone := _values_gone(olds, news):
                yield f"{where} no longer takes {gone}"
            else:
                for variant in olds:
                    fits = (list(self._narrowed(variant, other, where)) for other in news)
                    yield from min(fits, key=len)

    def _narrowed(self, old, new, where):
        for bound in ("minimum", "exclusiveMinimum", "minLength", "minItems"):
            if new.get(bound, -math.inf) > old.get(bound, -math.inf):
                yield f"{where} has a higher {bound}: {new[bound]}"
        for bound in ("maximum", "exclusiveMaximum", "maxLength", "maxItems"):
            if new.get(bound, math.inf) < old.get(bound, math.inf):
                yield f"{where} has a lower {bound}: {new[bound]}"
        if new.get("pattern") not in (None, old.get("pattern")):
            yield f"{where} must now match {new['pattern']}"
        if new.get("additionalProperties") is False and old.get("additionalProperties", True):
            yield f"{where} now refuses fields that it ignored"
        for name in set(new.get("required", [])) - set(old.get("required", [])):
            yield f"{where}.{name} is now required"
        for name, schema in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.lost_to_senders(schema, new["properties"][name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
        if _items([old]) and _items([new]):
            pair = {"anyOf": _items([old])}, {"anyOf": _items([new])}
            yield from self.lost_to_senders(*pair, f"{where}[]")

    def lost_to_readers(self, old, new, where):
        """Every field and value can still come, in no new type. Each side is a list of schemas."""
        was, now = self._allowed(old, new)
        yield from (f"{where} is no longer named {name}" for name in was.names - now.names)
        for kind in now.by_type:
            if not was.of_type(kind):
                yield f"{where} may now have the type {kind}"
        for kind, olds in was.by_type.items():
            news = now.of_type(kind)
            if not news and kind not in ("null", "any"):
                yield f"{where} no longer has the type {kind}"
            elif gone := _values_gone(olds, news):
                yield f"{where} is no longer ever {gone}"
            elif _items(olds):
                yield from self.lost_to_readers(_items(olds), _items(news) or [{}], f"{where}[]")
            elif kind == "object":
                yield from self._fields_lost_to_readers(olds, news, where)

    def _fields_lost_to_readers(self, olds, news, where):
        today = _fields(news)
        for name, schemas in _fields(olds).items():
            if name not in today:
                yield f"{where}.{name} is gone"
            elif _always_has(olds, name) and not _always_has(news, name):
                yield f"{where}.{name} may now be left out"
            else:
                yield from self.lost_to_readers(schemas, today[name], f"{where}.{name}")

    def _allowed(self, old, new):
        was, now = _Allowed(), _Allowed()
        was.add({"anyOf": old}, self.old_document)
        now.add({"anyOf": new}, self.new_document)
        return was, now


def _values(schemas):
    """The values that these schemas list, or None if one of them is open."""
    lists = [[each["const"]] if "const" in each else each.get("enum") for each in schemas]
    return None if None in lists else [value for values in lists for value in values]


def _values_gone(olds, news):
    today = _values(news)
    return [value for value in _values(olds) or [] if today is not None and value not in today]


def _items(schemas):
    listed = [item for schema in schemas for item in schema.get("prefixItems", [])]
    return listed + [schema["items"] for schema in schemas if "items" in schema]


def _fields(schemas):
    found = {}
    for schema in schemas:
        for name, described in schema.get("properties", {}).items():
            found.setdefault(name, []).append(described)
        if isinstance(others := schema.get("additionalProperties"), dict):
            found.setdefault("*", []).append(others)
    return found


def _always_has(schemas, name):
    return all(name in schema.get("required", []) for schema in schemas)


def assert_nothing_lost(lines):
    lost = "\n".join(lines)
    if lost:
        raise AssertionError(f"A release offered this, and every later one must:\n{lost}")
