"""Every explorer in a real JupyterLab: by keyboard, by pointer, to axe-core, and once saved."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from course_utils import explore

SET_UP = """
import time
import ipywidgets
from course_utils import datasets, explore
two, houses = datasets.two_houses(), datasets.houses(30)
made = {}
"""
ARGUMENTS = {
    "line": "two, residuals=True, predict=lambda x, w, b: 1 / 0",
    "squares": "houses",
    "cost_map": "two",
    "tangent": "two, alpha=0.1, w=0",
    "descent": "two, 0.01",
    "update_order": "two, 0.1",
    "learning_rates": "two",
}
NAMES = explore.__all__
CELLS = [f"made[{n!r}] = explore.{n}({ARGUMENTS.get(n, '')})\nmade[{n!r}]" for n in NAMES]
OUTLINES = "root => Array.from(root.querySelectorAll('path'), path => path.getAttribute('d'))"


@pytest.fixture(scope="module")
def notebook(browser, lab):
    with lab.open(browser, lab.write("explorers.ipynb", [SET_UP, *CELLS])) as opened:
        errors = []
        opened.page.on("pageerror", lambda error: errors.append(error.stack))
        opened.run_all()
        yield opened
        assert not [stack for stack in errors if "blob:" in stack]  # Where anywidget loads ours.


@pytest.fixture
def alone(lab, open_notebook, request):
    """A notebook of its own that has run one cell, and the explorer in that cell."""

    def run(code, **options):
        name = lab.write(f"{request.node.originalname}.ipynb", [SET_UP, code])
        opened = open_notebook(name, **options)
        opened.run_all()
        return opened, opened.page.locator(".fd-explorer")

    return run


def shown(notebook, name):
    explorer = notebook.cell(1 + NAMES.index(name)).locator(".fd-explorer")
    expect(explorer).to_be_visible()
    return explorer


def words(explorer):
    return explorer.locator(".fd-words")


def type_in(explorer, label, value):
    field = explorer.get_by_role("spinbutton", name=f"{label}, typed")
    field.fill(str(value))
    field.press("Enter")
    return field


def drag(page, area, start, end, steps=5):
    """From one place to another, each given as shares of the area's width and height."""
    box = area.bounding_box()
    first, last = (
        (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)
    )
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last, steps=steps)
    page.mouse.up()


@pytest.mark.parametrize("name", NAMES)
def test_the_keyboard_moves_the_picture_the_words_and_the_values(notebook, name):
    explorer = shown(notebook, name)
    said, outlines = words(explorer).inner_text(), explorer.evaluate(OUTLINES)
    values = notebook.python(f"made[{name!r}].values")
    slider = explorer.get_by_role("slider").first
    slider.press("ArrowLeft" if name == "two_valleys" else "ArrowUp")
    expect(words(explorer)).not_to_have_text(said)
    expect(slider).to_be_focused()
    assert explorer.evaluate(OUTLINES) != outlines
    expect(explorer.get_by_role("status")).not_to_contain_text(said)
    expect(explorer.get_by_role("status")).to_contain_text(words(explorer).inner_text())
    first = next(iter(values))
    now = notebook.python(f"made[{name!r}].values")[first]
    assert now == float(slider.get_attribute("aria-valuetext")) != values[first]


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"descent", "update_order", "learning_rates"}))
def test_every_plot_that_offers_a_drag_follows_one(notebook, name):
    explorer = shown(notebook, name)
    areas = explorer.locator(".fd-drag").all()
    assert areas
    for index, area in enumerate(areas):
        end = (0.85, 0.2) if index == 0 else (0.2, 0.7)
        drag(notebook.page, area, (0.8, 0.5), (0.8, 0.5))
        said = words(explorer).inner_text()
        drag(notebook.page, area, (0.8, 0.5), end)
        expect(words(explorer)).not_to_have_text(said)


