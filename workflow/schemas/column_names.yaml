# The words by which tables are read, whatever file holds them. tools.yaml has the layouts of single programs.
#
# A heading is compared in lower case, without spaces, punctuation or footnote marks (% and a decimal point
# stay): "Pr(>|t|)" is prt and "Std. Error" is stderror. Each name is a regular expression for the whole
# heading. A closing "(95% CI)", "(SE)", "(df)" or unit is taken off first, and so are the `qualifiers`.

names:
  # Where several of these are present, the first in the list is used.
  id: [variantid, rsid, snp, snpid, rs, markername, markerid, marker, geneid, gene, genes, probeid, studyid, studynum,
       studlab, study, studyorsubgroup, trial, authors?, term, parameter, parm, variable, predictor,
       unnamed(0|1)?, rownames?, names]
  label: [outcome, name, comparison, contrast, description]

  alternative: []
  test: [testtype, statisticaltest]
  result: [apa, teststatisticapa]
  measure: [unit, units, metric]
  p: [pval, pvalues?, pvals, (raw|nominal|reported)p(value)?, punc, "pr?(t|z|f|chi|chisq|chi2)", piti,
      prob(t|z|f|chi|chisq|chi2), sig, siglevel, significancef?, signifikanz, sign, valeurp, valorp, pvalor, pwaarde,
      'sign?(2seitig|zweiseitig|bilat[eé]rale?|2extremidades|aduecode)', pwald, pwert,
      '(p|pvalue|sig|significance)(2|two)(t|tailed|sided)', '(2|two)(tailed|sided)p(value)?',
      '(asymp|asymptotic|approx|approximate)(sig|significance)(2tailed|2sided)?']
  neg_log10_p: ['(neg|negative|minus|m|n)log(10)?p(value|val)?', 'neglog(10)?(students|welchs|anova)(ttest)?pvalue\w*']
  statistic: [stat, teststat, teststatistic]
  df: [gl, ddl, dof, degreesoffreedom, ddf]
  df1: [numdf, dfnum, dfn, ddof1, hypothesisdf, numeratordf]
  df2: [dendf, dfden, dfd, ddof2, errordf, dferror, denominatordf]
  n: [samplesize, trials]
  n1: [ne, n1i, total1, (n|total)(treat(ment)?|intervention|experimental|drug)]
  n2: [nc, n2i, total2, (n|total)(control|placebo)]
  events1: [evente, event1, eventse, tpos, events(treat(ment)?|intervention|experimental|drug)]
  events2: [eventc, event2, eventsc, cpos, events(control|placebo)]
  mean1: [meane, m1, m1i, mean(treat(ment)?|intervention|experimental|drug)]
  mean2: [meanc, m2, m2i, mean(control|placebo)]
  sd1: [sde, sd1i, sd(treat(ment)?|intervention|experimental|drug)]
  sd2: [sdc, sd2i, sd(control|placebo)]
  mean: [m]
  sd: [stddev, stddeviation, standarddeviation]
  estimate: [est, estimates, effect, effectsize, (in)?directeffect]
  se: [stderr, stderror, standarderror, robuststderr, robustse, se(beta|b|β|coef), (stderror|se)difference,
       stdfehler, standardfehler(derdifferenz)?, errorestándar, desverror, erreurstandard, erropadrão,
       logorse, selog(or|rr|hr), lfcse, bse, betase]
  ci_low: [conflow, '(ci)?lower(bound|limit|cl)?(of)?', cilb, cil, lcl, lci, ll, asymplcl, lwr,
           '(l|min)(?P<level>\d\d)', '(ci)?lower\.?(?P<level>\d\d)%?(ci|cl)?',
           '(?P<level>\d\d(\.\d)?)%?(ci|confidenceinterval)?(low(er)?(bound|limit|ci)?|ll)',
           '(?P<level>\d\d)%conf', '(?P<tail>0\.0\d+)', '(ci)?(?P<percent>\d(\.\d+)?)%']
  ci_high: [confhigh, '(ci)?upper(bound|limit|cl)?(of)?', ciub, ciu, cir, ucl, uci, ul, asympucl, upr,
            '(u|max)(?P<level>\d\d)', '(ci)?upper\.?(?P<level>\d\d)%?(ci|cl)?',
            '(?P<level>\d\d(\.\d)?)%?(ci|confidenceinterval)?((high|upper)(bound|limit|ci)?|ul)',
            '0\.9\d+', '9\d(\.\d+)?%', 'ci9\d\.\d+%']
  ci_level: [conflevel, confidencelevel]

  # These stand for a column above, and say more about it.
  t: [t(value|stat|statistic|ratio|score|test)]   # statistic, of a t test
  z: [z(value|stat|statistic|score|ratio|val)]
  f: [f(value|stat|statistic|ratio|change)?, anovaf, levenestatistic]
  chi2: ['δ?(wald|lr|lrt)?(chisq|chisquared?|chi2|χ2|x2)(value|statistic)?', wald(statistic)?,
         kruskalwallish]
  r: [cor, corr, correlation, pearsonr, pearsonsr, 'pearsons?correlation(coefficient)?', correlationcoefficient,
      pearsonkorrelation, korrelationnachpearson, correlacióndepearson, corrélationdepearson]
  difference: [coef, coeff, coefficients?, '(beta|β|ß|b)(coefficient)?', slope, dydx, parameterestimate, regressionskoeffizientb, mittleredifferenz,  # estimate
               '(mean)?diff(erence)?(ij|inmeans)?', '[sw]?md', 'a?rd',
               '(log|ln)(or|rr|hr|oddsratio)', logodds, logfc, '(avg)?log2fc', log2foldchange]
  odds_ratio: ['a?(or|oddsratios?|oddsratioest)', oradj]   # estimate, of a ratio
  risk_ratio: ['a?(rr|riskratios?|relativerisk)']
  hazard_ratio: ['[as]?(hr|hazards?ratios?|hazratio)']
  ratio: ['a?irr', (incidence)?rateratios?, prevalenceratio, geometricmeanratio, gmr, expb, expβ, expcoef]
  variance: [vi]                                  # se, squared
  log10_p: ['log10p(val(ue)?)?']                       # its sign says whether it is minus log10 p
  interval: [ci, confint, (conf|confidence)(interval|limits), '(ci|ic|ki)(?P<level>\d\d)%?', '(?P<level>\d\d)%(ic|ki)']   # both limits in one cell
  others1: [tneg, nonevents1]                     # n1, less the events
  others2: [cneg, nonevents2]
  mean_with_sd: []                                # both in one cell: 12.3 (4.5)
  estimate_with_se: []

  # Each of these is the p-value only where the one before is not given.
  p_exact: ['exact(sig|significance)(2tailed|2sided|21tailedsig)?']
  p_one_sided: ['(exact)?(p|pvalue|sig)(1|one)(t|tailed|sided)', '(1|one)(tailed|sided)p(value)?']
  p_adjusted: ['(adj|adjusted|corrected|(bonferroni|holm|tukey|sidak|bh|fdr|fwe)(adjusted|corrected)?)(p(val(ue)?)?|sig)',
               'p(val(ue)?)?(adj|adjusted|corr|corrected|bonf|bonferroni|holm|tukey|scheffe|sidak|bh|fdr|fwe)(adjusted|corrected)?']

  # These help to read the others.
  q_value: [fdr, 'q(val|values?)', qvals]         # never used: it can be smaller than its p-value
  value: []                                       # the statistic, if the row names a test
  sum_of_squares: [ss, '(type(i{1,3}|iv)|partial|seq)?(ss|sum(of)?sq(uares)?)', quadratsumme,
                   sumadecuadrados, sommedescarrés, sommadeiquadrati]
  mean_square: [ms, 'meansq(uares?)?', mittelderquadrate, mediacuadrática, carrémoyen, mediaquadratica]
  effect_size: ['(cohens?)?d', '(hedges)?g', es, '(partial)?(η|eta)(p?2p?|squared)']
  events: [cases, noofevents, dead, died]         # these four are of the group that is named above them
  others: [noncases, nonevents, alive, survived]
  total: []
  events_with_n: [nn, 'n?o?(of)?(events)?total(no)?', eventsn]
  paired: [design]                                # with n1 and n2, whether they are the same cases
  weight: ['weight%']

