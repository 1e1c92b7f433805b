// Shows a lesson one slide at a time. It follows work.js, in the same script.
const STEPS = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };
const cells = all("[data-slide]"), main = document.querySelector("main");
const slides = Number(cells.at(-1).dataset.slide), counter = document.querySelector(".slide-number");
let slide = 0; // While it is 0, the page is for reading.

function fitSlide() {
  main.style.zoom = "";
  if (!slide) return;
  const room = Math.min(innerWidth / main.offsetWidth, (innerHeight - 40) / main.offsetHeight);
  main.style.zoom = Math.max(room, 0.8); // A longer slide scrolls, since smaller text is unreadable.
}

function showSlide(number) {
  const last = cells.find((cell) => cell.matches(".shown"));
  slide = number;
  document.body.classList.toggle("presenting", slide > 0);
  for (const cell of cells) cell.classList.toggle("shown", Number(cell.dataset.slide) === slide);
  for (const fold of all(".shown details")) fold.open = false;
  counter.textContent = `${slide} / ${slides}`;
  document.activeElement.blur();
  fitSlide();
  if (slide) scrollTo(0, 0);
  else last?.scrollIntoView();
}

const step = (by) => showSlide(Math.min(Math.max(slide + by, 1), slides));
for (const button of all("[data-step]")) button.onclick = () => step(Number(button.dataset.step));
document.querySelector(".present").onclick = () => {
  showSlide(1);
  document.documentElement.requestFullscreen?.().catch(() => {});
};
document.onfullscreenchange = () => document.fullscreenElement || showSlide(0);
addEventListener("resize", fitSlide);
addEventListener("toggle", fitSlide, true);

// These keys always turn the slide, even from a slider, which still has the up and down arrows.
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea") && !event.key.startsWith("Page");
  if (!slide || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") {
    showSlide(0);
    if (document.fullscreenElement) document.exitFullscreen();
  } else if (event.key in STEPS) {
    event.preventDefault();
    step(STEPS[event.key]);
  }
}, true);
