"""Batch files as people and spreadsheets write them."""

import csv
import io
import json

import pytest
from hypothesis import given, settings

from cipherlab import InputError, textfiles
from cipherlab.batch import job
from support.bulk import damaged, run_job

# SP 800-38A, F.5.1.
KEY, IV = "2b7e151628aed2a6abf7158809cf4f3c", "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"
PLAIN, SEALED = "6bc1bee22e409f96e93d7e117393172a", "874d6191b620e3261bef6864990db6ce"
HEADER, ROW = "id,key,iv,data\n", f"문,{KEY},{IV},{PLAIN}\n"
RECORD = {"id": "문", "key": KEY, "iv": IV, "data": PLAIN}
CSV, LINE = HEADER + 2 * ROW, json.dumps(RECORD, ensure_ascii=False) + "\n"


def run(content, **fields):
    result, output = run_job("batch", content, **{"cipher": "aes-128", "mode": "ctr"} | fields)
    if result.format == "csv":
        return result, list(csv.DictReader(io.StringIO(output.decode(), newline="")))
    return result, list(map(json.loads, output.splitlines()))


FORMS = {
    "csv": CSV,
    "json lines": 2 * LINE,
    "bom": "\ufeff" + CSV,
    "crlf": (2 * LINE).replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "no final newline": CSV.strip(),
    "utf-16": CSV.encode("utf-16"),
    "utf-16 without a mark": (2 * LINE).encode("utf-16-be"),
    "semicolons": "sep=;\n" + CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "spaces": CSV.replace(",", " , "),
    "header case": "ID,Key,Nonce,PlainText\n" + 2 * ROW,
    "titles and blanks": f"Devices, May\n,,,\n{HEADER}\n{ROW},,,\n# more\n{HEADER}{ROW}\n",
    "quoted": '"id","key","iv","data"\n' + 2 * f'"문","{KEY}","{IV}","{PLAIN}"\n',
    "trailing commas": CSV.replace("\n", ",,\n"),
    "a note over two lines": "note," + HEADER + 2 * f'"a,\nb",{ROW}',
    "typed hex": CSV.replace(KEY, "0X" + KEY.upper()).replace(IV, bytes.fromhex(IV).hex(":")),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("chunk_bytes", [3, 4096])
def test_each_form_reads_like_the_clean_file(form, chunk_bytes, monkeypatch):
    monkeypatch.setattr(textfiles, "_CHUNK_BYTES", chunk_bytes)
    _, rows = run(FORMS[form], format="jsonl")
    assert [(row["id"], row["iv"], row["data"]) for row in rows] == [("문", IV, SEALED)] * 2


def changed(**changes):
    return json.dumps(RECORD | changes)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        (f"a,{KEY[2:]},{IV},00", "key: has 15 bytes; expected 16"),
        (f"a,{KEY[1:]}g,{IV},00", "key: holds a character that is not a hex digit"),
        (f"a,{KEY},00,00", "iv: has 1 bytes; aes-128 needs 16"),
        (f"a,{KEY},{IV},0", "data: has an odd number"),
        (f"a,{KEY},{IV},1.23457E+31", "data: is a number, as a spreadsheet rewrites"),
        (f"{KEY},{IV},00", "record: has 3 cells, but the header has 4"),
        (f"#7,{KEY},{IV}", "record: has 3 cells"),
        (f'"a,{KEY},{IV},00', "record: has a quote that is not closed"),
        (f"\ufffd,{KEY},{IV},00", "id: is not valid text"),
        (f"a,{KEY},{IV},{'00' * 1000}", "record: is longer than"),
        (changed()[:-1], "record: is not valid JSON, at character"),
        ("{" + '"a":[' * 300, "record: is not valid JSON"),
        (changed()[:-1] + ', "KEY": "00"}', "record: gives key twice"),
        (changed(data=None), "data: is missing"),
        (changed(data=1234), "data: must be a string of hex digits"),
        (changed(id=[KEY]), "id: must be a string or a whole number"),
        (changed(cipher=KEY), "cipher: unknown cipher"),
        (changed(aad="00"), "aad: has 1 bytes; ctr mode authenticates nothing"),
    ],
    ids=lambda value: value[:25],
)
def test_a_bad_record_gets_its_own_error_which_holds_no_key(line, error, monkeypatch):
    monkeypatch.setattr(job, "PIECE_RECORDS", 2)
    monkeypatch.setattr(textfiles, "LONGEST_LINE", 2000)
    start, good = ("\n", LINE) if line.startswith("{") else (HEADER, ROW)
    result, rows = run(f"{start}{good}{line}\n{good}", format="jsonl")
    assert [row.get("data") for row in rows] == [SEALED, None, SEALED]
    assert rows[1]["error"].startswith(error)
    assert [(e.line, e.error) for e in result.first_errors] == [(3, rows[1]["error"])]
    assert (result.records, result.failed) == (3, 1)
    assert KEY[4:-4] not in repr(rows) + result.model_dump_json()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (2 * ROW, "nor CSV with a header that names the columns key and data"),
        (json.dumps([RECORD]), "not an array"),
        (json.dumps([RECORD], indent=2), "not an array"),
        (json.dumps(RECORD, indent=2), "one object a line"),
        ("key,data,plaintext\n", "has two columns for data"),
        (b"PK\x03\x04...", "save the sheet as CSV"),
    ],
)
def test_a_file_of_another_form_is_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        run(content)


@pytest.mark.parametrize("content", ["", "\n\n", HEADER])
def test_an_empty_batch_gives_no_rows(content):
    result, rows = run(content)
    assert (result.records, rows) == (0, [])


def test_csv_output_is_safe_in_a_spreadsheet():
    names = ["=1+1", " +x", "-x", "@x", "\t=x", 'a;=b,"c"\nd', 7]
    _, rows = run("\n".join(changed(id=name) for name in names), format="csv")
    assert [row["id"] for row in rows] == [*(f"'{name}" for name in names[:5]), names[5], "7"]
    assert (rows[0]["iv"], rows[0]["data"]) == (f"0x{IV}", f"0x{SEALED}")


def test_output_decrypts_once_its_keys_are_added_back():
    result, sealed = run(f"key,data,add\n{KEY},{PLAIN},00\n{KEY},,\n", mode="gcm")
    assert result.notes == ("These fields are not known, and were ignored: add.",)
    assert sealed[0]["iv"] != sealed[1]["iv"]
    sealed.append(sealed[0] | {"iv": sealed[1]["iv"]})
    text = "\n".join(json.dumps(row | {"key": KEY}) for row in sealed)
    result, opened = run(text, mode="gcm", operation="decrypt")
    assert [row.get("data") for row in opened] == [PLAIN, "", None]
    assert opened[2]["error"].startswith("tag: authentication failed")
    assert result.notes == ()


@settings(max_examples=300)
@given(damaged(CSV) | damaged(2 * LINE))
def test_a_damaged_file_gives_rows_or_a_refusal_and_no_key_in_history(content):
    try:
        result, rows = run(content)
    except InputError as refusal:
        report = str(refusal)
    else:
        assert (result.records, result.failed) == (
            len(rows),
            sum(bool(r.get("error")) for r in rows),
        )
        report = result.model_dump_json()
    assert not any(KEY[at : at + 10] in report for at in range(23))
