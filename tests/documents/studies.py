"""A study that several tests of the documents share."""

from documenting import csv

TRIAL = csv(
    "label,role,test,measure,estimate,ci_low,ci_high,p",
    [
        "Recurrence,,ratio,HR,0.60,0.47,0.76,<.001",
        "Recurrence or death,,ratio,HR,0.62,0.50,0.77,<.001",
        "Death,primary,ratio,HR,0.69,0.55,0.87,.002",
        "Nausea,,ratio,HR,1.10,0.79,1.54,.576",
        "Age,baseline,,,,,,.0001",
    ],
)
