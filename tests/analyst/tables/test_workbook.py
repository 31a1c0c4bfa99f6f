import shutil
import subprocess
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from lazarus.analyst.tables.statements.links import save_workbook
from lazarus.errors import InputError

SOFFICE = shutil.which("soffice")


@pytest.fixture(scope="module")
def saved(bolt, tmp_path_factory):
    path = tmp_path_factory.mktemp("workbook") / "bolt.xlsx"
    save_workbook(bolt.statements("Bolt Works"), path, bolt.corpus(), "http://lazarus.test/")
    return path


def rows_of(sheet):
    return {row[0].value: row[1:] for row in sheet.iter_rows(min_row=5)}


def values(sheet, label):
    return [cell.value for cell in rows_of(sheet)[label]][:4]


def test_it_is_laid_out_for_a_modeller(saved):
    book = load_workbook(saved)
    sheet = book["Income statement"]
    assert book.sheetnames[1:] == ["Balance sheet", "Cash flow statement", "Ratios", "Sources"]
    assert [cell.value for cell in sheet[4][1:]] == ["FY2019", "FY2020", "FY2021", "FY2022"]
    assert (sheet["A2"].value, sheet.freeze_panes) == (
        "USD millions, except per-share figures",
        "B5",
    )
    assert values(sheet, "Revenue") == [4300, 4700, 5100, 5900]
    assert rows_of(sheet)["Revenue"][0].number_format.startswith("#,##0_)")
    assert rows_of(sheet)["Diluted earnings per share"][0].number_format.startswith("#,##0.00")


def test_totals_are_formulas_over_each_columns_own_rows(saved):
    book = load_workbook(saved)
    assert values(book["Income statement"], "Operating income")[::3] == ["=B7-B8-B9", "=E7-E8"]
    assert values(book["Balance sheet"], "Total current assets")[0] == "=SUM(B5:B7)"
    assert values(book["Ratios"], "Gross margin")[3] == (
        "='Income statement'!E7 / 'Income statement'!E5"
    )


def test_each_figure_links_to_its_page_and_restated_ones_are_shaded(saved, bolt):
    book = load_workbook(saved)
    oldest, _, restated, latest = rows_of(book["Income statement"])["Cost of sales"]
    first = next(filing for filing in bolt.corpus().filings if filing.fiscal_year == 2021)
    assert oldest.hyperlink.target == "http://lazarus.test/"
    assert oldest.hyperlink.location.startswith(f"filings/{first.sha256}/2/Cost-of-sales-")
    assert "first printed as $3,000 million" in restated.hyperlink.tooltip
    assert (restated.fill.fill_type, latest.fill.fill_type) == ("solid", None)
    figures = (c for sheet in book.worksheets[:3] for row in rows_of(sheet).values() for c in row)
    assert all(cell.hyperlink for cell in figures if cell.value is not None)


def test_a_label_that_looks_like_a_formula_stays_text(saved):
    labels = [
        cell for cell in load_workbook(saved)["Balance sheet"]["A"] if "SUM" in str(cell.value)
    ]
    assert [cell.data_type for cell in labels] == ["s"]


def test_text_that_looks_like_the_workbooks_own_markup_stays_text(bolt, tmp_path):
    book, markup = bolt.statements("Bolt Works", 2022, 2022), "<r><t>a & b</t></r>"
    book = replace(book, result=book.result.model_copy(update={"notes": (markup,)}))
    save_workbook(book, tmp_path / "bolt.xlsx", bolt.corpus())
    assert load_workbook(tmp_path / "bolt.xlsx")["Sources"]["A"][-1].value.strip() == markup


@pytest.mark.skipif(not SOFFICE, reason="LibreOffice is not installed")
def test_libreoffice_recalculates_the_totals_to_the_printed_figures(saved, tmp_path):
    # Saving with openpyxl drops the stored results, so that every formula must be worked out.
    bare = tmp_path / "bare.xlsx"
    load_workbook(saved).save(bare)
    assert load_workbook(bare, data_only=True)["Income statement"]["E7"].value != 2500
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "out", bare]
    subprocess.run([SOFFICE, profile, *convert], check=True, capture_output=True, timeout=300)
    worked = load_workbook(tmp_path / "out" / "bare.xlsx", data_only=True)
    assert values(worked["Income statement"], "Net income") == [880, 1040, 1160, 1440]
    assert values(worked["Balance sheet"], "Total assets") == [3200, 3700, 4400]
    assert values(worked["Ratios"], "Return on equity")[3] == pytest.approx(1440 / 2325)
    assert values(worked["Ratios"], "Free cash flow")[3] == 1440 + 243 - 450
    for sheet in load_workbook(saved, data_only=True).worksheets[:4]:
        for label, cells in rows_of(sheet).items():
            again = [cell.value for cell in rows_of(worked[sheet.title])[label]]
            assert again == pytest.approx([cell.value for cell in cells]), label


def test_a_file_that_cannot_be_written_is_named(bolt, tmp_path):
    book = bolt.statements("Bolt Works", 2022, 2022)
    with pytest.raises(InputError, match=r"must end in \.xlsx"):
        save_workbook(book, tmp_path / "bolt.csv", bolt.corpus())
    with pytest.raises(InputError, match="Cannot write"):
        save_workbook(book, tmp_path / "absent" / "bolt.xlsx", bolt.corpus())
    with pytest.raises(InputError, match="must begin with http"):
        save_workbook(book, tmp_path / "bolt.xlsx", bolt.corpus(), "lazarus.test")
