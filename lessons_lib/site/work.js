// Keeps a learner's code, answers and scores in this browser, and shows what is done.
// Each piece has a key of its own, so that two tabs never overwrite each other's work.
const PREFIX = `metrics-course/v1${location.pathname.replace(/[^/]*$/, "")}`;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function stored(key) {
  try { return JSON.parse(localStorage.getItem(PREFIX + key)); } catch { return null; }
}

function store(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    document.querySelector(".unsaved").hidden = false;
  }
}

// The code that solved an exercise. A record with no `solved` has only its `source` to offer.
const answerIn = (work) => (work?.done ? work.solved ?? work.source : undefined);

for (const question of all("[data-question]")) {
  const key = question.dataset.question, options = all("details", question);
  const text = (option) => option.firstElementChild.textContent;
  for (const option of options) {
    option.open = stored(key)?.chosen.includes(text(option)) ?? false;
    option.firstElementChild.onclick = () => {
      if (option.open || document.body.matches(".presenting")) return;
      const { chosen, done } = stored(key) ?? { chosen: [], done: false };
      const isRight = options.indexOf(option) === Number(question.dataset.right);
      store(key, { chosen: [...new Set([...chosen, text(option)])], done: done || isRight });
    };
  }
}

addEventListener("lessons-score", ({ detail }) => store(`score/${document.querySelector("[data-page]").dataset.page}`, detail));

function showProgress() {
  for (const card of all("[data-progress]")) {
    const { page, ...parts } = JSON.parse(card.dataset.progress);
    const counts = Object.entries(parts).map(([what, keys]) => [keys.filter((key) => stored(key)?.done).length, keys.length, what]);
    const said = counts.filter(([done]) => done).map(([done, of, what]) => `${done} of ${of} ${what}`);
    const score = stored(`score/${page}`);
    card.textContent = [...said, ...(score ? [`practice ${score}`] : [])].join(" · ");
    card.parentElement.classList.toggle("done", said.length > 0 && counts.every(([done, of]) => done === of));
  }
}
addEventListener("pageshow", showProgress);
showProgress();

for (const button of all(".download-code")) {
  button.onclick = () => {
    const saved = {};
    try {
      for (const key of Object.keys(localStorage).sort()) {
        if (key.startsWith(`${PREFIX}code/`)) saved[key.split("/").pop()] = JSON.parse(localStorage[key]).source;
      }
    } catch { /* With storage blocked, this page's own boxes are all that there is. */ }
    for (const box of all("[data-exercise] textarea")) saved[box.parentElement.dataset.exercise] = box.value;
    const text = Object.entries(saved).map(([name, source]) => {
      const answer = answerIn(stored(`code/${name}`)) ?? source;
      return `${answer === source ? "" : `# ${name}, your earlier code\n${answer}\n\n\n`}# ${name}\n${source}\n`;
    }).join("\n\n");
    const href = URL.createObjectURL(new Blob([`import numpy as np\n\n\n${text}`], { type: "text/x-python" }));
    Object.assign(document.createElement("a"), { href, download: "my_exercises.py" }).click();
  };
}
