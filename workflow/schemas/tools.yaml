# The layouts of other programs' tables. Headings are written as in column_names.yaml. The first tool that
# has all the headings under `when` is taken, and docs/tools.md says how each was checked.
#
#   names               our column: the tool's heading. These come before the usual names
#   ignore              patterns for headings that mean something else there
#   above               heading: the heading that the tool prints above it, which a copy may have lost
#   label               the headings that together name a row
#   id_before_estimate  the column before the estimate identifies the row
#   measure             the unit that its estimates share
#   needs_p             a row whose p-value the tool withheld is not analysed
#   with_row            a name that its first column must hold too
#   role                of all its rows
#   nuisance_if         heading: a pattern for the words under it that mark a nuisance parameter
#   summary_if          the heading of a column that is filled only in the rows of totals
#   may_adjust          it adjusts its p-values for multiplicity without saying so

nullbound:
  when: [psource, preported, preportedrelation, boundposterior]
  names: {p: preported, relation: preportedrelation, log10_p: log10p, p_source: psource, status: status,
          old_note: note, marks: reasons, repeat_of: repeatof, sentence: sentence, test: test,
          alternative: alternative, model: model, result: result, p_rounding: prounding, se_rounding: serounding}
DESeq2:
  when: [basemean, log2foldchange, stat, pvalue]
  measure: log2 fold change
  needs_p: true
DESeq2's lfcShrink:
  when: [basemean, log2foldchange, pvalue]
  ignore: [lfcse]                               # a posterior SD, from which the p-value does not follow
  measure: log2 fold change
  needs_p: true
limma:
  when: [aveexpr, pvalue]
  ignore: [b]                                   # log odds of differential expression
  measure: log2 fold change
edgeR:
  when: [logcpm, pvalue]
  measure: log2 fold change
REGENIE:
  when: [genpos, allele0, log10p]
  names: {neg_log10_p: log10p}
  ignore: [test, n, chisq]
  measure: beta
  needs_p: true
SAIGE, conditional:
  when: [tstat, betac, sec, pvaluec]
  names: {estimate: betac, se: sec, p: pvaluec}
  ignore: [beta, se, 'tstatc?', 'pvalue(na)?', pvaluenac, n]
  measure: beta
  needs_p: true
SAIGE:
  when: [allele2, tstat, pvalue]
  ignore: [tstat, pvaluena, n]                    # Tstat is a score; p.value.NA lacks the saddlepoint correction
  measure: beta
  needs_p: true
BOLT-LMM:
  when: [allele0, pboltlmm]
  names: {p: pboltlmm}
  ignore: ['(p|chisq)(boltlmminf|linreg)', chisqboltlmm]
  measure: beta
BOLT-LMM, infinitesimal model:
  when: [allele0, pboltlmminf]
  names: {p: pboltlmminf}
  ignore: ['(p|chisq)linreg', chisqboltlmminf]
  measure: beta
BOLT-LMM, linear regression:
  when: [allele0, plinreg]
  names: {p: plinreg}
  ignore: [chisqlinreg]
  measure: beta
GWAS-VCF:
  when: [chrom, es, lp]
  names: {estimate: es, neg_log10_p: lp}
  measure: beta
Pan-UK Biobank:
  when: [betameta, semeta, neglog10pvalmeta]
  names: {estimate: betameta, se: semeta, neg_log10_p: neglog10pvalmeta}
  ignore: ['(beta|se|neglog10pval).+']            # single ancestries, which the meta-analysis combines
  measure: beta
PLINK 2:
  when: [obsct, a1]
  names: {statistic: torzstat, family: test}    # TEST tells a variant's own test from its covariates'
  measure: beta
  needs_p: true
PLINK 1:
  when: [chr, snp, p]
  names: {family: test}
  ignore: [df, n, f, r2]
  measure: beta
  needs_p: true
GWAS-SSF:
  when: [chromosome, basepairlocation]
  ignore: [n]
  measure: beta
metafor:
  when: [yi]
  names: {estimate: yi, se: sei, p: pval}
  ignore: [m1i, m2i, sd1i, sd2i, n1i, n2i, zi, n, r, cor, mean, sd, n1, n2, mean1, mean2, m1, m2, sd1, sd2, df, ci]
  measure: effect size
metafor 2x2 tables:
  when: [ai, ci, n1i, n2i]
  names: {events1: ai, events2: ci}
metafor correlations:
  when: [ri, ni]
  names: {r: ri, n: ni}
meta:
  when: [te, sete]
  names: {estimate: te, se: sete}
  ignore: [ne, nc, meane, meanc, sde, sdc, evente, eventc, n, cor, df]
  measure: effect size
metafor four cells:
  when: [ai, bi, ci, di]
  names: {events1: ai, others1: bi, events2: ci, others2: di}
RevMan:
  when: [experimentaln, controln, cistart]
  names: {estimate: givmean, se: givse}
  ignore: [mean, cistart, ciend, variance]        # its own effect, whose kind the file does not give
  label: [analysisname, subgroup, study]
SPSS logistic regression:
  when: [b, wald, sig]
  ignore: [expb, '(\d+%)?(lower|upper)(bound)?']  # the interval is that of Exp(B)
  id_before_estimate: true
