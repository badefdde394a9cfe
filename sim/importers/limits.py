"""The largest bestiary accepted. Its size in bytes is `sim.limits.BESTIARY_BYTES`."""

ROWS = 50_000
COLUMNS = 500
CELLS = 5_000_000
CELL_LENGTH = 10_000
# Above the header.
TITLE_ROWS = 50
# Of one CSV row whose quoted cells hold line breaks.
ROW_LINES = 200
# Of any text.
LINES = 2_000_000
LINE_LENGTH = 100_000
# Of one stat block, with its lines that have none.
LABELS = 400
# Of the parts of an xlsx file that are read.
UNZIPPED_BYTES = 100_000_000
ROW_XML_BYTES = 1_000_000
WORKSHEETS = 1_000
# With their attributes, in any part of it but a worksheet.
XML_TAGS = 2_000_000
