// An editor and a Check button for each exercise. It follows work.js, in the same script.
const SECONDS = 6, INDENT = "    ";
let python, queue = Promise.resolve();

function startPython(status) {
  status.innerHTML = '<label>Loading Python, about 12 MB. <progress max="4" value="0"></progress></label>';
  const worker = new Worker("python/worker.js", { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.ready ? resolve(worker) : status.querySelector("progress").value++);
    worker.onerror = () => {
      worker.terminate();
      reject(new Error("Python could not be loaded. Check your connection, and press Check again."));
    };
  });
}

async function check(task, status) {
  const worker = await (python ??= startPython(status));
  status.textContent = "Checking…";
  return new Promise((resolve, reject) => {
    const stop = (why) => { clearTimeout(timer); worker.terminate(); reject(new Error(why)); };
    const timer = setTimeout(stop, SECONDS * 1000, `Stopped after ${SECONDS} seconds. Look for a loop that goes on too long.`);
    worker.onerror = () => stop("Your code stopped Python. It may have used too much memory.");
    worker.onmessage = ({ data }) => { clearTimeout(timer); resolve(data.result); };
    worker.postMessage(task);
  });
}

// Tab indents, unless Escape came just before it.
function indent(event, mayLeave) {
  const box = event.target, { value, selectionStart: from, selectionEnd: to } = box;
  const start = value.slice(0, from).lastIndexOf("\n") + 1, line = value.slice(start, from);
  let text;
  if (event.key === "Enter") {
    text = `\n${line.match(/^ */)[0]}${/:\s*$/.test(line) ? INDENT : ""}`;
  } else if (event.key !== "Tab" || mayLeave) {
    return;
  } else if (from === to && !event.shiftKey) {
    text = INDENT;
  } else {
    const end = `${value}\n`.indexOf("\n", to), lines = value.slice(start, end);
    text = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
    if (text === lines) return;
    box.setSelectionRange(start, end);
  }
  event.preventDefault();
  document.execCommand("insertText", false, text); // Unlike setRangeText, this can be undone.
}

for (const exercise of all("[data-exercise]")) {
  const name = exercise.dataset.exercise, key = `code/${name}`;
  const [box, button, status] = ["textarea", "button", "[role=status]"].map((part) => exercise.querySelector(part));
  const fit = () => { box.style.height = 0; box.style.height = `${Math.max(box.scrollHeight + 4, 110)}px`; };
  const [stale, solved, earlierAnswer] = [".stale", ".solved", ".earlier"].map((part) => exercise.querySelector(part));
  let checked; // The text that the verdict on show is about.
  const show = () => {
    const answer = answerIn(stored(key));
    stale.hidden = checked === undefined || checked === box.value;
    solved.hidden = checked !== undefined || answer !== box.value;
    earlierAnswer.hidden = answer === undefined || answer === box.value;
    earlierAnswer.querySelector("pre").textContent = answer ?? "";
    fit();
  };
  const keep = (answer = answerIn(stored(key))) => {
    store(key, { source: box.value, done: answer !== undefined, solved: answer });
    show();
  };
  const restore = () => { box.value = stored(key)?.source ?? box.defaultValue; show(); };
  restore();
  addEventListener("storage", (event) => event.key === PREFIX + key && restore());
  box.oninput = () => keep();

  let lastKey;
  box.onkeydown = (event) => {
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      button.click();
    } else if (!event.isComposing) indent(event, lastKey === "Escape");
    if (event.key !== "Shift") lastKey = event.key;
  };

  button.onclick = () => {
    if (location.protocol === "file:") {
      status.innerHTML = `A browser cannot run Python in a page opened from a file. Use <a download href="${document.querySelector("nav [download]").href}">the notebook</a>, or put this folder on a web server.`;
      return;
    }
    const above = all(".code pre, [data-exercise] textarea").filter((part) => !part.closest("details"));
    const earlier = above.slice(0, above.indexOf(box)).map((part) => part.value ?? part.textContent);
    const source = box.value;
    status.textContent = "Checking…";
    queue = queue.then(async () => {
      try {
        const { outcome, html } = await check({ name, source, earlier }, status);
        status.innerHTML = html;
        if (outcome === "Correct") keep(source);
      } catch (error) {
        python = undefined;
        status.textContent = error.message;
      }
      checked = source;
      show();
    });
  };
}
