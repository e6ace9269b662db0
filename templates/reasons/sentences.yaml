# Why something that looks like a result in running text could not be read.
unpaired_list: it lists several values, and which p-value belongs to which statistic is not certain
comma_in_doubt: a comma in it may mark either decimals or thousands
number_garbled: its number is part of a range or an expression, or is garbled
p_without_number: no number follows p
p_without_sign: the sign between p and its value is missing
p_not_a_probability: the p-value is not a number from 0 to 1
statistic_without_number: no number can be read after the statistic
statistic_without_sign: the sign between the statistic and its value is missing
statistic_only_bounded: the statistic is only bounded, and no p-value is given
statistic_negative: the statistic is negative, which this test cannot give
degrees_garbled: its degrees of freedom cannot be read
correlation_beyond_one: the correlation is not between -1 and 1
se_of_ratio_or_log: the standard error may be that of the ratio or of its log
outside_its_interval: the estimate does not lie inside its interval
ratio_limit_not_positive: the interval of a ratio must lie above zero
stray_interval: it is not certain which estimate this interval belongs to
text_yields_nothing: >-
  its text seems to report tests, but none could be read, so nothing in it has been checked;
  supply the paper as Word, HTML or XML, or type its results into a table
judged_by_a_margin: >-
  the text compares it with a margin of noninferiority or equivalence and gives no p-value,
  so it was not tested against no effect
null_unknown: the text gives no p-value and does not say what value this estimate is compared with, so it was not tested
degrees_or_name: >-
  the digits after its letter may be degrees of freedom or part of a name, and it has no p-value;
  if it is a test, put them in brackets, as in t(20) = 2.5
