"""A share of a whole, written as a percentage or as a fraction."""

import math


def parse_share(written: object) -> float:
    """From "0.5%", "0,5%" or 0.005. What is no number gives NaN, which lies within no bounds."""
    text = str(written).strip().replace(",", ".")
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return math.nan
