"""The distances and counts by which tables without a grid are found."""

# In points.
LEVEL = 2.0  # edges this close line up

# In type sizes, across.
SAME_STOP = 0.02  # words that start this close were set at one tab stop or cell edge
WIDEST_SPACE = 0.36  # between two words of one text
NARROWEST_CHANNEL = 0.42  # between two cells
SHORT_VALUE = 8  # a narrower cell is a value, which may be set flush right

# In type sizes, from one baseline to the next.
STAGGERED = 0.85  # closer lines overlap, so they are in different cells of one row
WIDEST_LEADING = 1.6  # between the lines of one cell
PADDING = 0.13  # the least that rows are further apart than lines, where they are at all
RAISED_MARK = 0.3  # the most that a raised mark pushes its line down
NEAR_ROW = 2.6  # from a row to a line that is only a row if it is next to one
WIDEST_PITCH = 3.6  # between two rows

# Against the type size of the rows.
OTHER_SIZE = 1.06
TITLE_SIZE = 1.15

# Counts.
TALLEST_ROW = 24  # lines
MOST_COLUMNS = 60
RECENT_ROWS = 4  # that the next line is compared with
LABEL_WORDS = 3  # in a short cell
GROUP_WORDS = 8  # in a title inside a table
