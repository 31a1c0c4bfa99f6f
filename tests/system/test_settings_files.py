import pytest

CLEAN = '# Für die Prüfung\nretries = 0\nks = [7]\nreasoner = "builtin"\n'
SAVED = {
    "plain": CLEAN.encode(),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "no last newline": CLEAN.strip().encode(),
    "blank lines and tabs": CLEAN.replace("\n", " \n\n\t").encode(),
    "as variables": b'LAZARUS_RETRIES=0\r\nLAZARUS_KS=[7]\r\nLAZARUS_REASONER="builtin"\r\n',
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_settings_file_reads_the_same_however_it_was_saved(site, firms, saved):
    (site.home / "lazarus.toml").write_bytes(SAVED[saved])
    answer = site.json("ask", firms[0].question, "--draft", "$5 million")
    assert [attempt["k"] for attempt in answer["attempts"]] == [7]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (CLEAN.encode("utf-16"), "as UTF-8"),
        (CLEAN.encode("cp1252"), "as UTF-8"),
        (b'retries = 0\r\nfiles_dir = "C:\\Users\\desk"\r\n', "line 2"),
        (b"retrys = 0\r\n", "retrys"),
    ],
)
def test_a_settings_file_that_cannot_be_read_is_never_passed_over(site, firms, saved, cause):
    (site.home / "lazarus.toml").write_bytes(saved)
    assert cause in site.invoke("ask", firms[0].question, status=1).stderr
