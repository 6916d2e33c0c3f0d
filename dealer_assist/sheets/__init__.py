"""Reading and writing hand sheets. `reading.read_sheet` takes a sheet through these steps:

1. `files` turns a CSV, TSV or xlsx file into worksheets of text.
2. `layout` finds the header, and says which rows are hands and which are one round.
3. `values` reads a cell's amount, time, word or cards, and asks if it has two readings.
4. `boxes` makes a box of each row, and `rounds` puts them together and checks them.

Headings and words come from `vocabulary`, in every shipped language.
Whatever a step refuses or leaves out, it tells to `findings`. `results` prints a settled sheet.
Before an import, `moments` dates its rounds and `already_recorded` says which are new.
"""