# Words before a name that tell one result from another, and do not change what the column holds.
qualifiers: '(un)?adj(usted)?|crude|(uni?|bi|multi)variab?[lt]e|pooled|mean|ls|absolute|(un)?standardi[sz]ed|risk
  |std|regression|overall|treatment|estimated|wald|exact|log-?rank|uncorrected|raw|nominal|related|unrelated'

# A heading with a "p" in it and one of these words is no p-value.
not_p: '%|percent|proportion|posterior|prior|probabilit|frequen|power|threshold|cut-?off|critical|alpha|hat|rep\b
  |hwe|signif|star|\bn ?=|\||allele|mg|kg|mol|pressure|phosph|[&+/]'

# A capital P among other words is a p-value only if they are such as these.
p_of: '\bvs?\b|versus|test|anova|ancova|between|within|overall|global|diff|change|compar|perm|adj|effect|\bCI\b
  |log.?rank|fisher|wilcoxon|mann|χ|chi|wald|model|variab|variate|observed|reported|superiority|^(time|treatment|[a-e])$'

# A p-value under such a heading, or in such a row, tests this hypothesis.
hypotheses:
  interaction: 'interact|\bp[ _-]?int(er)?\b|subgroup differences'
  trend: 'trend'
  noninferiority: 'non-?\s?inf(erior|\b)'
  equivalence: 'equivalence|\btost'

