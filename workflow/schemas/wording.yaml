# The phrases by which a sentence, heading or caption tells what kind of result it holds.
#
# Each line is a regular expression for lower-case text with spaces for hyphens, matched from the start of a
# word. It must spell out the start of one of its words outside any group, because it is tried only on text
# that has such a word. <name> stands for one of the `parts`.

parts:
  study: '(?:\w+ ){0,3}?(?:stud(?:y|ies)|trials?|reports?|work|research|analys[ie]s|cohorts?|reviews?|rcts?|papers?)\b'
  outcome: '(?:\w+ ){0,2}?(?:outcome|end ?point|efficacy (?:variable|measure|parameter))'
  tests: '(?:tests|analyses|values|comparisons|hypotheses|testing)'
  explains: '(?:\S+ ){0,6}?(?:indicat|denot|mark|represent|show|signif|differ(?!ed)|are )'
  drawn: '(?:dashed|dotted|solid|broken|horizontal|vertical|thick|thin|black|gr[ae]y|red|blue|green|colou?red|connecting)'
  some words: '(?:(?!not )\w+ ){0,4}?'
  one: '(?:one|1|single)'

cues:
  # Procedures that adjust comparisons of pairs.
  pairwise: |
    bonferr?oni
    holm\b
    tukey
    sid[aá]k
    šid[aá]k
    scheff[eé]
    nemenyi
    dwass
    conover
    tamhane
    multivariate t\b
    dunnett
    dunn'?s\b
    hsd\b
    games howell
    newman keuls
    duncan'?s? (?:new |multiple|test|post)
    honest(?:ly)? significan
    (?<!not )adjust\w* for multiple
    (?<!not )(?<!no )(?<!without )correct\w* for multiple
  sphericity: |
    greenhouse geiss?er
    geisser
    huynh
    ε ?=
    epsilon ?=
    sphericity
  continuity: |
    yates
    continuity correct
  # Any other correction.
  correction: |
    hochberg
    benjamini
    fdr\b
    fwer?\b
    false discovery
    family ?wise
    multiplicity
    (?<!not )adjust\w* for (?:\w+ ){1,3}(?:comparisons|tests)\b
    (?<!non )(?<!not )(?<!bias )corrected(?! to normal| (?:age|vision|visual|qt|odds|model))
    (?<!without )(?<!no )corrections?\b
    adjusted (?:p|alpha|α|df|degrees)\b
    p(?: values?)? (?:were|was|are|is) adjusted
    padj
    pcor
    pfdr
    pfwe
    pbonf
    pholm
    ptukey
    adj(?:(?<=\bp.adj)|(?<=\bp .adj)|(?<=value.adj))(?:usted)?\b
    corr(?<=\bp.corr)\b
    bh(?<=\bp.bh)\b
    pbh\b
    gg(?<=\bp.gg)\b
    pgg\b
    hf(?<=\bp.hf)\b
    phf\b
  # Such comparisons are mostly adjusted, even where the text does not say so.
  post_hoc: |
    posthoc
    (?<!other )pairwise (?:compar|contrast|test)
    post hoc (?:test|compar|contrast|pairwise)
  all_corrected: |
    p(?: values?)? (?:were|was|are|is|have been)(?: \w+){0,2} adjusted(?! for (?!multiple))
    p(?: values?)? (?:were|was|are|is|have been)(?: \w+){0,2} corrected(?! for (?!multiple))
    (?:adjusted|corrected) p values (?:are|were) (?:reported|shown|given|presented)
    report (?:\w+ ){0,2}(?:adjusted|corrected) p\b
  one_sided: |
    (?<!two )<one> tail
    (?<!two )<one> sided\b
    einseitig
    unilat[eé]ra\w* (?:test|p\b)
    (?:left|right|upper|lower) tail(?:ed)? (?:t )?(?:test|p\b)
    (?<!non )directional (?:t )?(?:test|hypothes|predict|p\b)
    (?<=[(,] )directional\b(?! \w)
    (?<=\()directional\b(?! \w)
  all_one_sided: |
    significance(?: level)? was set(?: \S+){1,5} \(?<one> (?:tail|sided)
    <tests> <some words>(?:are|were|was|is|be) <some words><one> tail
    (?:we (?:used?|report(?:ed)?|applied|conducted|performed)|all) <one> tail\w* \S{0,8} ?(?:tests|values)
    <one> tail\w* \S{0,8} ?(?:tests|values) (?:are|were) (?:used|reported|applied|conducted|performed)
    <tests> <some words>(?:are|were|was|is|be) <some words><one> sided
    (?:we (?:used?|report(?:ed)?|applied|conducted|performed)|all) <one> sided\w* \S{0,8} ?(?:tests|values)
    <one> sided\w* \S{0,8} ?(?:tests|values) (?:are|were) (?:used|reported|applied|conducted|performed)
  # With these two, the p-value does not follow from the statistic's usual distribution.
  resampled: |
    permut
    randomi[sz]ation (?:test|inference)
    simulated p\b
    spin test
    wild (?:cluster )?bootstrap
    pperm
    pboot
    pspin
    variance ratio
    boundary correct
    chi bar
    monte carlo
    permanova
    anosim
    pseudo [ft]\b
  by_ranks: |
    spearman
    kendall
    mantel(?! haenszel| cox)
  bootstrap: |
    bootstrap
  rank_test: |
    wilcoxon
    mann whitney
  correlation: |
    correl
    intercorrel
    associat
    relat
    unrelat
    uncorrel
    reliab
    pearson
    predict
    link
    agree
    covar
  interaction: |
    (?<!social )interact(?:ion|ed)?
    pint
    moderat(?:ed|ion)\b
    effect modif
    subgroup differences
  trend: |
    (?:linear|quadratic|for|p) trend
    ptrend
    trend (?:test|p\b)
    test of trend
    cochran armitage
    jonckheere
  noninferiority: |
    noninferior
    non inferior
    not inferior
    pnon ?inferior
    (?:below|above|within|exceed|cross)\w* the margin of
    (?:prespecified|pre specified|predefined) margin
    inferiority (?:was|could be) (?:rejected|excluded|ruled out)
  equivalence: |
    tost\b
    overlap(?:ped)? with (?:an?|the) (?:\w+ )?effect size
    smallest effect size of interest
    sesoi
    two one (?:sided|tailed)
    both one (?:sided|tailed) (?:t )?tests
    equivalent (?:\S+ ){0,5}within
    statistically equivalent
    practically equivalent
    equivalent bounds
    reject\w* (?:\w+ ){0,4}effects? (?:sizes? )?(?:larger|greater|more extreme|as large)
    tlower
    tupper
    bioequivalen
    pequiv
    equivalence (?:test|bound|margin|limit|range|interval|region|was|analys)
    (?:for|of|p) equivalence
  # Tests of assumptions, and terms that nobody asked about.
  assumption: |
    assumptions? (?:of|for) (?:the )?(?:\w+ ){0,2}(?:normal|spheric|homog|equal|proportion|linear|independen|varian)
    assumptions? (?:\w+ ){0,4}(?:violated|met|satisfied|fulfilled|held)\b
    (?:hazards?|odds|model|sphericity|linearity|variances?|independence) assumptions?\b
    levene
    brown forsythe test is
    mauchly
    sphericity (?:\w+ ){1,3}(?:violated|met)\b
    little'?s test
    anderson darling
    lilliefors
    gaussian distribution
    (?:was|were) not normal\b
    breslow day
    parallel lines
    dickey fuller
    ljung box
    sargan
    first stage f\b
    shapiro wilk
    bartlett'?s? test
    box'?s m\b
    hosmer (?:and )?lemeshow
    schoenfeld'?s? (?:resid|test|global)
    hardy weinberg
    hwe\b
    (?<!assume )(?<!assumes )(?<!assuming )normality
    normally distributed(?! (?:data|values|variables|outcomes))
    normal distribution
    (?:positively|negatively|right|left|distributions?(?: was| were)?) skewed(?! toward| in favo)
    homogeneity of (?:the )?(?:co)?variance
    variances (?:were|was) (?:not )?(?:homog|heterog|equal|unequal)
    homoscedast
    heteroscedast
    equality of variance
    unequal variances? (?:was|were)
    proportional(?:ity of)? hazards? (?:test|held|p\b)
    mcar\b
    egger(?:'s| test| regress| p\b)
    begg(?:'s| test)
    publication bias
    funnel plot
    goodness of fit(?! test| χ| chi)
    rmsea
    fit(?:ted|s)? the data(?! (?:\w+ )?(?:better|worse))
    fit ind(?:ex|ices)
    (?:good|acceptable|adequate|excellent|poor)(?: model)? fit\b
    model fit was(?! (?:\w+ )?(?:better|worse|improved))
    lack of fit
    overdispers
    breusch
    durbin watson
    hausman
    intercept(?:(?<=^intercept)|(?<=the intercept))\b(?! of| and| differ| was (?:\w+ )?(?:higher|lower))
    variance components?
    random (?:intercept|slope|effect)s? variance
    constant(?<=the constant) was
    inter ?rater
    intra ?class
    test retest
    internal consistency
    (?:raters|coders) agreed
  # It is a nuisance among pooled studies, and a finding among subgroups.
  heterogeneity: |
    phet
    heterogeneity(?::| p\b)
    (?:for|of|no|significant|substantial|study|statistical|p) heterogeneity(?! (?:of|in) (?:the )?(?:treat|eff))
  baseline: |
    at baseline
    baseline (?:\w+ ){0,3}?(?:characteristics|demographics?|differences?|data\b|variables)
    (?:at|before) randomi[sz]ation
    at (?:study )?entry\b
    at enrol
    at inclusion
    demographic (?:\w+ ){0,3}?(?:characteristics|data|variables)
  # The groups are alike, or differ in what no treatment changes.
  balance: |
    (?:no|not)(?: \w+){0,3} differ
    similar
    comparable
    balanc
    imbalanc
    match
    older
    younger
  contrast: |
    differ
    higher
    lower
    greater
  # With one of these, a baseline is only where the outcome started from.
  change: |
    (?:from|to|with|than|than at|versus|vs\.?|over|for|since)(?: the| their)? baseline
    chang
    follow ?up
    predict
    associat
    correlat
    relat(?:ed|ion)
    odds
    improv
    increas
    decreas
    reduc
    after\b
    later\b
    likely to
    during (?:the )?(?:study|trial|treatment)
    subsequent
    responders
    survivors
    post
    regress
    outcome
    effect
    receiv\w* (?:\w+ ){1,3}at baseline
    (?:and|to)(?: at)?(?: \w+)? day
    (?:and|to)(?: at)?(?: \w+)? week
    (?:and|to)(?: at)?(?: \w+)? month
    (?:and|to)(?: at)?(?: \w+)? year
  primary: |
    (?<!unlike the )(?<!unlike with the )(?<!all )(?<!any )(?<!other )(?<!than the )primary (?!and |or |care )<outcome>
    main outcome(?! measures|s)
  secondary: |
    (?<!and )(?<!or )secondary <outcome>
  # Some of the participants, or an analysis other than the main one.
  side_analysis: |
    subgroup
    subset
    subpopulation
    strat(?:um|a)\b
    sensitivity analys
    per protocol
    pp (?:population|analys|set)
    as treated
    completers
    complete case
    post ?hoc
    exploratory
    furthermore(?<=^furthermore)
    moreover(?<=^moreover)
    similarly(?<=^similarly)
    addition(?<=^in addition)
    restrict(?:ed|ing)
    exclu(?:ding|sion of)
    among (?!all |the [0-9]|[0-9]|the (?:\w+ )?groups)
    ^(?:in|for)(?: the)? men\b
    ^(?:in|for)(?: the)? women\b
    patients (?:aged|over|under|older|younger)\b
    participants (?:aged|over|under|older|younger)\b
    those (?:aged|over|under|older|younger|with|without)\b
    patients(?:(?<=^the patients)|(?<=\bin patients)) with(?:out)?\b
    participants(?:(?<=^the participants)|(?<=\bin participants)) with(?:out)?\b
  other_work: |
    previous <study>
    earlier <study>
    prior <study>
    recent <study>
    another <study>
    other <study>
    published
    (?:an?|the) (?:cochrane|systematic) review
    et al\b
    colleagues
    in the study by
    coworkers
    found(?<=[0-9]{4}\) found)
    reported(?<=[0-9]{4}\) reported)
    showed(?<=[0-9]{4}\) showed)
    previously (?:report|show|found|observ|demons)
    (?:reported|shown|found|observed) previously
    meta analys[ie]s (?:of \S+ \w+ )?(?:has |have )?(?:found|show|reported)
    (?:that|their|one|original) stud(?:y|ies)\b
    their trial
    (?:the|these) authors
    they (?:also )?(?:found|reported|showed|observed)
    (?:that|one) trial\b
  own_work: |
    we\b(?! (?:have |had )?previously| note that)
    our (?!previous|earlier|prior|recent)
    here\b
    present <study>
    current <study>
    this <study>
    table [s0-9]
    fig(?:ure|\.)? ?[s0-9]
  # A rule for judging results, so a limit on p is a threshold.
  rule: |
    significance (?:level|threshold|criterion)
    threshold (?:for|of) (?:statistical )?significance
    level of (?:statistical )?significance
    thresholded
    (?:genes|taxa|variables|snps|regions|voxels|those) showing (?:a )?significan
    required (?:an? )?(?:\w+ )?p\b
    only(?: \w+){1,3} with (?:an? )?(?:\w+ )?p\b
    (?:bonferroni|statistical|corrected|adjusted|wide) threshold
    (?:for which|where)(?: \w+){1,7} differed significantly
    (?:those|only|using)(?: \w+){0,6} (?:that|which) differed significantly
    (?:those|only)(?: \w+){0,3} (?:that|which|with)(?: \w+){0,2} significantl?y? \(?(?:at )?\(?p\b
    (?:of|to|on) (?:\w+ ){1,2}(?:that|which) differed significantly \(p
    criteri(?:on|a) (?:was|were|for)
    significance (?:was|is|were) (?:\w+ )?(?:set|defined|determined|accept|assum|inferred)
    (?:identified|found|detected) [0-9,]+ differentially expressed
    fold change ?[>≥]
    interpreted p\b
    alpha level
    signifikanzniveau
    signifikanzschwelle
    irrtumswahrsch
    (?:als|statistisch) signifikant (?:\w+ )?(?:betracht|angeseh|gewert)
    (?:seuil|niveau) de significa
    (?:nivel|nível|livello) d[ei] significa
    significantieniveau
    signifikansniv
    signifikant (?:\S+ ){0,6}(?:galt|gilt|gelten|definiert|festgelegt|angenommen)
    (?:galt|galten|gilt|gelten)(?: \S+){0,6} signifikant
    significant (?:beschouwd|gezien)
    umbral de significa
    soglia di significa
    uzna\w+ (?:\S+ ){0,5}istotn
    poziom\w* istotności
    hladin\w* významnosti
    merkitsevyyden raja
    anlamlılık (?:düzey|sınır|seviye)
    anlamlı (?:olarak )?kabul
    считал\w* (?:\S+ ){0,4}(?:значим|достоверн)
    (?:значим|достоверн)\w*(?: \S+){0,3} считал
    уров\w* (?:\S+ )?значимости
    stop\w* (?:\S+ ){0,5}(?:if|rule|boundar)
    (?:trial|study|recruitment|enroll?ment)(?: \w+){0,3} stop\w* (?:\S+ ){0,5}when
    consider(?:ó|aron|ad[oa]s?|ou|at[oie]) (?:\S+ ){0,5}significa
    considéré\w* (?:\S+ ){0,5}significati
  # The same, unless the sentence makes a claim.
  may_be_rule: |
    sample size
    (?:[0-9]+ ?%|statistical|adequate|sufficient|enough) power\b
    power (?:of (?:at least )?[.0-9]|to detect|analys|calcul)
    considered (?:\w+ ){0,4}significan
    type (?:i|1) error
  # The meaning of a mark.
  legend: |
    asterisk\w* <explains>
    stars?\b <explains>
    bold(?:face|ed)?\b(?! (?:signal|respons|activ|contrast)) <explains>
    dagger\w* <explains>
    superscript\w* <explains>
    letters <explains>
    (?:different|same|common|unlike)(?: \w+)? letters?\b
    symbols?\b <explains>
    <drawn> lines <explains>
    lines (?:indicate|denote|mark|represent|connect)\b
    circles <explains>
    arrows <explains>
    triangles <explains>
    brackets <explains>
    shading <explains>
    in bold
    symbols?:
    (?:data|values) are (?:presented|shown|expressed) as\b[^=<]{0,60}: (?:\S{1,2}\)? )?p\b
    points (?:index|indicate|denote|mark)

# The words for the levels of a factor, by which a sentence tells of that factor's row.
factors:
  sex: gender men women male female boys girls
  age: older younger elderly aged

# Words that any result may be told in, which do not say what it is about.
generic_words: >
  a an the and or of in on at to for from by with without as than that this these those which who it its
  their they we our was were is are be been being had has have did does do not no nor both all each any also
  only but however while whereas when there between among within versus vs compared comparison relative
  significant statistically nonsignificant non highly much more less most higher lower greater larger
  smaller better worse longer shorter fewer similar increased increase increasing decreased decrease reduced
  reduction reduce reducing improved improvement rose fell rise fall declined differed difference different
  showed shown show shows found observed seen saw revealed indicated demonstrated reported resulted result
  results led associated association related effect effects main analysis analyses test tests group groups
  arm arms patients participants subjects value values mean median average level levels rate rates score
  scores number proportion percentage frequent likely ratio odds hazard ci sd se iqr p n hr rr table figure
  fig respectively overall total received receiving during over had study trial there such other one two
