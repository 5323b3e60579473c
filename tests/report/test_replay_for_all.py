"""The replay page beyond a mouse in Chromium: axe-core's accessibility rules, and Firefox."""

import os
from pathlib import Path

import pytest
from pagetools import DESKTOP, PHONE, Page, start_chromium, start_firefox
from reporttools import FIXTURES, grid, recording
from selenium.webdriver import Keys


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as started:
        yield started


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
@pytest.mark.parametrize(
    ("source", "address"),
    [(recording("tu93/win"), "#step=115&rules=published"), (FIXTURES / "games/ls20.recording.jsonl.gz", "#step=3")],
    ids=["tu93", "ls20"],
)
def test_axe_finds_no_fault_in_either_theme(chromium, tmp_path, source, address, size):
    assert "AXE_CORE" in os.environ, "this test needs the folder of npm's axe-core in AXE_CORE; `make test` sets it"
    page = Page(chromium, tmp_path)
    page.open(source, address, size=size)
    page.run((Path(os.environ["AXE_CORE"]) / "axe.min.js").read_text())
    page.run("document.querySelector('#pieces button')?.click()")
    for _ in ("light", "dark"):
        found = page.run("return axe.run()")
        assert "color-contrast" in [rule["id"] for rule in found["passes"]]
        assert [(rule["id"], node["html"]) for rule in found["violations"] for node in rule["nodes"]] == []
        page.run("document.getElementById('theme').click()")


def test_the_main_path_in_firefox(tmp_path):
    with start_firefox() as firefox:
        page = Page(firefox, tmp_path)
        page.open(recording("tu93/win"))
        page.find("#forward").click()
        page.press(Keys.RIGHT, Keys.RIGHT)
        assert (page.at(), page.grid()) == (3, grid("tu93/win", 3))
        page.press(Keys.SPACE)
        page.wait(lambda: page.at() > 5)
        page.find("label:has([value=published])").click()
        page.click_beside(page.find("#track .violation"), 2)
        assert (page.at(), page.find("#play").text) == (115, "Play")
        assert page.texts("#findings code") == ["sentry_holds"]
        page.find("#pieces button").click()
        assert page.find("#followed").text.startswith("Following player")
        page.find("#theme").click()
        theme = page.find("#theme").text
        page.wait(lambda: "#step=115&rules=published&follow=" in firefox.current_url)
        firefox.refresh()
        assert (page.at(), page.grid(), page.find("#theme").text) == (115, grid("tu93/win", 115), theme)
        page.tab_to("#speed")
        page.press(Keys.END)
        assert (page.at(), page.find("#speed").get_property("value")) == (185, "6")
