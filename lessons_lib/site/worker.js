// Runs the course's checker away from the page, so that an endless loop can be stopped.
import { loadPyodide } from "./pyodide.mjs";

const download = async (name) => (await fetch(name)).arrayBuffer();

async function start() {
  const [python, numpy, course] = await Promise.all(
    [loadPyodide(), download("numpy.whl"), download("course.zip")].map(async (part) => {
      const loaded = await part;
      postMessage({ step: true });
      return loaded;
    }),
  );
  for (const archive of [numpy, course]) {
    python.unpackArchive(archive, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  }
  const { check } = python.pyimport("lessons_lib.exercises.in_page");
  onmessage = ({ data: { name, source, earlier } }) => postMessage({ result: JSON.parse(check(name, source, earlier)) });
  postMessage({ ready: true });
}

start().catch(reportError);
