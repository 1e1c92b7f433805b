// Shows problems made by practice.py, and compares an answer with the ranges that came with it.

function add(parent, tag, html = "", properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { innerHTML: html }, properties));
}

// What was typed, as a number: 0.82, 82%, 0,82 or 45/55. NaN if it is none of those.
export function typed(text, isCount) {
  const one = (part) => {
    const plain = isCount ? part.replace(/[,.](?=\d{3}$)/, "") : part;
    return /^(\d+[.,]?\d*|[.,]\d+)$/.test(plain) ? Number(plain.replace(",", ".")) : NaN;
  };
  const [, top, bottom, percent] = text.replace(/\s/g, "").match(/^([^/%]*)(?:\/([^/%]*))?(%?)$/) ?? [];
  if (top === undefined) return NaN;
  const value = bottom === undefined ? one(top) : one(top) / one(bottom);
  // No share is above 1, so a bare 82 can only be a percentage.
  return percent || (!isCount && bottom === undefined && value > 1) ? value / 100 : value;
}

// `more(kinds)` promises another round: of those kinds, or if there are none, of any.
// `wire(anchor)` makes a link to a lesson open in the right place.
function run(root, problems, more, wire, focus) {
  const results = [];

  function ask(focus) {
    const problem = problems[results.length];
    root.innerHTML = "";
    const heading = add(root, "p", `<b>Problem ${results.length + 1} of ${problems.length}</b>`, { tabIndex: -1 });
    add(root, "div", problem.asked);
    const answers = add(root, "fieldset");
    const verdict = add(root, "div", "", { className: "lessons-verdict", role: "status" });

    function mark(isRight, why) {
      results.push(isRight);
      answers.disabled = true;
      verdict.dataset.right = isRight;
      verdict.innerHTML = `<p><b>${isRight ? "Right." : "No."}</b> ${isRight ? "" : why}</p>
        <p>The answer: ${problem.solution}</p>`;
      const isLast = results.length === problems.length;
      add(root, "button", isLast ? "See your score" : "Next problem", {
        type: "button", onclick: () => (isLast ? finish() : ask(true)),
      }).focus();
    }

    for (const [text, isRight, why] of problem.options ?? []) {
      const button = add(answers, "button", text, { type: "button", className: "lessons-option" });
      button.onclick = () => { button.ariaPressed = true; mark(isRight, why); };
    }
    if (problem.ranges) {
      const input = add(add(answers, "label", `${problem.how} `), "input", "", { autocomplete: "off" });
      const check = () => {
        const value = typed(input.value, problem.isCount);
        const at = problem.ranges.findIndex(([low, high]) => low <= value && value <= high);
        if (Number.isFinite(value)) mark(at === 0, problem.ranges[at]?.[2] ?? "");
        else verdict.textContent = `Type a number, such as ${problem.isCount ? "12" : "82%, 0.82 or 45/55"}.`;
      };
      input.onkeydown = (event) => { if (event.key === "Enter") { event.preventDefault(); check(); } };
      add(answers, "button", "Check", { type: "button", onclick: check });
    }
    if (focus) heading.focus();
  }

  function finish() {
    root.innerHTML = "";
    const score = `${results.filter(Boolean).length} of ${results.length}`;
    const heading = add(root, "p", `<b>You got ${score}.</b>`, { tabIndex: -1 });
    dispatchEvent(new CustomEvent("lessons-score", { detail: score }));
    const table = add(root, "table", "<thead><tr><th>Skill</th><th>Right</th><th>Read again</th></tr></thead>");
    const body = add(table, "tbody"), missed = [];
    for (const kind of new Set(problems.map((problem) => problem.kind))) {
      const own = results.filter((_, at) => problems[at].kind === kind);
      const { skill, section, link } = problems.find((problem) => problem.kind === kind);
      const again = own.includes(false) ? `<a href="${link}">${section}</a>` : "";
      add(body, "tr", `<td>${skill}</td><td>${own.filter(Boolean).length} of ${own.length}</td><td>${again}</td>`);
      if (again) missed.push(kind);
    }
    body.querySelectorAll("a").forEach(wire);
    const offer = (text, kinds) => add(root, "button", text, {
      type: "button",
      async onclick() {
        this.textContent = "Waiting for Python. If you have reopened the notebook, run this cell again.";
        run(root, await more(kinds), more, wire, true);
      },
    });
    if (missed.length) offer("More of what I missed", missed.length > 2 ? missed : [...missed, ...missed]);
    offer("New problems", []);
    heading.focus();
  }

  ask(focus);
}

function rootIn(parent) {
  const root = add(parent, "div", "", { className: "lessons-practice" });
  // JupyterLab would take Enter and the letters for itself. It still gets Ctrl+S.
  root.onkeydown = (event) => event.ctrlKey || event.metaKey || event.stopPropagation();
  return root;
}

// On the site, the rounds were all drawn when it was built.
export function practise(parent, { rounds }) {
  let at = Math.floor(Math.random() * rounds.length);
  const seen = new Set(rounds[at]);
  const unseen = (kind) => {
    const own = rounds.flat().filter((problem) => problem.kind === kind);
    if (own.every((problem) => seen.has(problem))) own.forEach((problem) => seen.delete(problem));
    return own.find((problem) => !seen.has(problem) && seen.add(problem));
  };
  const more = (kinds) => (kinds.length ? kinds : rounds[++at % rounds.length].map(({ kind }) => kind)).map(unseen);
  run(rootIn(parent), rounds[at], more, (anchor) => { anchor.target = "_blank"; });
}

// A plain link would start a second JupyterLab, whose copy of the lesson could overwrite newer
// work. So JupyterLab opens it, as it does the links in a lesson's text. Elsewhere it is only text.
async function openInThisLab(anchor, model) {
  const { resolver, linkHandler } = model.widget_manager?.rendermime ?? {};
  const [file, section] = anchor.getAttribute("href").split("#");
  if (resolver && linkHandler) linkHandler.handleLink(anchor, decodeURIComponent(await resolver.resolveUrl(file)), `#${section}`);
  else anchor.replaceWith(anchor.textContent);
}

export default {
  render({ model, el }) {
    let deliver;
    model.on("msg:custom", (problems) => deliver?.(problems));
    const more = (kinds) => new Promise((resolve) => { deliver = resolve; model.send({ kinds }); });
    run(rootIn(el), model.get("problems"), more, (anchor) => openInThisLab(anchor, model));
  },
};
