"""The still pictures, as the lessons call them: `draw.two_lines()`."""

from typing import Any

from course_utils.engine.loading import lesson_folders, lesson_module
from course_utils.learner.progress import learner_folder
from course_utils.lessons import FOLDER, course_for


def __getattr__(name: str) -> Any:
    if not name.startswith("_"):
        own = [lesson.folder for lesson in course_for(learner_folder()).lessons]
        for folder in (*own, *lesson_folders(FOLDER).values()):
            if picture := getattr(lesson_module(folder, "figures"), name, None):
                return picture
    raise AttributeError(f"No lesson has a picture called {name!r}.")
