"""The numbers of the forecasts' forms. Unlike `tournament/values.py`, this leaves their ranges to the model."""

from collections.abc import Mapping

from tdtool.errors import BadInput

Form = Mapping[str, str]


def number(form: Form, key: str, what: str, usual: float) -> float:
    found = optional_number(form, key, what)
    return usual if found is None else found


def optional_number(form: Form, key: str, what: str) -> float | None:
    if not (text := form.get(key, "").strip()):
        return None
    try:
        return float(text[:30].replace(",", ".").replace("−", "-"))
    except ValueError:
        raise BadInput(f"{what} must be a number, and not “{text[:30]}”.") from None


def whole(form: Form, key: str, what: str) -> int | None:
    found = optional_number(form, key, what)
    if found is not None and not found.is_integer():
        raise BadInput(f"{what} must be a whole number.")
    return None if found is None else int(found)
