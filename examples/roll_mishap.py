"""Roll on the Dragon Age table of magical mishaps.

python examples/roll_mishap.py [--roll 3]
"""

import argparse
import random
import sys
from pathlib import Path
from typing import Any

import ruledex

DATASET = Path(__file__).resolve().parent.parent / "output/dragon-age"


def throw(die: str) -> int:
    count, sides = die.split("d")
    return sum(random.randint(1, int(sides)) for _ in range(int(count or 1)))


def covers(roll: dict[str, Any] | None, result: int) -> bool:
    """An open end of a range is None, and so is a range that did not parse."""
    if roll is None:
        return False
    low, high = roll["min"], roll["max"]
    return (low is None or low <= result) and (high is None or result <= high)


def main() -> int:
    parser = argparse.ArgumentParser(description="Roll on the table of magical mishaps.")
    parser.add_argument("--roll", type=int, help="the result of your own die")
    parser.add_argument("--dataset", type=Path, default=DATASET)
    args = parser.parse_args()

    rules = ruledex.load(args.dataset)
    mishaps = rules.filter("mishaps")
    table = rules.data["definitions"]["mishaps"]["roll_table"]
    result = throw(table["die"]) if args.roll is None else args.roll
    mishap = next((row for row in mishaps if covers(row[table["field"]], result)), None)
    if mishap is None:
        parser.error(f"the table has no row for {result} on {table['die']}")
    print(f"{table['die']} = {result}: {mishap['name']}\n{mishap['text']}")
    for reference in mishap["refs"]:
        other = rules[reference["id"]]
        print(f"\nSee {reference['text']}: {other['text']}")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ruledex.RuledexError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
