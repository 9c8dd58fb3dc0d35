"""Say whether a choice of Gates of Antares army options is legal for a faction and a force level.

python examples/check_army.py algoryns 2 bravoure bravoure blocage

Each option is the end of its id, once for each one taken. The exit status is 1 if it is not legal.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ruledex

DATASET = Path(__file__).resolve().parent.parent / "output/antares"


def faults(option: dict[str, Any], count: int, faction: str, level: int) -> Iterator[str]:
    # An option that names no faction is open to all.
    if option["factions"] and faction not in option["factions"]:
        yield f"only for {', '.join(option['factions'])}"
    limit, cost = option["limit"], option["cost"]
    if limit is None or cost is None:
        yield "its limit or its cost could not be read from the sheet"
        return
    most = limit["count"] * (level if limit["per_force_level"] else 1)
    if count > most:
        yield f"{count} taken, at most {most}"
    if count % cost["quantity"]:
        yield f"{count} taken, but sold by {cost['quantity']}"


def main() -> int:
    parser = argparse.ArgumentParser(description="Check a choice of army options.")
    parser.add_argument("faction")
    parser.add_argument("force_level", type=int)
    parser.add_argument("options", nargs="+", help="such as blocage or contrefragment-plus-2")
    parser.add_argument("--dataset", type=Path, default=DATASET)
    args = parser.parse_args()

    rules = ruledex.load(args.dataset)
    options = {option["id"].split("/")[-1]: option for option in rules.filter("army_options")}
    factions = {name.casefold(): name for option in options.values() for name in option["factions"]}
    faction = factions.get(args.faction.casefold())
    if faction is None:
        parser.error(f"no faction is named {args.faction}; try one of {', '.join(factions)}")
    problems = []
    for key, count in Counter(args.options).items():
        if key not in options:
            parser.error(f"no option is named {key}; try one of {', '.join(options)}")
        found = faults(options[key], count, faction, args.force_level)
        problems += [f"{options[key]['name']}: {fault}" for fault in found]
    print("\n".join([*problems, "not legal" if problems else "legal"]))
    return 1 if problems else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ruledex.RuledexError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
