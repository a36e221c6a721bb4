"""What every book is built from: names, sums, dice, commands, records and reports."""