# Further columns that help to name a row.
row_headings: '(sub)?group[12]?|level\d?|classval\d|nullhypothesis|category|characteristics?|(dependent|independent)?variables?|dependent|response
  |source|effects?|factors?|cases|model|step|time(point)?|visit|measures?|endpoint|phenotype|trait|[ij]|y|a|b
  |sphericitycorrection|measure[12]|pair|method|variances|term|parameter|predictors?|outcomes?|contrasts?|comparisons?|authors?|study|year
  |covariates?|exposures?|path|x|ylevel|column[12]'

# Headings over results that are written out, which add nothing to a label.
empty_headings: '(statistical|test|main|key)?(statistics?|stats|tests?|results?|findings?|values?|analys[ie]s|comparisons?
  |significance|outcomes?)(andp(values?)?)?'

# A column that shows the rows to be raw data.
cases: '(subject|subj|participant|patient|respondent|animal|specimen)(id|no|number)?'

# Columns that never name a row and are never searched for results.
private: 'note|comment|remark|mail|address|phone'

# Of two groups, the one that comes second.
control: 'control|placebo|comparator|usual|standard|sham|observation|wait|unexposed|untreated'

# The second column of a 2x2 table.
no_event: 'no(n|t)?\b|non-?\w|without|absent|negative|surviv|alive|fail|healthy'

# The titles of tables whose groups are only described, not compared.
descriptive: 'baseline|characteristics|demograph|descriptive|adverse'

# As a line of a title or as a row's outer name, these adjust p-values and intervals for multiplicity.
post_hoc: 'tukey( hsd)?|games-howell|scheff[eé]|bonferroni|sidak|dunnett.*|tamhane'

# Patterns for the start of a row's name, without regard to case.
rows:
  intercept: '\(?(intercept|intrcpt)\)?(\W|$)|_cons$|(\d )?\(([ck]onstante?|costante)\)$|[ck]on?stante$'
  # Only beside an estimate:
  nuisance: '(const|constant|scale|log\(scale\)|sigma\w{0,2}|residuals?)$|(sd|cor|var|cov)(__|\(| \()|/(ln|cut|ath|sigma)|σ|τ00|.*\bvariances?$|group var$'
  random_effects: 'random( (effects?|parts?|parameters))?\W*$|variance components|covariance parameters|ran_(pars|vals|coefs)
    |(residual )?variances$|intercepts$|thresholds?$|cut ?points?$'
  # Matched against the whole name: a variable with itself, or lavaan's variances and intercepts.
  itself: '(?P<name>.+) (vs|~~) (?P=name)|\S+ ~1'
  # Under a model's coefficients, these describe its fit.
  fit: '((adj\S*|pseudo|marginal|conditional|Δ) ?)?(R ?[²2]|R-?sq|F\b)|n$|obs|[ab]ic$|icc$|rmse$|deviance$|log.?lik|-2 ?l'
  error: '(residuals?|error|within|fehler|innerhalb|nicht standardisierte residuen|dentro|intra|entro|erreur|errore)\b'
  pooled: '((sub)?total|overall) \((\d\d% CI|I)|pooled (effect|estimate|es\b)|meta-?analysis$
    |all (trials|studies|cohorts)\b|(d\+l|i-v|m-h) (pooled|overall|subtotal)|(random|fixed|common).effects? model|[rf]e model'
  normality: 'kolmogorov|cramer-von|anderson-darling'   # beside Shapiro-Wilk's test
  hypothesis: 'p\b|test|(tost|non-?inferiority|equivalence)$'   # the name may say which hypothesis is tested
  of_chi2: "(phi|cram[eé]r.s v|contingency coefficient)$"   # their p-value is that of Pearson's test
  total: '(sub)?totale?\b|gesamt|overall\b|pooled\b|summary\b|combined\b|(exp\()?theta\)?$'

