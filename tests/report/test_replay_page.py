"""Drives the replay page in headless Chromium."""

import itertools
import json
import os
import shutil

import pytest
from reporttools import grid, other_game, output, paint, palette, recording, step, write_run
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 60


class Page:
    def __init__(self, driver, folder):
        self.driver = driver
        self.path = folder / "run.html"

    def open(self, source, address="", width=1200):
        output("replay", source, "-o", self.path)
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.driver.get("about:blank")
        self.driver.get(self.path.as_uri() + address)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [found.text for found in self.driver.find_elements(By.CSS_SELECTOR, selector)]

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def wait(self, condition):
        WebDriverWait(self.driver, PATIENCE, poll_frequency=0.05).until(lambda _: condition())

    def at(self):
        return int(self.find("#step").text.split()[1])

    def samples(self, canvas):
        """The RGBA at the middle of each of a canvas's 64x64 screen pixels."""
        # A copy is read, since Chromium warns of a canvas that is read twice.
        script = """
            const side = arguments[0].width;
            const copy = arguments[0].cloneNode().getContext("2d");
            copy.drawImage(arguments[0], 0, 0);
            const {data} = copy.getImageData(0, 0, side, side);
            const middles = Array.from({length: 64}, (_, n) => Math.floor((n + 0.5) * side / 64));
            const rgba = (at) => [...data.slice(4 * at, 4 * at + 4)];
            return middles.map(y => middles.map(x => rgba(y * side + x)));"""
        return self.driver.execute_script(script, self.find(canvas))

    def grid(self, canvas="#screen"):
        """A canvas's colours; None where a mark lies."""
        numbers = {rgb: number for number, rgb in enumerate(palette())}
        return [[numbers.get(tuple(rgba[:3])) for rgba in row] for row in self.samples(canvas)]

    def marks(self):
        return self.driver.execute_script("return arguments[0].toDataURL()", self.find("#marks"))


@pytest.fixture(scope="module")
def driver():
    browser, helper = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    assert browser and helper, "this test needs chromium and chromedriver on PATH"
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in CHROMIUM_FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    with webdriver.Chrome(options=options, service=Service(helper)) as started:
        yield started


@pytest.fixture
def page(driver, tmp_path):
    yield Page(driver, tmp_path)
    assert driver.get_log("browser") == []


@pytest.mark.parametrize("run", ["tu93/win", "dc22/win"])
def test_buttons_and_keys_step_through_the_recorded_grids(page, run):
    page.open(recording(run))
    assert page.grid() == grid(run, 0)
    page.find("#forward").click()
    page.press(Keys.RIGHT, Keys.RIGHT)
    assert (page.at(), page.grid()) == (3, grid(run, 3))
    page.find("#back").click()
    page.press(Keys.LEFT)
    assert (page.at(), page.grid()) == (1, grid(run, 1))
    assert page.find("[aria-live=polite]").text.startswith("Step 1: ")
    page.press(Keys.END, Keys.RIGHT)
    assert page.grid() == grid(run, -1)
    assert page.find("#news").text.endswith("The game is won.")


def test_it_plays_pauses_and_stops_at_the_end(page):
    page.open(recording("tu93/win"))
    page.find("#play").click()
    page.wait(lambda: page.at() >= 3)
    page.press(Keys.SPACE)
    assert page.find("#play").text == "Play"
    assert page.grid() == grid("tu93/win", page.at())
    page.press(Keys.END, Keys.LEFT, Keys.LEFT, Keys.SPACE)
    page.wait(lambda: page.at() == 185 and page.find("#play").text == "Play")


def test_it_jumps_to_the_published_rules_fault(page):
    page.open(recording("tu93/win"))
    assert not page.find("#next-false").is_enabled()
    page.find("label:has([value=published])").click()
    page.find("#next-false").click()
    assert (page.at(), page.grid()) == (115, grid("tu93/win", 115))
    assert page.texts("#rules .FALSE code") == page.texts("#findings h3") == ["sentry_holds"]
    line = json.loads(
        output("check", "--rules", "published", "--json", recording("tu93/win"), status=1).splitlines()[114]
    )
    failure = line["failures"][0]
    assert page.texts("#findings p") == ["Expected: " + failure["expected"], "Seen: " + failure["seen"]]
    holding = [rule for rule, truth in line["verdicts"].items() if truth == "TRUE"]
    assert page.texts("#explained li") == page.texts("#rules .TRUE code") == holding
    page.wait(lambda: page.driver.current_url.endswith("#step=115&rules=published"))
    page.find("label:has([value=exact])").click()
    assert page.at() == 115
    assert not page.find("#failures").is_displayed()


def test_a_link_leads_to_its_step(page):
    page.open(recording("tu93/win"), "#step=115&rules=published")
    assert (page.at(), page.texts("#findings h3")) == (115, ["sentry_holds"])
    assert page.find("#link").get_attribute("href") == page.driver.current_url
    for address, index in [("#step=64", 64), ("#step=9999", 185), ("#step=x&rules=y", 0)]:
        page.driver.get(page.path.as_uri() + address)
        page.wait(lambda index=index: page.at() == index)
        assert page.grid() == grid("tu93/win", index)


