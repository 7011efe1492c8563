import json
from pathlib import Path
from typing import Annotated, get_args, get_origin

import pytest
from pydantic import TypeAdapter, ValidationError

from core.domain import stored
from core.domain.versions import Versioned

# A line for each version. It may gain a term, or a field with a default, and never loses one.
PINNED = Path(__file__).with_name("shapes.jsonl")
SHAPES = {name: kind for name, kind in vars(stored).items() if get_origin(kind) is Annotated}


def fields_of(kind):
    """Each field's type, by the name of the class that has it."""
    schema = TypeAdapter(kind).json_schema()
    classes = schema.get("$defs", {}) | {schema.get("title", ""): schema}
    return {
        name: {field: type_of(each) for field, each in value.get("properties", {}).items()}
        or value.get("enum", [])
        for name, value in classes.items()
    }


def type_of(schema):
    inner = [*schema.get("anyOf", ()), *schema.get("prefixItems", ())]
    inner += [s for key in ("items", "additionalProperties") if (s := schema.get(key))]
    own = schema.get("$ref", "").rpartition("/")[2] or schema.get("type", "one of")
    return f"{own}[{', '.join(map(type_of, inner))}]" if inner else own


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_changes_only_with_its_version(name):
    version = get_args(SHAPES[name])[-1].number
    rows = map(json.loads, PINNED.read_text(encoding="utf-8").splitlines())
    pinned = {(row["name"], row["version"]): row["fields"] for row in rows}
    assert fields_of(SHAPES[name]) == pinned[name, version]


def test_older_json_passes_through_each_upgrade_in_turn_and_newer_is_refused():
    shape = TypeAdapter(Annotated[list[int], Versioned(lambda old: [old], lambda old: [*old, 0])])
    assert shape.validate_json("7") == [7, 0]
    assert shape.validate_json('{"version": 2, "value": [7]}') == [7, 0]
    assert shape.validate_json(shape.dump_json([7])) == [7]
    with pytest.raises(ValidationError):
        shape.validate_json('{"version": 4, "value": []}')


@pytest.mark.parametrize(("position", "name"), [(0, "exploration"), (2, "action"), (3, None)])
def test_a_course_in_format_one_gains_the_names_of_its_stages(position, name):
    old = {"protocol": "integrative", "stage": position, "endings": {"0": "met"}}
    course = TypeAdapter(stored.Course).validate_json(json.dumps(old))
    assert (course.stage, course.endings) == (name, {"exploration": "met"})
