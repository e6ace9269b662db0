# Why a sheet of edits, or one of its rows, was not applied. Each follows the name of the sheet or the row.
edits_not_one_sheet: it must hold exactly one sheet, of edits; move any other to a file of its own
edits_too_many: it has more than the limit of {limit} rows; keep only those with edits
edits_no_id_column: it has no column `id`; put that back, or remove the file and run `nullbound edit`
edits_column_repeated: it has two columns called “{name}”; rename or remove one
edits_column_misspelled: the column “{name}” was not applied; call it `{meant}`, or else something unlike it
edit_no_id: it has no `id`; give that of a result, or a new one to add a result
edit_fits_several: “{id}” fits {count} results; run `nullbound edit`, and move the edit to the right row
edit_repeated: “{id}” is edited in more than one row; keep one
edit_result_gone: >-
  “{id}” is no longer among the results, so its edit was not applied; move it or delete the row (to add it as a new
  result, fill in `result` and empty `read_result`)
edit_not_yes_or_no: "`{name}` must be yes, no or empty"
edit_unknown_choice: "`{name}` must be one of {choices}"
edit_not_one_result: “{text}” cannot be read as one result; write it as in t(28) = 2.20, p = .036
