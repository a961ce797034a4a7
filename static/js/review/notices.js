// Everything the page says about saving, and what it reads out to screen readers.

import { held, queue } from "./outbox.js";

const TOAST_MS = 12000;
const byId = (id) => document.getElementById(id);

/** Edits that reverse earlier ones, newest last. */
export const undoable = [];
const newsSeen = new Set();
let toastTimer;
let trouble = null;
let heldShown = "";

export function showStatus() {
  const status = byId("save-status");
  const unsaved = held.size > 0 || (trouble && queue.length > 0);
  const [name, text] = unsaved ? ["failed", "Not saved"] : queue.length ? ["saving", "Saving…"] : ["saved", "Saved"];
  if (status.dataset.state === name) return;
  status.dataset.state = name;
  status.textContent = text;
}

export function showTrouble(kind) {
  if (kind === trouble) return;
  trouble = kind;
  document.body.classList.toggle("out-of-touch", Boolean(kind));
  byId("trouble").replaceChildren(kind ? byId(`trouble-${kind}`).content.cloneNode(true) : "");
}

export function showHeld() {
  const description = JSON.stringify([...held.values()].map((edit) => [edit.fieldId, edit.value, edit.reason]));
  if (description === heldShown) return;
  heldShown = description;
  byId("held").replaceChildren(...[...held.values()].map(heldNotice));
}

function heldNotice({ fieldId, label, value, reason }) {
  const notice = byId(reason.conflict ? "held-conflict" : "held-refused").content.firstElementChild.cloneNode(true);
  notice.dataset.fieldId = fieldId;
  const texts = { label, message: reason.message, mine: value || "(empty)", theirs: reason.theirs || "(nothing)" };
  for (const slot of notice.querySelectorAll("[data-slot]")) slot.textContent = texts[slot.dataset.slot];
  return notice;
}

export function toast(text, undo) {
  if (undo) undoable.push(undo);
  byId("toast-text").textContent = text;
  byId("undo").hidden = !undo;
  byId("toast").hidden = false;
  announce([text]);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, TOAST_MS);
}

export function hideToast() {
  byId("toast").hidden = true;
}

/** The text of each element marked as news that has not been seen before. */
export function news() {
  const fresh = [...document.querySelectorAll("[data-news]")].filter(({ dataset }) => !newsSeen.has(dataset.news));
  fresh.forEach(({ dataset }) => newsSeen.add(dataset.news));
  return fresh.map((element) => element.textContent.trim());
}

export function announce(lines) {
  const log = byId("announcements");
  for (const line of lines) log.append(Object.assign(document.createElement("p"), { textContent: line }));
  while (log.children.length > 10) log.firstElementChild.remove();
}
