"""The playground reads each side from its own source, with its own options."""

import io

import numpy as np
import pytest
from actions import (
    CHAIN,
    COLLIDER,
    choose_file,
    control,
    editor,
    press,
    scored,
    upload,
)
from playwright.sync_api import expect

import causalmetrics as cm
from tools.website.visit import settled

LINGAM = "A,B,C\n0,0,0\n0.8,0,0\n0.1,0.5,0\n"  # the chain, and a weak A --> C
NOTEARS = "A,B,C\n0,0.8,0\n0,0,0.5\n0,0,0\n"


def array(rows):
    file = io.BytesIO()
    np.save(file, np.array(rows))
    return file.getvalue()


@pytest.mark.parametrize(
    "suffix", ["txt", "csv", "xlsx", "dot", "gml", "graphml", "json", "mtx", "npy"]
)
def test_uploads(page, suffix, tmp_path):
    file = tmp_path / f"graph.{suffix}"
    cm.write_graph(cm.DAG([(0, 1), (1, 2), (2, 3)]), file)
    upload(page, "guess", file.name, file.read_bytes())
    expect(page.locator("#guess-foot")).to_have_text("DAG · 4 nodes · 3 edges")
    editor(page, "Truth").fill("0 --> 1 --> 2 <-- 3")
    assert scored(page, "shd") == "1"


def test_a_bad_upload_is_refused_and_loses_nothing(page):
    choose_file(page, "guess", "photo.txt", b"\xff\xd8\xff\xe0\x00\x10")
    expect(page.locator(".notice")).to_contain_text("photo.txt was not read")
    choose_file(page, "guess", "huge.txt", b"A --> B\n" * 1_300_000)
    expect(page.locator(".notice")).to_contain_text("takes 10 MB")
    expect(editor(page, "Guess")).to_have_value(COLLIDER)


@pytest.mark.parametrize("pasted", [False, True])
def test_a_matrix_is_read_again_whenever_an_option_changes(page, pasted):
    if pasted:
        editor(page, "Guess").fill(LINGAM)
    else:
        upload(page, "guess", "lingam.csv", LINGAM.encode())
    expect(page.locator("#guess-foot")).to_contain_text("“Matrix convention of the guess”")
    page.get_by_label("Matrix convention of the guess").select_option("column-to-row")
    assert scored(page, "shd") == "1"
    for threshold, shd in ("0.3", "0"), ("0,6", "1"), ("0,3", "0"):
        control(page, "Weight threshold of the guess").fill(threshold)
        assert scored(page, "shd") == shd


def test_each_side_waits_for_its_own_convention(page):
    upload(page, "truth", "notears.csv", NOTEARS.encode())
    upload(page, "guess", "lingam.csv", LINGAM.encode())
    control(page, "Matrix convention of the guess").select_option("lingam")
    settled(page, "stale")
    expect(page.locator(".status")).to_contain_text("The truth cannot be read")
    control(page, "Matrix convention of the truth").select_option("row-to-column")
    assert scored(page, "shd") == "1"
    press(page, "Swap")
    expect(control(page, "Matrix convention of the truth")).to_have_value("lingam")
    assert scored(page, "shd") == "1"


def test_a_refused_file_does_not_come_back_over_a_typed_graph(page):
    upload(page, "guess", "coded.npy", array([[0, 2], [0, 0]]))
    settled(page, "stale")
    editor(page, "Guess").fill(CHAIN)
    control(page, "Matrix convention of the guess").select_option("gadjid")
    assert scored(page, "shd") == "0"
    expect(editor(page, "Guess")).to_have_value(CHAIN)
    expect(page.locator("[data-editor=guess] .file")).to_be_hidden()


def test_a_matrixs_rows_are_named_after_the_other_graph_at_a_press(page):
    upload(page, "guess", "learned.npy", array([[0, 1, 0], [0, 0, 1], [0, 0, 0]]))
    press(page, "Node names of the guess: A, B, C")
    assert scored(page, "shd") == "0"
    expect(page.get_by_label("Node names of the guess")).to_be_visible()
