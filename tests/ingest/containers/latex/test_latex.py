import pytest

from ingest.containers.samples import cells, grids, read, reasons, texts, write
from nullbound.errors import InputError
from nullbound.results.reasons.formats import Unread


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a % t(9) = 9.9\nb 5\\% c", "a b 5% c"),
        (r"\NewDocumentCommand{\tv}{m m}{t(#1) = #2}\tv{30}{2.9}", "t(30) = 2.9"),
        (r"\DeclareMathOperator{\OR}{OR}$\OR{} = 1.5$ (\numrange{1.1}{2.05})", "OR = 1.5 (1.1 to 2.05)"),
        (r"\SI{5.2}{\percent}, \unknown{1.1}{2.05}", "5.2 %, 1.1 2.05"),
        (r"\replaced[id=A]{p = .007}{p = .001}\DIFdel{p = .9}", "p = .007"),
        (r"a \iffalse p = .9 \fi b", "a b"),
        (r"\newcommand{\pv}[1]{$p = #1$}\newcommand\tv[2][t]{#1 = #2, \pv{.04}}\tv{2.2}", "t = 2.2, p = .04"),
        (r"\def\F#1#2{F(#1, #2)}\F12 = 3", "F(1, 2) = 3"),
        (r"\textbf{\emph{" + "{" * 30 + "p = .04" + "}" * 32, "p = .04"),
        (r"\href{http://a.org/b%20c}{Data}: \textcolor{red}{p = .04}", "Data: p = .04"),
        (r"\begin{itemize}\item[a)] p = .04\end{itemize}", "p = .04"),
        (r"$p \mystery .04$", "p \ufffd.04"),
    ],
)
def test_text(tmp_path, source, expected):
    assert texts(read(tmp_path, "tex", source)) == [expected]


def test_an_included_file_is_named_and_never_opened(tmp_path):
    other = write(tmp_path, "txt", "t(9) = 9.9, p = .9")
    blocks = read(tmp_path, "tex", rf"Text. \input{{{other}}}")
    assert (texts(blocks), reasons(blocks)) == (["Text."], [Unread.INCLUDED_FILE])
    assert str(other) in blocks[-1].words


def test_commands_that_expand_without_end_are_refused(tmp_path):
    with pytest.raises(InputError, match="without end"):
        read(tmp_path, "tex", r"\def\a{\b\b}\def\b{\a\a}\a")


def test_long_table_with_rules_stars_and_a_cell_of_two_lines(tmp_path):
    source = r"""\begin{longtable}[c]{lD{.}{.}{3}}\caption{Models}\\ \hline\hline
    & \begin{tabular}{c}Model\\ 1\end{tabular} \\ \cmidrule(lr){2-2}\endhead
    Age & $-$0.31$^{**}$ \\[1ex] [Sex] & 0.20\sym{*} \\ \hline
    \multicolumn{2}{l}{\footnotesize Errors in parentheses}\\ \end{longtable}"""
    (grid,) = grids(read(tmp_path, "tex", source))
    assert cells(grid) == [["", "Model 1"], ["Age", "-0.31**"], ["[Sex]", "0.20*"]]
    assert (grid.caption, grid.notes) == ("Table 1. Models", "Errors in parentheses")


@pytest.mark.parametrize(
    "source", [r"\begin{tabular}{ll}a & b\\ \input{rows.tex}\end{tabular}", r"\input rows.tex"]
)
def test_every_form_of_inclusion_is_named(tmp_path, source):
    (notice,) = [block for block in read(tmp_path, "tex", source) if reasons([block])]
    assert notice.details == {"name": "rows.tex"}


@pytest.mark.parametrize("around", ["%s", r"\begin{table}\centering %s\end{table}"])
def test_a_table_of_tabularray(tmp_path, around):
    source = r"""\begin{talltblr}[caption={Two \emph{fits}}, note{}={* p \num{< 0.05}},
    ] {colspec={Q[]Q[]}, hline{2}={1-2}{solid, 0.05em}} & (1) \\ dose & \num{0.5}* \\ \end{talltblr}"""
    (grid,) = grids(read(tmp_path, "tex", around % source))
    assert cells(grid) == [["", "(1)"], ["dose", "0.5*"]]
    assert (grid.caption, grid.notes) == ("Table 1. Two fits", "* p < 0.05")


def test_an_abstract_in_the_preamble_survives_unbalanced_definitions(tmp_path):
    source = r"""\newenvironment{wide}{\begin{landscape}}{\end{landscape}} \newcolumntype{R}{>{$}r}
    \title[Short]{Sleep\thanks{Funded}} \abstract{It held, $p = .04$.}
    \begin{document} Text. \end{document}"""
    blocks = read(tmp_path, "tex", source)
    assert (blocks[0].title, texts(blocks)) == ("Sleep", ["Abstract", "It held, p = .04.", "Text."])


@pytest.mark.parametrize(
    "table",
    [
        r"\caption{Tests}\begin{NiceTabular}{lc} Term & p \\ \Xhline{2pt} A & .04 \end{NiceTabular}",
        r"\tbl{Tests}{\begin{tabu} to \linewidth {lc} Term & p \\ \hhline{~-} A & .04 \end{tabu}}",
        r"""\begin{longtable}{lc} \caption{Tests} Term & p \\ \endhead
        \multicolumn{2}{r}{Continued} \\ \endfoot A & .04 \end{longtable}""",
    ],
)
def test_other_kinds_of_table(tmp_path, table):
    (grid,) = grids(read(tmp_path, "tex", rf"\begin{{table}}{table}\end{{table}}"))
    assert (grid.caption, cells(grid)) == ("Table 1. Tests", [["Term", "p"], ["A", ".04"]])