SPSS linear regression:
  when: [b, beta, sig]
  ignore: [beta]                                  # the standardized coefficient
  id_before_estimate: true
a regression with standardized coefficients:
  when: [b, β]
  ignore: [β]
a regression with standardized betas:
  when: [b, beta]
  ignore: [beta]
SPSS independent t test:
  when: [f, sig, t, df, stderrordifference]
  above: {f: "Levene's test", sig: "Levene's test"}
SPSS sphericity:
  when: [mauchlysw]
  role: nuisance
SPSS homogeneous subsets:                       # its row of p-values says only that each subset hangs together
  when: [n, "1"]
  with_row: Sig.
  role: nuisance
SPSS score tests:
  when: [score, df, sig]
  names: {chi2: score}
SAS folded F:
  when: [method, numdf, dendf, fvalue, prf]
  ignore: [fvalue, numdf, dendf]                  # its p-value is twice that of an F test
SAS tests of fixed effects:                     # with its option CHISQ, each test is given twice
  when: [numdf, dendf, fvalue]
  ignore: ['(pr|prob)?chisq(uare)?']
SAS PROC FREQ:
  when: [statistic, df, value, prob]
  names: {p: prob}
  ignore: [statistic]
  label: [statistic]
  needs_p: true
easystats:
  when: [parameter, ci, cilow, cihigh]
  names: {ci_level: ci}
JASP regression:
  when: [unstandardized, standarderror]
  names: {estimate: unstandardized}
SPSS paired t test:
  when: [mean, stderrormean, t, df]
  names: {estimate: mean, se: stderrormean}
  ignore: [stddeviation]
R survival:
  when: [coef, expcoef, secoef]
  names: {se: robustse}                         # where there is one, the test uses it
  ignore: [expcoef, '(lower|upper)\.?\d\d']
broom survfit:                                  # shares surviving, which nobody compared with 0
  when: [nrisk, nevent, estimate]
  ignore: [estimate]
broom ordinal models:
  when: [term, coeftype]
  nuisance_if: {coeftype: 'scale|intercept|zeta'}
broom anova:
  when: [sumsq, df, statistic]
  names: {f: statistic}
broom.mixed:
  when: [effect, term, estimate]
  ignore: [effect]
rstatix Games-Howell:
  when: [group1, group2, se, statistic, padj, method]
  ignore: [se]                                    # that of the studentized range
  names: {t: statistic}
rstatix t test:
  when: [y, group1, group2, statistic, df]
  names: {t: statistic}
  ignore: [estimate1, estimate2]
pingouin correlation:
  when: [n, r, pval, power]
  ignore: ['ci95%?']
pingouin partial correlation:                   # its df is not n - 2
  when: [n, r, ci95, pval]
  ignore: [n, ci95]
pingouin partial correlations:
  when: [covar, n, r]
  ignore: [n, 'ci95%?']
pingouin normality:
  when: [pval, normal]
  role: nuisance
pingouin equal variances:
  when: [pval, equalvar]
  role: nuisance
pingouin chi-square:
  when: [test, lambda, chi2, cramer]
  ignore: [test]
  label: [test]
pingouin repeated measures:                     # the corrected p-value, or in other rows the plain one
  when: [punc, pggcorr]
  names: {p: pggcorr, p_exact: punc}
  ignore: [f, pspher]
pingouin t test:
  when: [t, dof, alternative, pval]
  ignore: ['ci95%?']                              # the table does not give the difference itself
broom htest:
  when: [statistic, pvalue, parameter, method]
  names: {test: method, df: parameter}
  ignore: [estimate, conflow, confhigh]         # their null value and level are not in the table
broom, robust:
  when: [stderror, robustse]
  names: {se: robustse}
emmeans:
  when: [contrast, se, df, tratio]
  names: {null_value: "null"}
  may_adjust: true
emmeans, asymptotic:
  when: [contrast, se, df, zratio]
  names: {null_value: "null"}
  may_adjust: true
Stata margins:                                  # predictions, which it tests against 0 unasked
  when: [margin, pz]
  role: nuisance
Stata margins, with t:
  when: [margin, pt]
  role: nuisance
R cox.zph:
  when: [chisq, df, p]
  with_row: GLOBAL
  role: nuisance
lavaan:
  when: [lhs, op, rhs, est]
  label: [lhs, op, rhs]
  needs_p: true
Stata:
  when: [stderr, interval]                      # "[95% conf." and "interval]" head the two limits
  id_before_estimate: true
  names: {ci_high: interval}
Stata, robust:
  when: [robuststderr, interval]
  id_before_estimate: true
  names: {ci_high: interval}
Stata r(table):
  when: [b, se, pvalue, crit, eform]
  ignore: [eform]
four cells:
  when: [study, a, b, c, d]
  names: {events1: a, others1: b, events2: c, others2: d}
RevMan 5:
  when: [outcomenumber, subgroupnumber, datatype, pz]
  summary_if: pz
a table of z tests:                             # a row without one, such as Stata's alpha, is an ancillary parameter
  when: [z, pz]
  needs_p: true
