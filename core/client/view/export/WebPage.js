"use strict";
const steps = [...document.querySelectorAll("template")];
const links = [...document.querySelectorAll("nav a")];
const [back, next, slider, place, zoom] =
    ["back", "next", "slider", "place", "zoom"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const leastScale = 0.5;
let current = -1;

// Shows one of the step's pictures. They differ in which boxes are open.
function showPicture(number) {
  const figure = main.querySelector("figure");
  figure.replaceChildren(main.querySelectorAll("template")[number].content.cloneNode(true));
  // A long model scrolls, rather than shrink until it cannot be read.
  const svg = figure.querySelector("svg");
  const [width, height] = ["width", "height"].map((name) => svg.getAttribute(name));
  const scrolls = height * leastScale > figure.clientHeight;
  const widest = Math.min((figure.clientWidth - 20) / width, 0.8);
  const scale = scrolls ? Math.max(widest, leastScale) : leastScale;
  svg.style.minWidth = `${width * scale}px`;
  svg.style.minHeight = `${height * scale}px`;
}

// The box that was clicked stays at its height on the screen.
function followLink(event) {
  const link = event.target.dataset?.link;
  if (link === undefined) return;
  const top = event.target.getBoundingClientRect().top;
  const box = event.target.dataset.box;
  showPicture(link);
  const same = main.querySelector(`[data-box="${box}"]`);
  same?.scrollIntoView({block: "nearest", inline: "nearest"});
  main.querySelector("figure").scrollTop += (same?.getBoundingClientRect().top ?? top) - top;
}

function show(index) {
  index = Math.min(Math.max(index, 0), steps.length - 1);
  if (index === current) return;
  links[current]?.removeAttribute("aria-current");
  current = index;
  links[index].setAttribute("aria-current", "step");
  links[index].scrollIntoView({block: "nearest"});
  main.replaceChildren(steps[index].content.cloneNode(true));
  showPicture(0);
  slider.value = index;
  back.disabled = index === 0;
  next.disabled = index === steps.length - 1;
  place.textContent = `step ${steps[index].dataset.step} of ${steps.at(-1).dataset.step}`;
  history.replaceState(null, "", `#${steps[index].dataset.step}`);
}

function showAddressed() {
  const wanted = location.hash.slice(1) || document.body.dataset.first;
  show(steps.findIndex((step) => step.dataset.step === wanted));
}

function toggleZoom() {
  zoom.textContent = main.classList.toggle("fits") ? "Full size" : "Fit";
}

const keys = new Map([
  ["ArrowLeft", () => show(current - 1)],
  ["ArrowRight", () => show(current + 1)],
  ["Home", () => show(0)],
  ["End", () => show(steps.length)],
  ["z", toggleZoom],
]);
addEventListener("keydown", (event) => {
  if (!keys.has(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys.get(event.key)();
});
addEventListener("hashchange", showAddressed);
back.addEventListener("click", keys.get("ArrowLeft"));
next.addEventListener("click", keys.get("ArrowRight"));
main.addEventListener("click", followLink);
zoom.addEventListener("click", toggleZoom);
slider.addEventListener("input", () => show(slider.valueAsNumber));
slider.max = steps.length - 1;
toggleZoom();
showAddressed();