# Tests of assumptions, by a table's title or a column's heading.
assumptions: "levene|mauchly|box's (m|test)|tests? (of|for) normal|normality test|shapiro|cox.zph|hosmer|homogeneity of variance
  |equality of variances|heterogeneity|\\bp[ _-]?het\\b|covariance parameter"

# Measures of a level, for which 0 is no null hypothesis.
levels: 'auc|auroc|c.(statistic|index)|prevalence|sensitivity|specificity|accuracy'

# As a line of a title or a heading, these announce tests that a program prints and nobody asked for.
unasked: '(least squares|estimated marginal) means( at .*)?|(\S+ )?(mean|proportion|total) estimation( number of .*)?
  |predictive margins|adjusted predictions|(variances|intercepts|thresholds):
  |odds ratio estimates( and .*)?|model fit|test for exact fit|null model likelihood ratio test|subset( for alpha.*)?'

# The headings of a model's means, and of a column that names a study's groups.
model_means: '(.*lsmeans?|emmean|(leastsquares|(estimated)?marginal|adjusted|estimated|predicted)means?)(estimate)?|rate|prob|response'
# Columns of names that show a bare "Estimate" to be an effect. So do those for `id` and `label`.
effects: 'subgroup|effects?|factors?|covariates?|exposures?|model|analysis|method|path|endpoint|phenotype|trait|(in)?dependent.*
  |variables|predictors|outcomes|contrasts|comparisons|terms|parameters|lhs|moderators?'
studies: 'id|label|stud.*|trials?|authors?|cohort|experiment|replication|lab'
arms: '(treatment|study)?(group|arm)|treatment|trt|tx|condition'

# Rows that give one test in several ways. The first that is present is the finding, and the others repeat it.
alternatives:
  - [equal variances not assumed, equal variances assumed]
  - ["welch('s t)?", "student('s t)?"]
  - [satterthwaite, pooled]
  - [unequal, equal]
  - [greenhouse-geisser, huynh-feldt, sphericity assumed, sphärizität angenommen, esfericidad asumida, none,
     lower-bound]
  - ["pillai's trace", "wilks'? lambda", "hotelling(-lawley|'s) trace", "roy's (largest|greatest) root"]
  - [pearson chi-square, chi-square, χ², "fisher's exact test", "(χ² )?continuity (correction|adj. chi-square)",
     likelihood ratio( chi-square)?, linear-by-linear association, mantel-haenszel chi-square]
  - [likelihood ratio( test)?, wald( test)?, 'score( \(logrank\) test)?']
  - [model, block, step]
  - [pearson, log-likelihood, cressie-read, freeman-tukey, mod-log-likelihood, neyman]
  - [log odds ratio, odds ratio]
  - [log risk ratio, risk ratio]
  - [phi, "cramer's v", contingency coefficient]
  - [hypothesistype 3, hypothesistype 2, hypothesistype 1]
  - [varianzen sind nicht gleich, varianzen sind gleich]
  - [no se (asumen|han asumido) varianzas iguales, se (asumen|han asumido) varianzas iguales]
  - [hypothèse de variances inégales, hypothèse de variances égales]
  - [variâncias iguais não assumidas, variâncias iguais assumidas]
  - [varianze uguali non presunte, varianze uguali presunte]
  - ['log.?rank( \(mantel-cox\))?', 'breslow \(generalized wilcoxon\)', tarone-ware, '-2log\(lr\)']
  - [based on mean, based on median, based on median and with adjusted df, based on trimmed mean]
