"""Reading and writing YAML 1.2, in which the name `No` is not false, within our limits."""

import io
from typing import Any

from sim import limits
from sim.errors import InputError, check_depth, quoted

TAG = "tag:yaml.org,2002:"
PLAIN_TAGS = ("str", "int", "float", "bool", "null", "seq", "map", "merge")


def library() -> Any:
    from ruamel.yaml import YAML

    # Its parser in C reads YAML 1.1, and crashes on deep nesting.
    yaml: Any = YAML(typ="safe", pure=True)
    yaml.default_flow_style = yaml.sort_base_mapping_type_on_output = False
    return yaml


def load_yaml(text: str) -> Any:
    """The one document in the text, or None. Keys are always text, and tags make no objects."""
    from ruamel.yaml.error import YAMLError

    yaml = library()
    try:
        documents = [node for node in yaml.compose_all(text) if node.value != ""]
        if len(documents) > 1:
            raise InputError("this holds several YAML documents. Remove the --- between them.")
        for node in documents:
            Checker().weigh(node, 1)
            return yaml.constructor.construct_document(node)
    except RecursionError:
        check_depth(limits.NESTING + 1)
    except InputError:
        raise
    except (YAMLError, ValueError, LookupError, AssertionError) as error:
        raise not_yaml(error, text) from None
    return None


def dump_yaml(value: object) -> str:
    library().dump(value, text := io.StringIO())
    return text.getvalue()


def not_yaml(error: Exception, text: str) -> InputError:
    mark = getattr(error, "problem_mark", None)
    fault = getattr(error, "problem", None) or getattr(error, "reason", "a value is malformed")
    number = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
    tabbed = "".join(text.split("\n")[number - 1 : number]).lstrip(" ").startswith("\t")
    cure = "Indent with spaces, not tabs." if tabbed else "Check the indentation and the quotes."
    return InputError(f"this is not valid YAML ({fault[:200]}). {cure}", f"line {number}")


class Checker:
    """Weighs nodes before they are built: a few aliases can stand for more than memory holds."""

    def __init__(self) -> None:
        self.weights: dict[int, int] = {}
        self.repeated = 0

    def weigh(self, node: Any, depth: int) -> int:
        """In characters."""
        if id(node) in self.weights:
            self.repeated += self.weights[id(node)]
            if self.repeated > limits.REPEATED:
                problem = (
                    f"the aliases repeat more than the limit of {limits.REPEATED:,} characters"
                )
                raise at(node, f"{problem}. Use fewer aliases.")
            return self.weights[id(node)]
        check_depth(depth - (node.id == "scalar"))
        settle_tag(node)
        inner = keys_and_values(node) if node.id == "mapping" else node.value
        size = len(inner) if node.id == "scalar" else sum(self.weigh(n, depth + 1) for n in inner)
        self.weights[id(node)] = 1 + size
        return 1 + size


def settle_tag(node: Any) -> None:
    if node.tag in (f"{TAG}timestamp", f"{TAG}value"):
        node.tag = f"{TAG}str"
    if node.tag.removeprefix(TAG) not in PLAIN_TAGS:
        raise at(node, f"the tag {quoted(node.tag)} is not read. Put the text in quotes.")


def keys_and_values(mapping: Any) -> list[Any]:
    seen = set()
    for key, _ in mapping.value:
        if key.id != "scalar":
            raise at(key, "a key must be plain text. Put it in quotes.")
        if key.value in seen:
            raise at(key, f"the key {quoted(key.value)} is given twice. Keep one.")
        seen.add(key.value)
        # A side may be named 09.
        key.tag = f"{TAG}{'merge' if key.value == '<<' else 'str'}"
    return [node for pair in mapping.value for node in pair]


def at(node: Any, problem: str) -> InputError:
    return InputError(problem, f"line {node.start_mark.line + 1}")
