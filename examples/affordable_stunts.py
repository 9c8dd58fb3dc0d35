"""List the Dragon Age stunts that a number of stunt points can buy.

python examples/affordable_stunts.py 4 --category combat
"""

import argparse
import sys
from pathlib import Path

import ruledex

DATASET = Path(__file__).resolve().parent.parent / "output/dragon-age"


def main() -> int:
    parser = argparse.ArgumentParser(description="List the stunts that some points can buy.")
    parser.add_argument("points", type=int, nargs="?", default=4)
    parser.add_argument("--category", help="one table only, such as combat or spell")
    parser.add_argument("--dataset", type=Path, default=DATASET)
    args = parser.parse_args()

    rules = ruledex.load(args.dataset)
    tables = rules.data["definitions"]["stunts"]["fields"]["category"]["values"]
    if args.category and args.category not in tables:
        parser.error(f"no table is named {args.category}; try one of {', '.join(tables)}")
    # A cost that did not parse is None.
    stunts = rules.filter(
        "stunts",
        lambda stunt: stunt["cost"] is not None and stunt["cost"]["min"] <= args.points,
        **({"category": args.category} if args.category else {}),
    )
    for stunt in stunts:
        table = tables.get(stunt["category"], "no table")
        print(f"{stunt['cost']['text']:>6}  {stunt['name']} ({table})")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ruledex.RuledexError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
