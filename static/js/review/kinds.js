// The teacher's choice of question kinds, which this browser remembers.

import { withStorage } from "../storage.js";

const STORED_AS = "quizgen-kinds";
const menu = document.getElementById("kinds");
const boxes = [...menu.querySelectorAll("input")];
const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value).join(" ");

/** The chosen kinds. The menu closes, unless there are none and the teacher has yet to choose. */
export function take() {
  menu.open = !chosen();
  return chosen();
}

export function start() {
  const stored = withStorage((storage) => storage.getItem(STORED_AS))?.split(" ") ?? [];
  if (boxes.some((box) => stored.includes(box.value))) boxes.forEach((box) => (box.checked = stored.includes(box.value)));
  menu.addEventListener("change", () => withStorage((storage) => storage.setItem(STORED_AS, chosen())));
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    event.stopPropagation();
    menu.open = false;
    menu.firstElementChild.focus();
  });
  document.addEventListener("pointerdown", ({ target }) => (menu.open &&= menu.contains(target)));
}
