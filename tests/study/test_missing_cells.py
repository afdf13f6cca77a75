from ai_inkblot.study.missing import missing_cells


def test_every_spreadsheet_error_is_missing_and_no_level():
    errors = {"#REF!", "#NAME?", "#N/A", "#NULL!", "#DIV/0!", "#VALUE!"}
    assert missing_cells(["wet", "dry", "#1", *errors]) == errors