def test_the_map_puts_its_point_under_the_pointer_and_takes_the_arrow_keys(notebook):
    explorer = shown(notebook, "cost_map")
    area = explorer.locator(".fd-drag").nth(1)
    drag(notebook.page, area, (0.1, 0.1), (0.5, 0.5))
    expect(words(explorer)).to_contain_text("w = 200 and b = 100 has cost J = 0")
    expect(explorer.get_by_role("spinbutton").first).to_have_value("200")
    for key in "ArrowRight", "Shift+ArrowDown":
        notebook.page.keyboard.press(key)
    expect(words(explorer)).to_contain_text("w = 201 and b = 50")


def test_a_typed_rate_is_counted_and_one_out_of_range_is_brought_back(notebook):
    explorer = shown(notebook, "learning_rates")
    field = explorer.get_by_role("spinbutton").first
    field.select_text()
    notebook.page.keyboard.type("0,583\n")  # Jupyter would make a heading of the cell at "3".
    expect(explorer.get_by_role("status")).to_contain_text("after 6,669 steps")
    expect(type_in(explorer, "your α", 50)).to_have_value("1")
    expect(words(explorer)).to_contain_text("diverges")
    expect(type_in(explorer, "your α", "")).to_have_value("1")


def test_shift_enter_still_runs_the_cell(notebook):
    shown(notebook, "outlier_cut").get_by_role("slider").press("End")
    expect(words(shown(notebook, "outlier_cut"))).to_contain_text("A cut of 5 °C")
    notebook.page.keyboard.press("Shift+Enter")
    expect(words(shown(notebook, "outlier_cut"))).to_contain_text("A cut of 0.5 °C")
    notebook.wait_until_ready()


def test_python_moves_the_controls(notebook):
    explorer = shown(notebook, "centres")
    notebook.python("made['centres'].set(circle_x=190.5, species=1)")
    expect(explorer.get_by_role("spinbutton").first).to_have_value("190.5")
    expect(words(explorer)).to_contain_text("Gentoo")
    explorer.get_by_role("checkbox", name="Reveal the species").press("Space")
    expect(words(explorer)).not_to_contain_text("Gentoo")


def test_the_tangent_takes_every_step_that_is_asked_for(notebook):
    explorer = shown(notebook, "tangent")
    type_in(explorer, "slope w", 0)
    explorer.get_by_role("button", name="Take the step").dblclick()
    expect(explorer.get_by_role("spinbutton")).to_have_value("113.75")


def test_descent_steps_scrubs_and_resets(notebook):
    explorer = shown(notebook, "descent")
    for button, said in [
        ("Reset", "Step 0: w = 0, b = 0, J = 85,000"),
        ("Step 1", "Step 1: w = 6.5, b = 4,"),
        ("Step 25", "Step 26:"),
    ]:
        explorer.get_by_role("button", name=button).press("Enter")
        expect(words(explorer)).to_contain_text(said)
    explorer.get_by_role("slider").press("End")
    expect(words(explorer)).to_contain_text("Step 100:")


@pytest.mark.parametrize("dark", [True, False])
def test_axe_finds_nothing(notebook, violations, dark):
    notebook.set_theme(dark=dark)
    for name in NAMES:
        shown(notebook, name)
        cell = f"[data-windowed-list-index='{1 + NAMES.index(name)}']"
        assert violations(notebook.page, f"{cell} .fd-explorer") == []


def test_nothing_sticks_out_of_a_narrow_window(notebook):
    sticking_out = """root => {
        const edges = root.closest(".jp-OutputArea-output").getBoundingClientRect();
        const parts = root.querySelectorAll(".fd-panel, input, button, label, p, .fd-mark");
        return Array.from(parts).filter(part => {
            const { left, right } = part.getBoundingClientRect();
            return right > left && (left < edges.left || right > edges.right);
        }).map(part => part.outerHTML.slice(0, 80));
    }"""
    size = notebook.page.viewport_size
    notebook.page.set_viewport_size({"width": 800, "height": 900})
    found = {name: shown(notebook, name).evaluate(sticking_out) for name in NAMES}
    notebook.page.set_viewport_size(size)
    assert not any(found.values()), found


