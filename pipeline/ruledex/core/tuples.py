"""Make named tuples quickly, where one is made for each word or cell."""

# `node(Rich, fields)` is `Rich(*fields)` in half the time. It fills in no default.
node = tuple.__new__
