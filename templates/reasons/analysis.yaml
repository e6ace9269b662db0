# What analysis says about a result. A code without words adds nothing to the note.
no_margin: >-
  it is a test of non-inferiority or equivalence with no p-value; give that, or the margin as `null_value`
no_direction: >-
  it has no bound, as it is not known on which side of the margin H0 lies; set `alternative`
only_simultaneous: its interval is adjusted for multiplicity, so no p-value follows from it
lopsided_interval: >-
  the estimate is far from the middle of its interval, so the p-value computed from it is rough;
  check the limits, or give the exact p-value
weakest_p: >-
  the conclusion would rest on how its numbers were rounded, so the weakest p-value that they allow is used;
  more digits would settle it
adjusted_as_limit: the reported p-value is adjusted, and is used as an upper limit
two_sided_used: the two-sided p-value is used, as the predicted direction is not known; set `alternative`

p_differs: the reported p-value differs from the computed one, and the larger is used
rounding_slip: the reported p-value is off in its last digit only, and the larger is used
fits_one_sided: the reported p-value fits a one-sided test
other_tail: the reported p-value fits a test in the other tail, and the larger is used
other_test: >-
  the reported p-value may come from another test than the one assumed, and the larger is used;
  name the test in a `test` column
adjusted_is_larger: the reported p-value is larger than the computed one, and is used
correction_may_explain: >-
  the reported p-value differs from the computed one, and the larger is used;
  the text speaks of a correction, which may explain the difference
not_comparable: the reported p-value may not belong to these numbers, and the larger is used

model_unfit: >-
  the model does not fit this `{test}` row, and was not used (it may need sample sizes, or the usual null value)
estimate_as_given:
rope_without_posterior: "`rope` was not used, as the row has no posterior"
rope_without_null: "`rope` does not hold the null value, so no decision follows"
outside_scale: "`{setting}` is outside the values that a {scale} can take, and was not used"

pool_mixes_scales: "not pooled: the family mixes scales ({scales}); split it with a `family` column"
pool_too_few: "not pooled: the family has fewer than 3 estimates with standard errors"
pool_no_estimate: "not pooled: no estimate with a standard error"
pool_summary: "not pooled: it is a total over other rows"
pool_not_tested: "the pooled mean is not tested, as the rows do not share one null value of no difference"
