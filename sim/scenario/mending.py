"""Mending the syntax of TOML and JSON that went through a web page or a word processor.

Only a text that its parser has refused is mended, and never inside its quotes. Every line keeps its
number. Each pattern takes an unclosed quote to the end of its line, so that no text is read twice.
"""

import json
import re

from sim import limits
from sim.errors import InputError
from sim.scenario.schema.spelling import DASHES, SPACING

TEXT = r'"(?:[^"\\\n]|\\.)*+"?'
TOML_KEPT = (
    rf"""\#.*|"{{3}}(?:[^"\\]|\\[\s\S]|"(?!""))*+"*|'{{3}}(?:[^']|'(?!''))*+'*|{TEXT}|'[^'\n]*'?"""
)
CURLY_BLOCK = r'[\u201c\u201d]{3}(?P<block>[^\u201c\u201d"]*+)[\u201c\u201d]{3}'
# An apostrophe is a closing quote only where the value could end.
CURLY = (
    r'[\u201c\u201d\u201e\xab](?P<double>[^\u201c\u201d\u201e\xab\xbb"\n]*+)[\u201c\u201d\xbb"]'
    r"|\u2018(?P<single>[^\u2018\n]*?)\u2019(?![^\W\d])"
)
WORD = r"(?P<word>[\w\u0300-\u036f-]++)(?=(?P<key>\s*+[=.\]])?)"
ODD = r"(?P<odd>[^\0-\x7f])"
TOML_PIECE = f"{TOML_KEPT}|{CURLY_BLOCK}|{CURLY}|{WORD}|{ODD}"
JSON_PIECE = rf"{TEXT}|(?P<comment>//.*|/\*[\s\S]*?(?:\*/|\Z))|{CURLY}|{WORD}|{ODD}"


def without_fence(text: str) -> str:
    """Without the ``` lines of a README or a chat about it."""
    inner = text.strip()
    if not (inner.startswith("```") and inner.endswith("\n```")):
        return text
    return "\n" * text[: text.index("```")].count("\n") + inner[inner.index("\n") : -3]


def mended_toml(text: str) -> str:
    return re.sub(TOML_PIECE, mended, text)


def mended_json(text: str) -> str:
    """Comments, and a comma after the last item, are let through as well."""
    text = re.sub(JSON_PIECE, mended, text)
    return re.sub(rf"({TEXT})|,(?=\s*+[\]}}])", lambda match: match[1] or "", text)


def mended(match: re.Match[str]) -> str:
    piece = match.groupdict()
    if piece.get("block") is not None:
        return f'"""{piece["block"]}"""'
    if piece.get("comment"):
        return "\n" * match[0].count("\n")
    if (words := piece["double"] or piece["single"]) is not None or piece["double"] == "":
        return json.dumps((words or "").strip(), ensure_ascii=False)
    if word := piece["word"]:
        if piece["key"] and not word.isascii():
            return f'"{word}"'
        return word.lower() if word in ("True", "TRUE", "False", "FALSE") else word
    return match[0].translate(SPACING).translate(DASHES) if piece["odd"] else match[0]


def check_dotted_keys(text: str) -> None:
    """tomllib takes minutes and gigabytes over one key of many thousand parts."""
    if text.count(".") <= limits.NESTING:
        return
    bare = re.sub(TOML_KEPT, lambda match: "\n" * match[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n"), 1):
        if any(part.count(".") > 4 * limits.NESTING for part in re.split("[=,]", line)):
            problem = f"a key is nested past the limit of {limits.NESTING} levels. Flatten it."
            raise InputError(problem, f"line {number}")
