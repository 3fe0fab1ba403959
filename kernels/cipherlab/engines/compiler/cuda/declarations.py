"""The CUDA variants of a described cipher: one for each form, and key search."""

from cipherlab.ciphers.toolkit.variants import MOST_SEARCH_KEY_BYTES, search
from cipherlab.core.variant import Variant
from cipherlab.describe.definition import Definition
from cipherlab.engines.catalogue.gpu_forms import FORMS
from cipherlab.engines.compiler.effort import TooCostlyError
from cipherlab.engines.compiler.forms import Form, forms_of


def keyed_form(definition: Definition) -> Form:
    """Where each thread has its own key. It has tables only if the default does."""
    return "tables" if forms_of(definition)[0] == "tables" else "lanes"


def variants(definition: Definition) -> tuple[Variant, ...]:
    """The default comes first. A graph that is too large to compile has none."""
    try:
        forms = tuple(FORMS[form] for form in forms_of(definition))
    except TooCostlyError:
        return ()
    if definition.key_bytes > MOST_SEARCH_KEY_BYTES:
        return forms
    return *forms, search("one at a time", secret_indexed=keyed_form(definition) == "tables")
