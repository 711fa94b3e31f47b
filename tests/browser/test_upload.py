from playwright.sync_api import expect


def test_a_table_is_uploaded_picked_by_keyboard_and_fitted(
    lab, open_notebook, violations, tmp_path
):
    table = tmp_path / "runs.csv"
    table.write_text("day;<b>km</b>;$ cost $\n1;1,5;4\n2;2,5;6\n3;;7\n4;4,5;10\n", "utf-16")
    cells = ["from course_utils import upload_table\nupload_table()"]
    notebook = open_notebook(lab.write("upload.ipynb", cells))
    notebook.run_all()
    box = notebook.page.locator(".fd-upload")
    box.locator("input[type=file]").set_input_files(table)
    expect(box.locator("thead")).to_contain_text("<b>km</b>$ cost $")
    for label, presses in (("x (feature)", 2), ("y (target)", 3)):
        for _ in range(presses):
            box.get_by_label(label).press("ArrowDown")
    expect(box).to_contain_text("w = 2, b = 1")
    expect(box).to_contain_text("Left out 1 row")
    assert violations(notebook.page, ".jp-OutputArea") == []
