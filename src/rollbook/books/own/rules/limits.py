"""How large a rules file may be. The limits on one formula are beside its reader."""

LONGEST_FILE = 100_000
LONGEST_TEXT = 2_000
MOST_ENTRIES = 5_000
MOST_OF_A_KIND = 100
MOST_ROWS = 200  # outcomes, words of a choice, or rows of a table
MOST_OPTIONS = 10
MOST_TARGETS = 20
MOST_PARTS = 10_000  # numbers, names and signs, in all of a file's formulas
DEEPEST_FORMULA = 60  # with the sheet's values that it rests on
MOST_READINGS = 50  # in one move, of those that go through all of a roll's dice
LONGEST_CHAIN = 5
MOST_SET_OFF = 200  # follow-ups, and events of a change or a knockout, in one command
MOST_WORK = 3_000_000  # steps of formulas, in the events of one command
WORK_OF_AN_OUTCOME = 1_000  # for reporting and storing it, besides its formulas