def test_the_exact_model_draws_what_it_expected(page, tmp_path):
    steps = [step("tu93/win", index) for index in range(3)]
    steps[2]["frame"] = [grid("tu93/win", 1)]
    page.open(write_run(tmp_path / "stuck.jsonl", steps))
    page.press("f")
    assert page.find("#expected-caption").text == "Expected after the action"
    for canvas, index in [("#expected", 2), ("#seen", 1)]:
        blue = [(y, x) for y, row in enumerate(grid("tu93/win", index)) for x, color in enumerate(row) if color == 9]
        drawn = page.grid(canvas)
        assert 9 in [drawn[y][x] for y, x in blue]


def test_the_timeline_has_levels_deaths_and_violations(page):
    run = recording("tu93/explore-1")
    page.open(run, "#rules=published")
    readings = [json.loads(line) for line in output("parse", run).splitlines()]
    verdicts = [
        json.loads(line) for line in output("check", "--rules", "published", "--json", run, status=1).splitlines()
    ]
    pairs = list(itertools.pairwise(readings))
    count = "return document.querySelectorAll(arguments[0]).length"
    assert [page.driver.execute_script(count, f"#track .{kind}") for kind in ("level", "death", "violation")] == [
        1 + sum(a["level"] != b["level"] and b["game_state"] != "WIN" for a, b in pairs),
        sum(a["game_state"] != b["game_state"] == "GAME_OVER" for a, b in pairs),
        sum(bool(line["failures"]) for line in verdicts),
    ]


def test_clicks_changes_and_objects_are_marked(page):
    index = next(n for n in range(20) if step("dc22/win", n)["action_input"]["id"] in (6, "ACTION6"))
    click = step("dc22/win", index)["action_input"]["data"]
    page.open(recording("dc22/win"), f"#step={index}")
    with_changes = page.marks()
    page.find("#show-changes").click()
    circle_only = page.marks()
    marked = {(y, x) for y, row in enumerate(page.samples("#marks")) for x, rgba in enumerate(row) if rgba[3]}
    assert (click["y"], click["x"] + 3) in marked
    assert all(abs(y - click["y"]) <= 3 and abs(x - click["x"]) <= 3 for y, x in marked)
    page.find("#show-objects").click()
    assert len({with_changes, circle_only, page.marks()}) == 3
    stage = page.find("#stage")
    offsets = [int((click[axis] + 0.5 - 32) * stage.size["width"] / 64) for axis in "xy"]
    ActionChains(page.driver).move_to_element_with_offset(stage, *offsets).perform()
    assert page.find("#tip").text == "blue hat card"


def test_a_hostile_file_name_stays_text(page, tmp_path):
    folder = tmp_path / "<!--<script>\"'&amp;{{data}}<"
    folder.mkdir()
    path = write_run(folder / "script><img src=x onerror=console.error(1)>.jsonl", [step("tu93/win", 0)])
    page.open(path)
    assert "</script>" in str(path)
    assert page.find("#source").text == str(path)
    assert page.driver.title.endswith(str(path))
    assert page.texts("img") == []


def test_another_game_still_replays(page, tmp_path):
    steps = [other_game(10), other_game(14)]
    page.open(write_run(tmp_path / "other.jsonl", steps), "#step=1")
    assert page.grid() == steps[1]["frame"][0]
    assert page.find("#rules").text == "There are no rules for this game."


def test_unreadable_steps_still_replay(page, tmp_path):
    steps = [step("tu93/win", index) for index in range(4)]
    paint(steps[1]["frame"][-1], 7, 2, 2, 1, 2)
    steps[2]["frame"] = []
    page.open(write_run(tmp_path / "damaged.jsonl", steps), "#step=1")
    assert (page.find("#notice").text, page.grid()) == ("Read only in part", steps[1]["frame"][-1])
    page.press(Keys.RIGHT)
    assert page.find("#notice").text == "This step has no screen"
    page.press(Keys.RIGHT)
    assert (page.find("#notice").text, page.grid()) == ("", grid("tu93/win", 3))


def test_it_fits_a_phone_and_has_two_themes(page):
    page.open(recording("tu93/win"), "#step=115&rules=published", width=340)
    assert page.driver.execute_script("return document.documentElement.scrollWidth") <= 340
    before = page.find("body").value_of_css_property("background-color")
    page.find("#theme").click()
    assert page.find("body").value_of_css_property("background-color") != before


def test_a_long_run_makes_a_small_page(tmp_path):
    run = recording("dc22/explore-1")
    output("replay", run, "-o", tmp_path / "run.html")
    assert (tmp_path / "run.html").stat().st_size < 800 * len(output("parse", run).splitlines())


def test_input_that_breaks_part_way_makes_no_page(tmp_path):
    cut = tmp_path / "cut.jsonl.gz"
    cut.write_bytes(recording("tu93/win").read_bytes()[:50000])
    output("replay", cut, "-o", tmp_path / "run.html", status=2)
    assert not (tmp_path / "run.html").exists()
