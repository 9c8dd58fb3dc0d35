"""Start a sheet's file of ids from a dataset that was built earlier, so that its ids last."""

from pathlib import Path

from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import StrPath
from ruledex.dataset.loading import open_dataset, read_dataset
from ruledex.identity import IDS_SUFFIX
from ruledex.identity.filing import file_ids
from ruledex.identity.ledger import Ledger
from ruledex.identity.traces import take_traces
from ruledex.storage.books import open_sheet


def adopt_ids(path: StrPath, dataset: StrPath, *, book: bool = False) -> Path:
    """Write `<stem>.ids.json` beside the sheet, with the dataset's ids. Overwrites nothing."""
    source, data = open_sheet(path, book), read_dataset(open_dataset(dataset))
    ledger = Ledger(data["profile"], ids=take_traces(data))
    file_ids(data, Ledger(""), ledger)
    target = Path(source.name).with_name(source.stem + IDS_SUFFIX)
    try:
        with target.open("xb") as file:
            file.write(ledger.to_bytes())
    except FileExistsError:
        hint = "Its ids are kept already. Move it away to start again from the dataset."
        message = "already there; nothing was written"
        raise RuledexError("file-exists", message, hint, str(target)) from None
    return target
