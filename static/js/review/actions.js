// What typing and each button do. A button with no handler here is sent to the server as an edit of that name.

import * as mix from "./mix.js";
import * as notices from "./notices.js";
import * as outbox from "./outbox.js";
import { cardOf, drawn, fit, focusCard, openCard, root, showUnsaved, state } from "./page.js";
import { act, redraw, type } from "./sync.js";

const questionOf = (element) => element.closest("[data-question]")?.dataset.question ?? "";

export function openQuestion(question) {
  state.open = state.focus = question;
  redraw();
}

// New fields are drawn at once, without the server, so that the first keystrokes land in them.
function stamp(templateId, ids) {
  const template = document.createElement("template");
  let html = document.getElementById(templateId).innerHTML;
  for (const [name, id] of Object.entries(ids)) html = html.replaceAll(`NEW-${name}`, id);
  template.innerHTML = html;
  return template.content.firstElementChild;
}

export function addQuestion(selection = {}) {
  const question = outbox.newId();
  const card = stamp("blank-question", { QUESTION: question });
  const previous = openCard();
  previous?.classList.remove("open");
  previous?.querySelector(".editor").setAttribute("hidden", "");
  document.getElementById("questions").append(card);
  state.open = question;
  act({ action: "add", question, ...selection });
  card.querySelector("[data-field=stem]").focus();
  card.scrollIntoView({ block: "start" });
  drawn();
  return card;
}

export function addOption() {
  const list = openCard()?.querySelector(".options");
  if (!list) return;
  const blank = [...list.querySelectorAll("textarea")].find((field) => !field.value);
  if (blank) return blank.focus();
  if (list.children.length >= Number(root.dataset.maxDistractors)) return notices.toast("A question can have five options at most.");
  const target = outbox.newId();
  list.append(stamp("blank-option", { OPTION: target }));
  act({ action: "add-option", question: questionOf(list), target });
  list.lastElementChild.querySelector("textarea").focus();
}

/** Tells the server where a question or an option now stands in its list. */
export function saveOrder(item) {
  const before = item.nextElementSibling;
  if (item.matches(".question")) act({ action: "move", question: questionOf(item), other: before?.dataset.question ?? "" });
  else act({ action: "move-option", question: questionOf(item), target: item.dataset.target, other: before?.dataset.target ?? "" });
  const list = [...item.parentElement.children];
  notices.announce([`Moved to place ${list.indexOf(item) + 1} of ${list.length}.`]);
}

export function step(item, direction) {
  // The neighbour moves, so the item keeps its focus.
  const neighbour = direction < 0 ? item?.previousElementSibling : item?.nextElementSibling;
  if (!neighbour) return;
  item[direction < 0 ? "after" : "before"](neighbour);
  item.scrollIntoView({ block: "nearest" });
  saveOrder(item);
}

export function setText(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Asks for whatever the question now lacks. Not done at each keystroke, which would suggest for half a key. */
export function settle(field) {
  field.unsettled = false;
  act({ action: "settle", question: questionOf(field) });
}

export function undo() {
  const edit = notices.undoable.pop();
  notices.hideToast();
  if (edit) act(edit);
  else notices.toast("There is nothing to undo.");
}

function releaseHeld(button) {
  const edit = outbox.release(button.closest("[data-field-id]").dataset.fieldId);
  notices.showHeld();
  showUnsaved();
  focusCard(cardOf(edit.question));
  return edit;
}

const handlers = {
  toggle(button) {
    openQuestion(state.open === questionOf(button) ? "" : questionOf(button));
  },
  add: () => addQuestion(),
  "add-option": addOption,
  up: (button) => step(button.closest(".option, .question"), -1),
  down: (button) => step(button.closest(".option, .question"), 1),
  undo,
  "close-toast": notices.hideToast,
  "retry-now": redraw,
  help: () => document.getElementById("shortcuts").showModal(),
  "use-key"(button) {
    const field = openCard().querySelector("[data-field=key]");
    setText(field, button.dataset.text);
    field.focus();
    settle(field);
  },
  "keep-mine"(button) {
    const { reason, ...edit } = releaseHeld(button);
    act({ ...edit, id: outbox.newId(), sent: false, errors: 0, base: reason.theirs ?? edit.base, revive: reason.conflict ? "1" : "" });
  },
  "drop-mine"(button) {
    releaseHeld(button);
    redraw();
  },
};

function onClick(event) {
  const button = event.target.closest("[data-action]");
  if (!button) return;
  const { action, other = "" } = button.dataset;
  if (handlers[action]) return handlers[action](button);
  act({ action, other, question: questionOf(button), target: button.closest("[data-target]")?.dataset.target ?? "" });
}

function onInput({ target: field }) {
  if (!field.matches("[data-field]")) return;
  // An emptied number is on its way to being another number.
  if (field.type === "number" && !field.value) return;
  const number = field.closest(".question").querySelector(".number").textContent;
  state.open = questionOf(field);
  const value = field.type === "number" ? String(field.valueAsNumber) : field.value;
  type({
    action: "text",
    fieldId: field.id,
    label: `Question ${number}, ${field.dataset.label}`,
    question: questionOf(field),
    target: field.closest(".option")?.dataset.target ?? "",
    field: field.dataset.field,
    base: field.typed ?? field.defaultValue,
    value,
  });
  field.typed = value;
  field.unsettled = ["stem", "key", "option"].includes(field.dataset.field);
  if (field.matches("textarea")) fit(field);
}

function onChoice({ target: menu }) {
  if (menu.dataset.choice) act({ action: menu.dataset.choice, question: questionOf(menu), value: menu.value });
}

function onLeave({ target: field }) {
  if (field.type === "number" && field.dataset.field && !field.value) field.value = field.typed ?? field.defaultValue;
  // Switching to another window is not finishing the sentence.
  if (document.activeElement === field) return;
  if (field.unsettled) settle(field);
  else if (state.behind) redraw();
}

export function suggestQuestions(parameters) {
  act({ action: "suggest-questions", ...parameters });
  const reveal = () => document.getElementById("offers").scrollIntoView({ block: "nearest" });
  root.addEventListener("drawn", reveal, { once: true });
}

export function start() {
  mix.start();
  root.addEventListener("click", onClick);
  root.addEventListener("input", onInput);
  root.addEventListener("change", onChoice);
  root.addEventListener("focusout", onLeave);
  document.getElementById("suggest").addEventListener("submit", (event) => {
    event.preventDefault();
    suggestQuestions({ number: event.target.elements.count.value, field: "mix", value: mix.take() });
  });
}
