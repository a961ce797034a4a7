// The teacher's mix of skills, which this browser remembers for each engine.

import { withStorage } from "../storage.js";

const menu = document.getElementById("mix");
const skills = menu.querySelector("fieldset");
// Release 0.1.0 stored the light engine's as names without shares.
const STORED_AS = skills.dataset.engine === "light" ? "quizgen-kinds" : "quizgen-mix";
const fields = [...skills.querySelectorAll("input:enabled")];
const chosen = () => fields.filter(({ value }) => Number(value)).map(({ name, value }) => `${name}=${value}`).join(" ");

/** The chosen mix. The menu closes, unless the teacher has something to put right in it. */
export function take() {
  menu.open = !chosen() || fields.some((field) => !field.validity.valid);
  return chosen();
}

export function start() {
  const stored = withStorage((storage) => storage.getItem(STORED_AS))?.split(" ") ?? [];
  const shares = new Map(stored.map((entry) => [...entry.split("="), 1]));
  if (fields.some(({ name }) => shares.has(name))) fields.forEach((field) => (field.value = shares.get(field.name) ?? 0));
  skills.addEventListener("input", () => withStorage((storage) => storage.setItem(STORED_AS, chosen())));
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    event.stopPropagation();
    menu.open = false;
    menu.firstElementChild.focus();
  });
  document.addEventListener("pointerdown", ({ target }) => (menu.open &&= menu.contains(target)));
}
