"""The thresholds of the layout stage. Sizes are ratios to the text around; lengths are in words."""

# Type this much larger than its text is a title on that evidence alone; this much smaller, never.
LARGER = 1.1
SMALLER = 0.85
# Sizes closer than this are one size: rounding and OCR part them.
SAME_SIZE = 1.04

# A title in ordinary type, one that is set apart, and one among others of its look.
BARE_TITLE = 6
LONE_TITLE = 12
LIKE_TITLE = 20

# A value this short is a figure or a keyword, rather than a rule's text.
SHORT_VALUE = 8
# Text this long under a heading says something of its own; less only introduces what follows.
REAL_PROSE = 35

# What several lines agree on: so many of them, and so large a share.
SEVERAL = 3
MOST = 0.6
NEARLY_ALL = 0.8
