"""The largest bestiary accepted. Its size in bytes is `sim.limits.BESTIARY_BYTES`."""

ROWS = 50_000
COLUMNS = 500
CELLS = 5_000_000
CELL_LENGTH = 10_000
# Above the header.
TITLE_ROWS = 50
# Of one CSV row whose quoted cells hold line breaks.
ROW_LINES = 200
# Of a text of stat blocks.
LINES = 1_000_000
# Of all that an xlsx file holds.
UNZIPPED_BYTES = 100_000_000
