import pytest

import nullbound
from ingest.containers.opening import opened, texts
from nullbound.cli import main
from nullbound.errors import InputError
from nullbound.ingest.containers.blocks import GuessedEncoding
from nullbound.ingest.containers.encoding import decode

TABLE = "label,estimate,se,p\n{},0.3,0.1,0.001\nreaction time after sleep,0.2,0.1,0.02\n"
LABELS = {
    "cp1252": ["Größe", "naïve", "Ibáñez 2010", "R² × 10", "Age ± 5", "Smith’s – test", "Sørensen"],
    "cp1250": ["Łódź świeżość", "Kovačić", "Łódź", "Płeć"],
    "cp1251": ["Память после сна", "Сон"],
    "cp1253": ["Μνήμη μετά"],
    "cp1254": ["Öğrenci başarısı ve yaş"],
    "cp932": ["記憶テスト", "年齢"],
    "gb18030": ["记忆测试"],
    "cp949": ["기억 검사"],
    "cp850": ["Größe café"],
    "mac-roman": ["Größe Müller"],
    **{name: ["χ² Łódź", "é"] for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")},
}


@pytest.mark.parametrize("encoding, label", [(name, label) for name in LABELS for label in LABELS[name]])
def test_text_comes_back_as_written(tmp_path, encoding, label):
    grid, *_ = opened(tmp_path, "a.csv", TABLE.format(label).encode(encoding))
    assert [row[0] for row in texts(grid)[:2]] == ["label", label]


def test_the_setting_settles_a_code_page_but_does_not_garble_unicode():
    assert decode("Память".encode("koi8-r"), "koi8-r") == "Память"
    assert decode("Память".encode(), "cp1250") == "Память"
    assert decode("<meta charset=cp1252>ő".encode("cp1250"), "cp1250")[-1] == "ő"
    assert decode("<meta charset=cp1250>ő".encode("cp1250"))[-1] == "ő"


def test_a_page_that_says_latin_1_keeps_its_minus_signs():
    assert decode("<meta charset=ISO-8859-1>t = –2".encode("cp1252")).endswith("–2")


def test_an_accent_far_down_a_long_file(tmp_path):
    content = "label,p\n" + "plain words here,0.5\n" * 60_000 + "Größe,0.1\n"
    grid, *_ = opened(tmp_path, "a.csv", content.encode("cp1252"))
    assert list(grid.rest)[-1]["0"][-1] == "Größe"


@pytest.mark.parametrize(
    "data, encoding, message",
    [
        ("Größe, été, niño ".encode() * 3 + b"caf\xe9 ", None, "mixes encodings"),
        (b"caf\xe9", "nonsense", "not an encoding"),
        (b"caf\xe9", "base64", "not an encoding"),
        (b"caf\xe9 au lait", "utf-8", "not utf-8 throughout"),
        (bytes(range(256)) * 4, None, "binary"),
    ],
)
def test_text_is_refused_rather_than_garbled(data, encoding, message):
    with pytest.raises(InputError, match=message):
        decode(data, encoding)


@pytest.mark.parametrize(
    "word",
    [
        "Età",
        "più",
        "Año",
        "très",
        "Kjønn",
        "Pressão",
        "naïve",
        "Côté",
        "Møller",
        "µg/m³",
        "OR¹",
        "AñoNacimiento",
        "naïve, naïve, naïve",
        "µmol/L at 37 °C",
        "Sjögren ± µg",
        "Sánchez Müller Sørensen",
    ],
)
def test_one_western_word_is_read(word):
    assert decode(word.encode("cp1252")) == word


SHORT = {
    "cp1250": "Dvořák Léčba Věk Płeć Łukasz Nő Idő Dzień član Vârstă Pamięć Počet Muži",
    "cp1257": "Amžius Grupė Pacientų Sāpes Ārstēšana Daļa Rādītājs",
    "mac-roman": "Größe café Müller ±",
    "cp850": "Größe café Müller Año",
}


@pytest.mark.parametrize("suffix", ["csv", "txt", "md", "html"])
@pytest.mark.parametrize("encoding", SHORT)
def test_no_code_page_is_guessed_in_silence(tmp_path, suffix, encoding):
    for word in SHORT[encoding].split():
        content = TABLE.format(word).encode(encoding)
        try:
            assert isinstance(opened(tmp_path, f"a.{suffix}", content)[-1], GuessedEncoding)
        except InputError as refusal:
            assert "set `encoding`" in str(refusal)
        [block] = opened(tmp_path, f"a.{suffix}", content, encoding)
        assert word in str(block)


def test_the_user_is_told_of_a_guess(tmp_path, capsys):
    (tmp_path / "a.csv").write_bytes(TABLE.format("Größe").encode("cp1252"))
    with pytest.warns(UserWarning, match="a.csv.*cp1252.*`encoding`"):
        assert nullbound.analyze(tmp_path / "a.csv")["label"][0] == "Größe"
    for setting, is_told in (([], True), (["--set", "encoding=cp1252"], False)):
        assert main(["table", str(tmp_path / "a.csv"), *setting]) == 0
        assert ("`encoding`" in capsys.readouterr().err) == is_told


def test_a_narrow_lead_is_refused():
    with pytest.raises(InputError, match="cp1250 or cp1252"):
        decode("Idő".encode("cp1250"))


def test_a_declaration_holds_for_an_accent_far_down(tmp_path):
    content = f"<meta charset=cp1257><!-- {'x' * 1_100_000} --><p>Sāpes"
    [block] = opened(tmp_path, "a.html", content.encode("cp1257"))
    assert block.text == "Sāpes"