def test_a_fast_drag_leaves_no_backlog_and_a_button_sees_its_end(alone):
    notebook, explorer = alone("""
calls, seen = [], ipywidgets.Label()
def slow(x, w, b):
    calls.append(time.sleep(0.5))
    return w * x + b
line = explore.line(two, predict=slow)
check = ipywidgets.Button(description="Check")
check.on_click(lambda _: setattr(seen, "value", f"saw {line.values['w']:g}"))
ipywidgets.VBox([line, check, seen])""")
    explorer.get_by_role("slider").first.evaluate("""range => {
        for (let stop = 0; stop <= range.max; stop++) {
            range.value = stop;
            range.dispatchEvent(new Event("input"));
        }
        range.dispatchEvent(new PointerEvent("pointerup", { bubbles: true }));
        document.querySelector("button.jupyter-button").click();
    }""")
    expect(notebook.page.locator(".widget-label", has_text="saw")).to_have_text("saw 500")
    expect(words(explorer)).to_contain_text("Slope 500,")
    assert notebook.python("len(calls)") == 3  # When it was made, the first stop and the last.


def test_playback_draws_every_frame_while_the_kernel_is_busy(alone):
    notebook, explorer = alone("explore.descent(two, 0.01)")
    expect(explorer).to_be_visible()
    notebook.keep_kernel_busy("while True: pass")
    pictures = explorer.evaluate(f"""async root => {{
        const frame = () => new Promise(requestAnimationFrame);
        Array.from(root.querySelectorAll("button")).find(b => b.textContent === "Play").click();
        const pictures = [];
        while (pictures.length < 15) {{
            await frame();
            pictures.push(({OUTLINES})(root).join());
        }}
        return pictures;
    }}""")
    assert len(set(pictures)) == len(pictures)
    explorer.get_by_role("button", name="Pause").click()
    expect(explorer.get_by_role("button", name="Play")).to_be_visible()


def test_an_endless_loop_met_in_a_drag_leaves_the_explorer_working(alone):
    _, explorer = alone("""
def predict(x, w, b):
    while w > 0:
        pass
    return w * x + b
explore.line(two, predict=predict)""")
    type_in(explorer, "slope w", 200)
    expect(explorer.get_by_role("status")).to_contain_text("loop that never ends")
    type_in(explorer, "intercept b", 100)
    expect(words(explorer)).to_contain_text("is 0.")


def test_without_its_kernel_an_explorer_shows_a_picture_and_a_cue(alone, lab, open_notebook):
    notebook, explorer = alone("explore.cost_map(houses)")
    expect(explorer).to_be_visible()
    notebook.restart()
    explorer.get_by_role("slider").first.press("ArrowRight")
    expect(explorer.get_by_role("status")).to_contain_text("Run All Cells")

    notebook.save()
    notebook.reload()
    # A changed copy has no signature, so Jupyter does not trust it and cleans its HTML.
    copy = nbformat.read(notebook.path, 4)
    copy.cells[0].source += "# Changed."
    for cell in copy.cells:
        cell.metadata.pop("trusted", None)
    (lab.folder / "untrusted.ipynb").write_text(json.dumps(copy))
    for reopened in notebook, open_notebook("untrusted.ipynb"):
        output = reopened.cell(1).locator(".jp-OutputArea-output")
        expect(output).to_contain_text("Run the cell")
        expect(output.get_by_role("img", name="Contour map")).to_have_js_property(
            "naturalWidth", 350
        )


def test_notebook_7_runs_an_explorer(alone):
    _, explorer = alone("explore.threshold()", notebook_7=True)
    explorer.get_by_role("slider").press("ArrowUp")
    expect(words(explorer)).to_contain_text("A radius of 10.1 or more")
    type_in(explorer, "threshold", 15)
    expect(words(explorer)).to_contain_text("A radius of 15 or more")
