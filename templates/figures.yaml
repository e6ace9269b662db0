# The words in figures. {p} is the style's symbol for an observed p-value, and {P} for the random variable.
unnamed: Result {number}
p_axis: "{p_value}"
p_clipped: "{p_value} (smaller ones at the left edge)"
bound: Bound

# The study at a glance
standard: Meets the standard
settings: "What each setting needs:"
doubter_cautious: a doubter, cautious check (π₀ = {prior}, γ = {gamma})
doubter_bolder: a doubter, bolder check (π₀ = {prior}, γ = {gamma})
even_cautious: even odds, cautious check (π₀ = {prior}, γ = {gamma})
even_bolder: even odds, bolder check (π₀ = {prior}, γ = {gamma})
custom: this report’s setting (π₀ = {prior}, γ = {gamma})
cut: "{p} ≤ {cut}"
p_stronger: "{p_value} (stronger to the left)"
everything: All {count} findings
bounds: "Bound on the null’s\nprobability"
below: below {share}
no_bound: no bound ({p} {value})
p_used: "{p} {value}"
noninferiority: non-inferiority
equivalence: equivalence
meets: meets the standard
held_back: held back, as one of many tests
unjudged: might meet the standard
vague: too imprecise to judge
short: does not meet the standard
printed_as: "; printed only as {p} {relation} …"
known_as: "; known only as {p} {relation} …"

# The check and the bound
possible: possible
passes: model passes
fails: model fails
check_axis: F({p}) = Pr({P} ≤ {p})
check_short: F({p})
pair: π₀ = {prior}, γ = {gamma}
odds_axis: Bound on the odds of H₀
from_ratio: from the ratio R
from_factor: from the Bayes factor
prior_used: the prior used
prior_axis: Prior probability of H₀, π₀
bound_axis: Bound on Pr(H₀ | {P} ≤ {p})
fixed_bound_axis: Bound on Pr(H₀ | {P} ≤ α)
run: Run

# One model
factor_axis: BF₁₀
factor_or_check: BF₁₀ = 1; γ
fails_check: fails
model_used: the model used
prior_scale: Scale of the prior
prior_width: Width, relative to the model used
region: region of equivalence
prior: prior
posterior: posterior
at_null: densities at H₀
density_axis: Density, given H₁

# Many tests
observed: observed
even_spread: even spread
all_null: if every H₀ were true
findings: Findings
share_axis: Share of tests at or under {p}

# Effects
log_scale: "{name} (log scale)"
scale_standardized: Standardized difference
scale_ratio: Ratio
scale_correlation: Correlation
scale_proportion: Proportion
scale_estimate: Estimate, in its own units
scale_z: Mean of Z

# Pooling
mean: Pooled mean
mean_of: "Pooled mean: {family}"
prediction: Prediction interval
estimate_column: Estimate (CI)
weight_column: Weight
by_chance: expected by chance alone
standard_error: Standard error
pooled_standardized: Hedges’ g
pooled_ratio: Log of the ratio
pooled_correlation: Fisher’s z
pooled_proportion: Log odds
pooled_estimate: Estimate
alone: Each alone
corrected: Bonferroni
shrunk: Partially pooled
