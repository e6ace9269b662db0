# The words of `note` for each code that the reading of tables gives. A code without words adds nothing.

# Rows that are skipped
row_is_empty: the row holds no result
note_or_heading: a note or heading
sum_of_rows: the sum of the rows above
reference_category: a reference category, with nothing to test
estimate_untested: the row holds no test of its estimate
scale_unknown: nothing shows whether its estimate is a difference or a ratio, so no p-value was computed
p_withheld: the program that wrote this table gave no p-value here
table_without_test: the table that starts here holds no test
unused_before: it was skipped when these results were written

# Rows that are refused. Where the reported p-value is used instead, the note stops at the semicolon.
surplus_cells: it has more cells than the header; put quotes around text or numbers that hold the separator
missing_cells: it has fewer cells than the header; in a table separated by spaces, write NA for an empty cell
row_cut_short: >-
  the file ends in the middle of this row, so it may be cut short; copy it again or, if it is whole,
  end its last line
table_unread: "the table that starts here was not read: {why}"
refused_before: it could not be read when these results were written; correct it in its own file
not_a_number: is not a number; correct it or leave it empty
not_a_pair: is not two numbers; write it as in 12.3 (4.5)
not_an_interval: is not an interval; write it as in 0.64 to 0.95
not_a_p_value: is not a p-value; write a number from 0 to 1, as in 0.003 or <.001
not_a_result: cannot be read as a result; write it as in t(28) = 2.20, p = .036
not_an_alternative: is not an alternative; write two-sided, greater or less
not_a_choice: is not one of {choices}; correct it or leave it empty
not_a_setting: "{why}"
several_results: holds more than one result; give each its own row
second_ratio: is a second ratio in this row; choose one with `columns`
decimal_in_doubt: could be a decimal or thousands; write it without a separator, or set `decimal` to point or comma
percentage: cannot be a percentage; correct it
out_of_range: must be {limit}; correct it
not_whole: must be a whole number; correct it
too_near_zero: is too near 0 to compute with; rescale it
no_spread: must be above 0 in at least one group; correct it
statistic_too_large: its test statistic is above the limit of {limit}; check the units of its columns
no_direction: "does not apply: F and chi2 have no direction; leave it empty, or give the t or z instead"
zero_p: its p-value is 0, and nothing shows how small that is; write a limit such as <.001
unknown_test: is not a test that we know; use one of {tests}
test_incomplete: the test `{test}` needs {needs}; fill in what is missing
too_few_cells: its cells are not enough for any test; fill in what is missing
group_sizes_needed: a test of two groups needs `df`, or `n1` and `n2`, and not just `n`
pairs_as_groups: a paired test does not follow from two means and SDs; give its t, or the mean and SD of the differences
pairs_differ: a paired test cannot have two different sizes; give the number of pairs as `n`
several_tests_fit: its cells fit more than one test; add a `test` column to say which is meant
z_and_r: it has both a z and an r; add a `test` column to say which is the test
statistic_unnamed: could be a t, z, r or chi2; add a `test` column, or set `test` for the whole study
mean_untested: >-
  its mean only describes a sample; to test it, give a `null_value` or set `test` to mean, or put two groups in
  one row (`mean1`, `mean2`)
se_of_ratio: is that of the ratio, not of its log
se_scale_in_doubt: may be that of the ratio or of its log; add the interval or, for a log, set `test`
difference_or_ratio: could be a difference or a ratio; add a `test` column with `estimate` or `ratio`, or set `test`
interval_misprinted: its estimate is far from the middle of its interval, so one of them may be misprinted; correct it
headings_shifted: >-
  the p-values of its table do not follow from the other numbers, and the headings seem not to stand over their own
  columns; check the rows of the header
interval_simultaneous: its interval is adjusted for multiplicity, so no p-value follows from it; add the p-value

# Remarks on rows that are used
reported_p_only: "only the reported p-value is used: {why}"
column_in_doubt: >-
  in most rows of this table the p-value does not follow from “{column}” as we read it, so only the reported
  p-values are used
table_in_doubt:
column_unused: "this table has a column that looks like a p-value or a test statistic and is not used: {columns}"
other_statistic: its statistic is not its estimate over its SE, so those were not used
result_without_test: the `result` cell names no test that can be recomputed
words_for_p: “{cell}” is not a p-value, and was not used
side_from_p: the p-values of its table are those of a one-sided test in this direction
zero_as_limit: its p-value is printed as 0, and is taken as a limit from the other p-values in its column
rank_correlation: a rank correlation is not tested as Pearson's is, so its reported p-value is used
mean_against_zero: it tests a group's mean against 0, which compares no groups; to count it, give it the `role` finding
may_be_means: >-
  the estimates of its table are all above 0, most by far, and nothing says that they are effects, so they may be groups'
  means; if they are effects, set `test` to estimate or add a column `null_value`
ratios_by_shape: the estimates of its table are read as ratios, since their intervals are positive and even in logs

# Whole tables
no_table: it holds no table of results; the simplest one has a column named p
no_header: its columns have no names; add a first row that names them, as in id,p
no_rows: it has a header but no rows; add the results under it
unknown_columns: >-
  its columns ({columns}) hold no p-value or test that we know; if they do, map them in study.yaml, as in
  columns: {{p: {likely}}}
unknown_p_column: >-
  its column “{column}” may hold p-values, but is not one that we know; say so in study.yaml with
  columns: {{p: {likely}}}, or say that there are none with columns: {{p: null}}
stray_p_values: its column {number} seems to hold p-values, but no heading says so
columns_run_together: its p-values run together with other numbers under “{column}”; supply it as a spreadsheet
p_above_one: >-
  too many values in its column “{column}” are above 1 for it to hold p-values; if they are minus log10 p, say so in
  study.yaml with columns: {{neg_log10_p: {likely}}}
only_q_values: >-
  “{column}” holds q-values or false discovery rates, which can be smaller than their p-values; add the raw p-values
only_descriptives: >-
  its means only describe samples, and no test is named; to test each mean, add a column `null_value` or set `test`
  to mean, or put two groups in one row (mean1, sd1, n1, mean2, sd2, n2)
several_means: >-
  it has more than one column of means or SDs; if they are those of two independent groups, name them mean1, sd1,
  n1, mean2, sd2 and n2
rival_columns: >-
  more than one column could be `{name}` ({columns}); choose one in study.yaml, as in columns: {{{name}: {likely}}}
twin_columns: more than one column could be `{name}` ({columns}); rename all but the one to use
brackets_unexplained: >-
  nothing says whether the numbers in brackets are standard errors or t statistics; add a note such as “Standard
  errors in parentheses”
correlations_without_n: it marks correlations as significant but gives no sample size; add a note such as “N = 120”
correlations_of_other_kind: >-
  its correlations are of ranks, partial, or of two samples, so their p-values do not follow from N; add the p-values
z_among_measurements: >-
  its column “{column}” stands among other measurements, so it may be a coordinate or a score; if it holds z tests, set
  `test` to z
too_many_related: >-
  some of its rows repeat others or give their error terms, and it has more than {limit:,} rows; split it into files
  or sheets
second_table: >-
  row {row} starts a second table, and there are more than {limit:,} rows; put each table in a file or sheet of its own
