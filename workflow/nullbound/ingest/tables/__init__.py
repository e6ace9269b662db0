"""Grids, and entries from anywhere, to the record of results.

`reader` shows the order. A grid becomes entries in these steps:

    splitting      finds its tables, each with its header, title and notes
    layout         plans one: what its `columns` hold (by `headings` and `column_checks`), which of them make
                   up a result (`slots`), and which name its rows (`stub`)
    origins        says what holds for every row of a slot
    reshaping      rewrites a table whose results do not lie along its rows
    body           makes entries of the rows, with their `labels` and their `relations` to each other
    long_table     does the same for thousands of rows, a block at a time

`batch` then reads the cells of many entries at once, held as `rows`: it takes compound cells apart
(`unpack`), finds each row's test (`design_choice`), checks its numbers (`cells`, `values`), and tests the
reading of each table by its p-values (`cross_check`).
"""
