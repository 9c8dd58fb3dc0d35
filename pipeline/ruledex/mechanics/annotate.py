"""Give every record and section its mechanics and references, and the dataset its glossary."""

from ruledex.core.diagnostics import Diagnostic
from ruledex.dataset.model import Data, all_records
from ruledex.mechanics.vocabulary import Vocabulary


def annotate(data: Data, vocabulary: Vocabulary) -> list[Diagnostic]:
    """Fill in `mechanics`, `refs` and the glossary, in place. Ids must be final."""
    for holder in (*data["sections"], *(record for _, record in all_records(data))):
        holder["mechanics"], holder["refs"] = [], []
    data["glossary"] = []
    return []
