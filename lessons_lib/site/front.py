"""The front page: what the course is, something to try, and what this learner has done."""

import json
from html import escape
from pathlib import Path

from lessons_lib import files, page
from lessons_lib.course import contents, lessons
from lessons_lib.course.questions import question_cells
from lessons_lib.data import load_patients
from lessons_lib.explorers import explore_outcomes
from lessons_lib.site.lesson import STYLE, question_key

WELCOME = """<div class="welcome"><h1>Is this model any good?</h1>
<p>A model can be right 998 times in 1,000, and never catch a fraud. This short course on
classification metrics teaches you to see through such numbers, with real data.
You need a little Python, and no statistics.</p>
<p><a class="start" href="{first}.html">Start the first lesson</a></p></div>
<h2>Try it</h2>
<p>A model has given 100 made-up patients a score. Move the slider to choose who is flagged.
Can you find every cancer without a false alarm?</p>"""
FOOT = """<p>Keep the <a href="cheat_sheet.html">cheat sheet</a> and the
<a href="glossary.html">glossary</a> at hand. The <a href="credits.html">data credits</a> name each
data set's makers and licence. Your work stays in this browser, and is never sent anywhere.</p>"""


def card(path: Path, puzzle: str, with_python: bool) -> str:
    lesson = lessons.read(path)
    exercises = filter(None, map(lessons.exercise_in, lesson.cells))
    progress = {
        "page": path.stem,
        "exercises": [f"code/{exercise.name}" for exercise in exercises if with_python],
        "questions": list(map(question_key, question_cells(lesson))),
    }
    return (
        f'<a href="{path.stem}.html"><b>{lessons.title(lesson)}</b><span>{puzzle}</span>'
        f'<small data-progress="{escape(json.dumps(progress))}"></small></a>'
    )


def front_page(with_python: bool) -> str:
    patients = load_patients()
    explorer = explore_outcomes(patients.has_cancer, patients.score, names=("cancer", "healthy"))
    data, metadata = explorer._repr_mimebundle_()
    parts = [
        WELCOME.format(first=contents.LESSONS[0].stem),
        page.live("recording", explorer.recording, page.image(data, metadata, whole=True)),
    ]
    test = card(contents.PRACTICE, "Twenty problems, to find out what you can do", False)
    for heading, part in (("The course", contents.CORE), ("Going further", contents.OPTIONAL)):
        cards = "".join(card(lesson.path, lesson.puzzle, with_python) for lesson in part)
        parts.append(f'<h2>{heading}</h2><div class="cards">{cards}{test}</div>')
    parts += [FOOT, '<p><button class="download-code">Download my code</button></p>' * with_python]
    script = files.asset("site/work.js")
    return page.page("Classification metrics", "\n".join(parts), "", STYLE, script)
